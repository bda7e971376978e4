"""Claims as they reach a desk, each with the real article that it was written on.

`news_claims.jsonl` is model-written and model-labelled. Many of its claims are false on purpose.
It names each article by its public data set and its id there, and holds none of their text.
"""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from training.files import Line, read
from verification.engine.claims.parts import split_parts
from verification.engine.text.words import keywords, words

STANCES = {"supported": "supports", "refuted": "refutes", "insufficient": "neutral"}


@cache
def _articles(path: Path) -> dict[str, str]:
    def text(line: Line) -> str:
        backing = (e["text"] for e in line.get("evidence", ()) if e["stance"] == "supports")
        return line.get("text") or line.get("questioned") or next(backing, "")

    return {str(line["id"]): text(line) for line in read(path)}


def news_claims(data: Path) -> list[Line]:
    """With each article's `text`. Some articles are there twice, so their words give the group."""
    lines = read(Path(__file__).with_suffix(".jsonl"))
    for number, line in enumerate(lines):
        text = _articles(data / f"{line['set']}.jsonl.gz")[line["id"]]
        line.update(id=f"news-{number}", text=text, group=" ".join(words(text)[20:30]))
        line.setdefault("core", line["claim"])
    return lines


def stance_records(lines: list[Line]) -> Iterator[Line]:
    """Each claim with its own article, and every fourth with the likeliest other one as well."""
    stems = {line["text"]: set(keywords(line["text"], line["lang"])) for line in lines}
    for number, line in enumerate(lines):
        base = {key: line[key] for key in ("id", "group", "lang")} | {"claim": line["core"]}
        if not split_parts(line["core"], line["lang"]):
            yield base | {"text": line["text"], "label": STANCES[line["label"]]}
        if number % 4 == 0:
            own, asked = stems[line["text"]], set(keywords(line["core"], line["lang"]))
            others = (text for text, has in stems.items() if 2 * len(has & own) < len(own))
            other = max(others, key=lambda text: len(stems[text] & asked))
            yield base | {"text": other, "label": "neutral"}
