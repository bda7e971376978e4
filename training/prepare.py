"""Write the derived training sets: `python -m training.prepare DATA FOLDER`."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from zlib import crc32

from training.desk_claims import passage_records
from training.files import Line, read, write
from training.news_claims import news_claims, stance_records
from training.searched_claims import searched_claims
from training.stories import story_records
from verification.engine.claims.claim import Claim
from verification.engine.encoders.store import output_cache_path
from verification.engine.evidence.cues import count_cues
from verification.engine.evidence.found import Evidence
from verification.engine.evidence.matcher import Matcher
from verification.engine.evidence.pages.records import PagesRecord, read_pages
from verification.engine.evidence.subject import Subject
from verification.engine.text.normalise import normalise
from verification.engine.tools import shipped_tools

CLOSEST = 2  # pages a claim: only those that a check might read for a stance
# Lines of each public set. The readers are slow, and the models on top have few weights.
STANCE_SETS = {"fnc1": 240, "emergent": 240, "factcheck_bench": 150, "factores": 120, "ans": 120}
PASSAGE_SETS = {"baly": (200, 200), "wice": (150, 70)}  # lines that train, and lines set aside
PAGE_LABELS = {"neutral": "not_useful", "unrelated": "not_relevant"}  # by stance, or else useful
VERDICT_SETS = {"climate_fever": 300, "factcheck_bench": 80, "urdufactbench": 60}
# Real search results for rated claims: lines that may guide choices, and lines that may not.
SEARCHED_SETS = {"declare_snopes": (400, 400), "rawfc": (60, 100), "emergent": (50, 50)}


def sample(lines: list[Line], size: int, set_aside: bool = False) -> list[Line]:
    """By hash, so that a claim is on one side in every set. Half of all claims are set aside."""
    own = [line for line in lines if (crc32(line["claim"].encode()) % 2 == 0) == set_aside]
    return sorted(own, key=lambda line: crc32(str(line["id"]).encode()))[:size]


def true_or_false(path: Path) -> list[Line]:
    return [line for line in read(path) if line["label"] in ("supported", "refuted")]


def stance_line(line: Line, text: str, label: str) -> Line:
    return {key: line[key] for key in ("id", "lang", "claim")} | {"text": text, "label": label}


def gold_stances(lines: list[Line]) -> Iterator[Line]:
    for line in lines:
        for item in line["evidence"]:
            yield stance_line(line, item["text"], item["stance"].replace("unrelated", "neutral"))


def labelled_pages(lines: list[Line]) -> Iterator[Line]:
    for line in lines:
        pages = [
            item | {"label": PAGE_LABELS.get(item["stance"], "useful")} for item in line["evidence"]
        ]
        yield {key: line[key] for key in ("id", "lang", "claim")} | {"pages": pages}


def page_stances(source: Path) -> Iterator[Line]:
    """Search results are full of pages about a neighbouring event, which the readers take for
    contradictions. No stance set has them, but a page labelled as not relevant is one."""
    tools = shipped_tools(output_cache_path())
    for line in read(source):
        record = PagesRecord.model_validate(line | {"folder": str(source.parent)})
        listed = [page for page in record.pages if page.label == "not_relevant"]
        claim = Claim(record.claim, record.lang)
        found = Evidence(Matcher(claim, tools), read_pages(listed, record.folder, claim)).pages
        for page in sorted(found, key=lambda page: -page.promise)[:CLOSEST]:
            yield stance_line(line, page.document.text, "neutral") | {"title": page.document.title}


def debunks(lines: list[Line]) -> Iterator[Line]:
    """A debunk repeats the claim, and the readers take that for support. Where a search result
    calls something untrue beside a claim, it is taken to refute a false claim, and no true one."""
    for line in lines:
        claim = Subject.of(line["claim"], line["lang"])
        for text in (item["text"] for item in line["evidence"][:6]):
            on_topic = claim.hits([text]).mean() >= 0.5
            if on_topic and count_cues("denial", normalise(text), line["lang"]):
                yield stance_line(
                    line, text, "refutes" if line["label"] == "refuted" else "neutral"
                )


def takes_a_side(line: Line) -> bool:
    """Half of baly's claims have no page for or against them, so no evidence could settle them."""
    return any(item["stance"] in ("supports", "refutes") for item in line["evidence"])


def lightly(lines: Iterable[Line], weight: float = 0.3) -> list[Line]:
    """For sets that look little like a desk's work, so that they only teach what it lacks."""
    return [line | {"weight": weight} for line in lines]


def tuned_on(lines: list[Line]) -> list[Line]:
    return [line | {"tuned_on": True} for line in lines]


def main(data: Path, folder: Path) -> None:
    stories = list(enumerate(story_records()))
    for task in ("pages", "stance", "verdict"):
        lines = ({"id": f"stories-{n}", **line} for n, (kind, line) in stories if kind == task)
        write(folder / task / "stories.jsonl", lines)
    baly = list(filter(takes_a_side, read(data / "verdict/baly.jsonl.gz")))

    write(folder / "stance/news_claims.jsonl", stance_records(news_claims(data)))
    write(folder / "stance/baly.jsonl", lightly(gold_stances(sample(baly, 30))))
    write(folder / "stance/ct19.jsonl", lightly(page_stances(data / "pages/ct19.jsonl.gz")))
    for name, size in STANCE_SETS.items():
        lines = sample(read(data / f"stance/{name}.jsonl.gz"), size)
        write(folder / f"stance/{name}.jsonl", lightly(lines))

    for name, (size, aside) in PASSAGE_SETS.items():
        lines = read(data / f"passages/{name}.jsonl.gz")
        write(folder / f"passages/{name}.jsonl", lightly(sample(lines, size)))
        write(folder / f"passages-set-aside/{name}.jsonl", sample(lines, aside, set_aside=True))
    news = list(passage_records(data))
    for language in {line["lang"] for line in news}:
        own = (line for line in news if line["lang"] == language)
        write(folder / f"passages-set-aside/desk-{language}.jsonl", own)
    write(folder / "pages-set-aside/baly.jsonl", labelled_pages(sample(baly, 200, set_aside=True)))

    for name, size in VERDICT_SETS.items():
        lines = true_or_false(data / f"verdict/{name}.jsonl.gz")
        write(folder / f"verdict/{name}.jsonl", tuned_on(sample(lines, size)))
    whole_pages = list(searched_claims(data / "pages/ct19.jsonl.gz"))
    write(folder / "verdict/ct19.jsonl", tuned_on(whole_pages))
    searched = {name: true_or_false(data / f"verdict/{name}.jsonl.gz") for name in SEARCHED_SETS}
    write(folder / "stance/debunks.jsonl", debunks(sample(searched["declare_snopes"], 400)))
    for name, (guiding, aside) in (SEARCHED_SETS | {"baly": (80, 80)}).items():
        lines = searched.get(name, baly)
        write(folder / f"verdict/{name}.jsonl", tuned_on(sample(lines, guiding)))
        write(folder / f"set-aside/{name}-set-aside.jsonl", sample(lines, aside, set_aside=True))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:3]))
