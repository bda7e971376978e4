"""One data file a language, with all its word lists. `en.toml` explains each table."""

import tomllib
from functools import lru_cache
from importlib.resources import files
from typing import Any

LANGUAGES = ("en", "ar", "ur", "es", "el")


@lru_cache(maxsize=32)
def tables(name: str) -> dict[str, Any]:
    """One language's file as it is written; nothing for a language that has none."""
    found = sorted(files(__package__).iterdir(), key=lambda file: file.name)
    parts = [file for file in found if file.name.startswith(f"{name}.") and ".toml" in file.name]
    return tomllib.loads("\n".join(part.read_text("utf-8") for part in parts))


def listed(entry: str | list[str]) -> list[str]:
    """The words and phrases of one entry."""
    return [part.strip() for part in entry.split(",")] if isinstance(entry, str) else entry
