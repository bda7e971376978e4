"""A rough spelling of how a word sounds, which survives a change of script: Silwan, سلوان."""

import re
from functools import lru_cache

# Vowels, and the consonants that scripts write as vowels or leave out (h, w, y, ع), are dropped.
# Sounds that one of the scripts cannot tell apart share a letter.
_CLASSES = {
    "b": "bpfvβπφبپفڤбпвф",
    "k": "ckqgjκγχكقغخجگкгх",
    "s": "szσζسصشزژچظсзшжчщц",
    "t": "tdτδθتطدضذثٹڈтд",
    "l": "lλلл",
    "m": "mμمм",
    "n": "nνنн",
    "r": "rρرڑр",
}
_LETTERS = {letter: sound for sound, letters in _CLASSES.items() for letter in letters}
_CLUSTERS = {
    "x": "ks", "ξ": "ks", "ψ": "bs", "μπ": "b", "ντ": "t", "τζ": "k", "τσ": "s", "تش": "s",
    "ch": "s", "ce": "s", "ci": "s", "cy": "s", "αυ": "b", "ευ": "b",
}  # fmt: skip
_PIECE = re.compile("|".join([*_CLUSTERS, "."]))
_SCRIPTS = (
    ("\u0370", "latin"),
    ("\u0400", "greek"),
    ("\u0530", "cyrillic"),
    ("\u0600", ""),
    ("\u0780", "arabic"),
)


@lru_cache(maxsize=50_000)
def skeleton(word: str) -> str:
    """The consonants of a normalised word."""
    sounds = "".join(
        _CLUSTERS.get(piece) or _LETTERS.get(piece, "") for piece in _PIECE.findall(word)
    )
    return re.sub(r"(.)\1+", r"\1", sounds)


def script(word: str) -> str:
    """The script of a normalised word; empty for one whose sounds are not known here."""
    return next((name for limit, name in _SCRIPTS if word[:1] < limit), "")
