"""Invented hoaxes, and reports with a paid paragraph in them."""

import tomllib
from pathlib import Path

from tests.flags.invented import TEXTS

_TABLES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
HOAXES, SOBER, PAID = (_TABLES[name] for name in ("hoax", "sober", "paid"))


def with_paid_paragraph(language):
    report = TEXTS["report"][language]
    middle = report.index("۔ " if language == "ur" else ". ") + 1
    return "\n\n".join([report[:middle], PAID[language], report[middle:]])
