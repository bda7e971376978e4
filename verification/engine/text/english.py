"""The English word list that TextBlob's tagger uses."""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path


@cache
def english_tags() -> dict[str, str]:
    """Each spelling's commonest Penn tag. Importing TextBlob itself would take a second."""
    path = Path(str(distribution("textblob").locate_file("textblob/en/en-lexicon.txt")))
    entries = map(str.split, path.read_text("utf-8").splitlines())
    return {entry[0]: entry[1] for entry in entries if len(entry) > 1}
