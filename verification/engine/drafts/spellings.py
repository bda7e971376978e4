"""A name that one text spells in two ways. In doubt, they are two names."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from itertools import combinations

from verification.engine.drafts.outline import Clash, Clashing, Span
from verification.engine.text.names.gazetteer import cue_of, places, roots
from verification.engine.text.names.mentions import Name
from verification.engine.text.names.sounds import KNOWN_SCRIPTS, script, skeleton
from verification.engine.text.normalise import normalise
from verification.engine.text.words import stem

_WORD = re.compile(r"[^\W\d_]{1,40}")
_SHORTEST, _LONG = 4, 7  # letters
_ALIKE, _VERY_ALIKE = 0.74, 0.85  # for words that sound the same, and for others
_MOST_ALIKE = 30  # words with one sound, or after one first name; more is a list


@dataclass(eq=False)
class _Word:
    plain: str
    span: Span  # where it first stands
    before: set[str] = field(default_factory=set)  # its neighbours within names
    after: set[str] = field(default_factory=set)
    alone: bool = False  # it is also used as a name by itself


def clashing_spellings(text: str, names: Sequence[Name], language: str) -> Iterator[Clash]:
    groups = defaultdict(list)
    for word in _words([*_with_surnames(text, names), *_missed(text, names)], language):
        for key in [skeleton(word.plain), *(f"{name} …" for name in sorted(word.before))]:
            groups[key].append(word)
    pairs = (pair for words in groups.values() for pair in combinations(words[:_MOST_ALIKE], 2))
    for one, other in dict.fromkeys(pairs):
        if _are_one_name(one, other, language):
            yield Clash(Clashing.SPELLINGS, one.span, other.span)


def _with_surnames(text: str, names: Sequence[Name]) -> Iterator[Name]:
    """Without capitals, the tagger often ends a name before its surname, or a misspelt one."""
    surnames = dict(name.text.rsplit(" ", 1) for name in names if " " in name.text)
    people = {name.text for name in names if name.kind == "PER"}
    following = [
        _WORD.match(text, name.end + 1) if text.startswith(" ", name.end) else None
        for name in names
    ]
    spellings = defaultdict(set)  # of the words that sound alike after one person's name
    for name, after in zip(names, following, strict=True):
        if after and name.text in people and len(after[0]) > _SHORTEST:
            spellings[name.text, skeleton(normalise(after[0]))].add(after[0])
    for name, after in zip(names, following, strict=True):
        if after and (
            SequenceMatcher(None, surnames.get(name.text, ""), after[0]).ratio() >= _ALIKE
            or len(spellings[name.text, skeleton(normalise(after[0]))]) > 1
        ):
            yield replace(name, end=after.end(), text=text[name.start : after.end()])
        else:
            yield name


def _missed(text: str, names: Sequence[Name]) -> Iterator[Name]:
    """Long words one letter from a surname. The tagger misses many that open a sentence."""
    people = [name.text.split() for name in names if name.kind == "PER"]
    tagged = {word for name in names for word in name.text.split()}
    surnames = {parts[-1] for parts in people if len(parts) > 1}
    blanked = {form for surname in surnames for form in _blanked(surname)}
    for word in _WORD.finditer(text):
        if word[0].istitle() and word[0] not in tagged and blanked.intersection(_blanked(word[0])):
            yield Name(word.start(), word.end(), word[0], "PER")


def _blanked(word: str) -> list[str]:
    is_long = len(word) >= _LONG
    return [f"{word[:at]}_{word[at + 1 :]}" for at in range(1, len(word))] if is_long else []


def _words(names: Sequence[Name], language: str) -> list[_Word]:
    found: dict[str, _Word] = {}
    for name in names:
        matches = [m for m in _WORD.finditer(name.text) if not cue_of(normalise(m[0]), language)]
        plain = ["", *(normalise(match[0]) for match in matches), ""]
        for match, before, word, after in zip(matches, plain, plain[1:], plain[2:], strict=False):
            if len(word) >= _SHORTEST:
                span = name.start + match.start(), name.start + match.end()
                known = found.setdefault(word, _Word(word, span))
                known.before |= {before} - {""}
                known.after |= {after} - {""}
                known.alone |= len(matches) == 1
    return list(found.values())


def _are_one_name(one: _Word, other: _Word, language: str) -> bool:
    """They look alike, and neither is just another form of the other."""
    a, b = one.plain, other.plain
    beside_same = one.before & other.before or one.after & other.after
    # Ana Larsen and Ola Larson are two people, and a first name is seldom used alone.
    beside_others = (one.before and other.before) or one.after or other.after
    is_short_form = (one.alone or other.alone) and not beside_others and a[0] == b[0]
    return (
        bool(beside_same or (is_short_form and min(len(a), len(b)) > _SHORTEST))
        and SequenceMatcher(None, a, b).ratio()
        >= (_ALIKE if skeleton(a) == skeleton(b) else _VERY_ALIKE)
        and not roots(a, language) & roots(b, language)
        and not _differ_in_ending(*sorted((a, b), key=len))
        and stem(a, language) != stem(b, language)
        and not all(_is_place(word, language) for word in (a, b))
    )


def _differ_in_ending(shorter: str, longer: str) -> bool:
    """Europa and Europea, or Harris and the Harrises."""
    vowels = KNOWN_SCRIPTS.get(script(shorter), {}).get("vowels", "")
    is_plural = longer.startswith(shorter) and len(longer) > len(shorter) + 1
    return is_plural or shorter.rstrip(vowels) == longer.rstrip(vowels)


def _is_place(word: str, language: str) -> bool:
    return any((root,) in places(language) for root in roots(word, language))
