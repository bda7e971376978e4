"""Compile the translations with Babel, so that nobody needs gettext to run or build the desk."""

from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po


def compile_translations(sources: Path, targets: Path) -> None:
    for source in sources.glob("*/LC_MESSAGES/django.po"):
        target = targets / source.relative_to(sources).with_suffix(".mo")
        target.parent.mkdir(parents=True, exist_ok=True)
        with source.open("rb") as po:
            catalogue = read_po(po, abort_invalid=True)
        with target.open("wb") as mo:
            write_mo(mo, catalogue)


if __name__ == "__main__":
    locale = Path(__file__).resolve().parent.parent / "locale"
    compile_translations(locale, locale)
