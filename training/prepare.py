"""Write the derived training sets: `python -m training.prepare DATA FOLDER`."""

import gzip
import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from training.stories import story_records
from verification.engine.claims.claim import Claim
from verification.engine.evidence.dossier import Dossier
from verification.engine.evidence.pages.records import PagesRecord, read_pages
from verification.engine.tools import shipped_tools

Line = dict[str, Any]
CLOSEST = 12  # pages a claim: only those that a check might read for a stance


def read(path: Path) -> list[Line]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def write(path: Path, lines: Iterable[Line]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(line) + "\n" for line in lines), "utf-8")


def stance_line(line: Line, text: str, label: str) -> Line:
    return {key: line[key] for key in ("id", "lang", "claim")} | {"text": text, "label": label}


def gold_stances(lines: list[Line]) -> Iterator[Line]:
    for line in lines:
        for item in line["evidence"]:
            yield stance_line(line, item["text"], item["stance"].replace("unrelated", "neutral"))


def page_stances(source: Path) -> Iterator[Line]:
    """Search results are full of pages about a neighbouring event, which the NLI model takes for
    contradictions. No stance set has them, but page labels point them out: a page of no use is
    neutral, and a useful page on a true claim supports it. A useful page on a false claim may
    debunk it or spread it, so it is left out."""
    tools = shipped_tools()
    for line in read(source):
        record = PagesRecord.model_validate(line | {"folder": str(source.parent)})
        dossier = Dossier(
            Claim(record.claim, record.lang), read_pages(record.pages, record.folder), tools
        )
        useful = {page.rank for page in record.pages if page.label == "useful"}
        for at in dossier.promise.argsort()[::-1][:CLOSEST]:
            if dossier.pages[at].search_rank not in useful:
                yield stance_line(line, dossier.documents[at].text, "neutral")
            elif line["verdict"] == "supported":
                yield stance_line(line, dossier.documents[at].text, "supports")


def takes_a_side(line: Line) -> bool:
    """Half of baly's claims have no page for or against them, so no evidence could settle them."""
    return any(item["stance"] in ("supports", "refutes") for item in line["evidence"])


def main(data: Path, folder: Path) -> None:
    stories = list(enumerate(story_records()))
    for task in ("pages", "stance", "verdict"):
        lines = ({"id": f"stories-{n}", **line} for n, (kind, line) in stories if kind == task)
        write(folder / task / "stories.jsonl", lines)
    baly, climate = (read(data / f"verdict/{name}.jsonl.gz") for name in ("baly", "climate_fever"))
    write(folder / "verdict/baly.jsonl", filter(takes_a_side, baly))
    write(folder / "stance/baly.jsonl", gold_stances(baly))
    write(folder / "stance/climate_fever.jsonl", gold_stances(climate))
    write(folder / "stance/ct19.jsonl", page_stances(data / "pages/ct19.jsonl.gz"))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:3]))
