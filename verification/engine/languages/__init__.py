"""One data file a language, with all its word lists. `en.toml` explains each table."""

import tomllib
from functools import lru_cache
from importlib.resources import files
from typing import Any


@lru_cache(maxsize=32)
def tables(name: str) -> dict[str, Any]:
    """One language's file as it is written; nothing for a language that has none."""
    found = sorted(files(__package__).iterdir(), key=lambda file: file.name)
    parts = [file for file in found if file.name.startswith(f"{name}.") and ".toml" in file.name]
    return tomllib.loads("\n".join(part.read_text("utf-8") for part in parts))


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


_CODES = {file.name.split(".")[0] for file in files(__package__).iterdir() if ".toml" in file.name}
LANGUAGES = tuple(sorted(_CODES - {"any"}, key=lambda code: tables(code)["language"]["position"]))
