"""How often the exact checks decide, and how often rightly.

Usage: python benchmarks/exact.py DATA_FOLDER
"""

import sys
import tomllib
from collections import Counter
from pathlib import Path
from typing import Any

from text_rules import records

from verification.engine.exact.exact_checks import PageText, check_exactly
from verification.engine.learning.model import Model
from verification.engine.text.sentences import split_sentences
from verification.engine.tools import shipped_tools

PAGE = 8000  # characters
LABELS = ("confirms", "contradicts", "undecided")


def outcome(claim: str, page: dict[str, Any], model: Model) -> str:
    text, language = page["text"][:PAGE], page["language"]
    read = PageText(text, page.get("title", ""), language, None, split_sentences(text, language))
    found = check_exactly(claim, language, read, model)
    return found.outcome.value if found else "nothing"


def invented(model: Model) -> Counter[tuple[str, str]]:
    pages = tomllib.loads(Path(__file__).with_name("exact_cases.toml").read_text("utf-8"))["page"]
    claims = ((page, label, claim) for page in pages for label in LABELS for claim in page[label])
    return Counter((label, outcome(claim, page, model)) for page, label, claim in claims)


def real(data: Path, model: Model) -> Counter[tuple[str, str]]:
    pairs = [(r["lang"], r["claim"], r["text"], r["label"]) for r in records(data, "stance/*")]
    for record in records(data, "verdict/*"):
        label = f"a {record.get('label')} claim"
        pairs += [
            (record["lang"], record["claim"], e["text"], label) for e in record["evidence"][:10]
        ]
    return Counter(
        (label, outcome(claim, {"text": text, "language": language}, model))
        for language, claim, text, label in pairs
    )


if __name__ == "__main__":
    names = shipped_tools().models["entities"]
    for title, counts in (("invented", invented(names)), ("real", real(Path(sys.argv[1]), names))):
        for (gold, answer), count in sorted(counts.items()):
            print(f"{title}, labelled {gold}: {answer}, {count}")
