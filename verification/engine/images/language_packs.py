"""Where Tesseract's language models are. The system's packages supply them."""

import os
from pathlib import Path

from verification.engine.languages import LANGUAGES, tables

# Debian and Ubuntu, Fedora, Arch and Alpine, and Homebrew.
_FOLDERS = (
    "/usr/share/tesseract-ocr/5/tessdata",
    "/usr/share/tesseract-ocr/4.00/tessdata",
    "/usr/share/tesseract/tessdata",
    "/usr/share/tessdata",
    "/opt/homebrew/share/tessdata",
    "/usr/local/share/tessdata",
)


def model_file(language: str) -> Path | None:
    folders = [chosen] if (chosen := os.environ.get("TESSDATA_PREFIX")) else _FOLDERS
    files = (Path(folder, f"{_name(language)}.traineddata") for folder in folders)
    return next(filter(Path.is_file, files), None)


def missing_packages() -> list[str]:
    """By Debian's names. All are needed, or a text would be taken for another language."""
    return [f"tesseract-ocr-{_name(code)}" for code in LANGUAGES if not model_file(code)]


def _name(language: str) -> str:
    return str(tables(language)["screenshot"]["tesseract"])
