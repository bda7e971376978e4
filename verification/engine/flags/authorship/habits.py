"""The habits in which a questioned text differs most from the known ones, for people to read."""

from collections import Counter
from collections.abc import Sequence

from verification.engine.flags.article_text import TOKEN
from verification.engine.flags.authorship.profiles import Profile
from verification.engine.flags.flag import Cue, Pointer
from verification.engine.text.normalise import normalise
from verification.engine.text.sentences import split_sentences
from verification.engine.text.stopwords import STOP_WORDS

_SHOWN = 5
_MARKS = frozenset(",;:!?(-")
_NOTABLE = 2.0  # standard errors
_OTHER_LENGTH = 1.25


def differing_habits(
    known: Sequence[Profile], questioned: Profile, written: str, language: str
) -> tuple[Pointer, ...]:
    """`written` has the words as people spell them, since the profiles are normalised."""
    usual = sum((profile.tokens for profile in known), Counter[str]())
    theirs, ours = max(1, sum(p.word_count for p in known)), max(1, questioned.word_count)
    share = ours / (ours + theirs)

    def surprise(token: str) -> float:
        uses = usual[token] + questioned.tokens[token]
        spread = (uses * share * (1 - share)) ** 0.5
        return float(abs(questioned.tokens[token] - uses * share) / (spread + 0.5))

    candidates = sorted(t for t in STOP_WORDS.get(language, frozenset()) | _MARKS)
    notable = [token for token in candidates if surprise(token) > 0]
    notable.sort(key=surprise, reverse=True)
    shown = notable[:2] + [token for token in notable[2:_SHOWN] if surprise(token) > _NOTABLE]
    spellings = {normalise(token): token.lower() for token in sorted(set(TOKEN.findall(written)))}
    habits = [
        Pointer(
            Cue.HABIT,
            spellings.get(token, token),
            found=round(1000 * questioned.tokens[token] / ours, 1),
            usual=round(1000 * usual[token] / theirs, 1),
        )
        for token in shown
    ]
    found, known_length = (_sentence_length(side, language) for side in ([questioned], known))
    if max(found, known_length) > _OTHER_LENGTH * min(found, known_length):
        habits.append(Pointer(Cue.SENTENCE_LENGTH, found=found, usual=known_length))
    return tuple(habits)


def _sentence_length(texts: Sequence[Profile], language: str) -> float:
    sentences = sum(len(split_sentences(profile.text, language)) for profile in texts)
    return round(sum(profile.word_count for profile in texts) / max(1, sentences), 1)
