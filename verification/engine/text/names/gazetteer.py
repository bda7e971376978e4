"""What is known of names beforehand: countries and cities, and the words that go with a name."""

from collections.abc import Mapping
from functools import lru_cache

from verification.engine.languages import LANGUAGES, in_language, listed, tables
from verification.engine.text.names.sounds import lacks
from verification.engine.text.normalise import normalise
from verification.engine.text.terms import lexicon
from verification.engine.text.words import words

_NOT_PLACES = ("001", "EZ", "QO", "XA", "XB", "ZZ")  # the world, the eurozone, unknown...
_SHORTEST_ROOT = 3

Phrase = tuple[str, ...]


@lru_cache(maxsize=32)
def place_names(language: str) -> Mapping[str, tuple[Phrase, ...]]:
    """The names of each country, region and time-zone city, by a code that all languages share."""
    if language not in LANGUAGES:
        return {}
    from babel import Locale

    locale = Locale(language)
    found = {code: [name] for code, name in locale.territories.items() if code not in _NOT_PLACES}
    # English spells out only the cities that it writes otherwise than the zone's own name does.
    for zone in map(str, Locale("ar").time_zones):
        if not zone.startswith("Etc"):
            city = locale.time_zones.get(zone, {}).get("city") or zone.rpartition("/")[2]
            found[zone] = [city]
    for code, entry in tables(language).get("country", {}).items():
        found[code] += listed(entry)
    return {code: tuple(tuple(words(name)) for name in names) for code, names in found.items()}


@lru_cache(maxsize=32)
def places(language: str) -> Mapping[Phrase, str]:
    """The code of each name. A country outranks a city of the same name."""
    named = reversed(list(place_names(language).items()))
    return {phrase: code for code, phrases in named for phrase in phrases}


@lru_cache(maxsize=32)
def _cues(language: str) -> Mapping[str, str]:
    entries = tables(language).get("name_cue", {}).items()
    return {normalise(word): cue for cue, entry in entries for word in listed(entry)}


def cue_of(word: str, language: str) -> str:
    """Whether a normalised word is a title, place, body, compass or particle word, if any."""
    cues = _cues(language)
    return next((cues[form] for form in lexicon(language).bare_forms(word) if form in cues), "")


@lru_cache(maxsize=50_000)
def roots(word: str, language: str) -> frozenset[str]:
    """What a name may be under its case ending or demonym: Syria and Syrian share one."""
    forms = lexicon(language).bare_forms(word)
    shortest = _SHORTEST_ROOT + (not lacks(word, "vowels"))
    cut = (form.removesuffix(ending) for form in forms for ending in _endings(language))
    return frozenset(forms) | {root for root in cut if len(root) >= shortest}


@lru_cache(maxsize=32)
def _endings(language: str) -> list[str]:
    return [normalise(ending) for ending in in_language(language, "names", "endings")]
