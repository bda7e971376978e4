"""One data file a language, with all its word lists. `en.toml` explains each table."""

import tomllib
from functools import lru_cache
from importlib.resources import files
from typing import Any


@lru_cache(maxsize=32)
def tables(name: str) -> dict[str, Any]:
    """One language's file as it is written; nothing for a language that has none."""
    if name not in _CODES:
        return {}
    return tomllib.loads((files(__package__) / f"{name}.toml").read_text("utf-8"))


def listed(entry: str | list[str]) -> list[str]:
    """The words and phrases of one entry."""
    parts = map(str.strip, entry.split(",")) if isinstance(entry, str) else entry
    return list(filter(None, parts))


def in_language(language: str, table: str, key: str) -> list[str]:
    """One language's entry; nothing if it has none."""
    return listed(tables(language).get(table, {}).get(key, ""))


def in_any_language(table: str, key: str) -> list[str]:
    """The entries of all the files together."""
    return [item for name in (*LANGUAGES, "any") for item in in_language(name, table, key)]


_CODES = {f.name[:-5] for f in files(__package__).iterdir() if f.name.endswith(".toml")}
LANGUAGES = tuple(sorted(_CODES - {"any"}, key=lambda code: tables(code)["language"]["position"]))
