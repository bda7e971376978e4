"""Write the further data sets that the shipped flag models learn from and take their cuts from.

    python -m benchmarks.flag_data DATA OUT

OUT gets one folder for each flag, with files to pass to `factcheck train` beside DATA's own.
Each id begins with the name of its public source, so that the model's card credits it.
"""

import gzip
import json
import random
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path
from typing import Any

from verification.engine.flags.authorship import problems
from verification.engine.retrieval.extraction import extract
from verification.engine.retrieval.results import Unreadable
from verification.engine.retrieval.urls import site_of
from verification.engine.text.language import detect_language

Line = dict[str, Any]
_POSED = {"lang", "known", "questioned", "label"}


def read(path: Path) -> list[Line]:
    with gzip.open(path.with_suffix(".jsonl.gz"), "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def write(path: Path, lines: Iterable[Line], **fields: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with gzip.open(path.with_suffix(".jsonl.gz"), "wt", encoding="utf-8") as file:
        for number, line in enumerate(lines):
            print(json.dumps({**line, **fields, "id": f"{line['id']}-{number}"}), file=file)


def sample(lines: list[Line], count: int) -> list[Line]:
    return random.Random(0).sample(lines, min(count, len(lines)))


def wire_news(data: Path) -> Iterator[Line]:
    for story in sample(read(data / "library/reuters"), 200):
        yield {"id": "reuters", "lang": "en", "text": story["text"], "group": story["author"]}


def web_news(data: Path) -> Iterator[Line]:
    pages = json.loads((data / "extraction/ground-truth.json").read_text(encoding="utf-8"))
    for page in pages.values():
        text, site = page["articleBody"], site_of(page["url"])
        yield {"id": "extraction", "lang": detect_language(text), "text": text, "group": site}


def arabic_news(data: Path) -> Iterator[Line]:
    for claim in read(data / "pages/ct19"):
        for page in sample([page for page in claim["pages"] if page["file"]], 12):
            body = gzip.decompress((data / "pages" / page["file"]).read_bytes())
            try:
                text = extract(body, "text/html", page["url"], date.today()).text
            except Unreadable:
                continue
            if detect_language(text) == "ar":
                yield {"id": "CT19-T2", "lang": "ar", "text": text, "group": claim["id"]}


def columns(data: Path) -> Iterator[Line]:
    """Greek and Spanish newspapers' opinion pieces, each once."""
    for language in ("el", "es"):
        posed = read(data / f"authorship/pan14_{language}")
        for text in dict.fromkeys(text for problem in posed for text in problem["known"]):
            yield {"id": f"pan14_{language}", "lang": language, "text": text}


def genuine_news(data: Path) -> Iterator[Line]:
    for name in ("urdufake2020", "spanish", "celebrity"):
        lines = read(data / "fabrication" / name)
        for line in sample([line for line in lines if line["label"] == "genuine"], 250):
            yield {"id": name, "lang": line["lang"], "text": line["text"]}


def crawled_news(data: Path) -> Iterator[Line]:
    for name in ("ftd", "core"):
        for line in read(data / "promotion" / name):
            if (line["genre"], line["label"]) == ("news", "neutral"):
                yield {"id": name, "lang": line["lang"], "text": line["text"]}


def redrawn(data: Path, name: str, language: str, most: int) -> Iterator[Line]:
    """More problems from a small set's texts, as far as its problems show who wrote them."""
    lines = [line for line in read(data / "authorship" / name) if line["lang"] == language]
    samples = defaultdict(list)
    for text, writer in problems.writers([problems.AuthorshipRecord(**x) for x in lines]).items():
        samples[str(writer)].append(text)
    for problem in problems.draw_problems(samples, language, most):
        yield problem.model_dump(include=_POSED) | {"id": name}


def reporters(data: Path) -> Iterator[Line]:
    samples = defaultdict(list)
    for story in read(data / "library/reuters"):
        samples[story["author"]].append(story["text"])
    for problem in problems.draw_problems(samples, "en", 300):
        yield problem.model_dump(include={*_POSED, "group"}) | {"id": "reuters"}


def background(lines: Iterable[Line], count: int, fewest_words: int) -> Iterator[Line]:
    for line in sample([x for x in lines if len(x["text"].split()) >= fewest_words], count):
        text = line["text"][:7000]
        yield {"id": line["id"], "lang": line["lang"], "known": [text], "questioned": text}


def main(data: Path, out: Path) -> None:
    sources = (wire_news, web_news, columns, arabic_news, genuine_news)
    news = {source.__name__: list(source(data)) for source in sources}
    for name, lines in news.items():
        write(out / "promotion" / name, lines, label="neutral", genre="news")
    news["crawled_news"] = list(crawled_news(data))
    for name in ("wire_news", "web_news", "columns", "crawled_news"):
        lines = [line for line in news[name] if line["lang"] in ("en", "es", "ur")]
        genre = "opinion" if name == "columns" else "news"  # too easy to count as ordinary news
        write(out / "fabrication" / name, lines, label="genuine", genre=genre)

    for name, language in (("pan13", "en"), ("pan14_es", "es")):
        write(out / f"authorship/redrawn_{language}", redrawn(data, name, language, 30))
    write(out / "authorship/redrawn_wire", reporters(data))
    pages = [line for line in read(data / "promotion/ftd") if line["label"] == "neutral"]
    others = [*background(pages, 120, 700), *background(news["arabic_news"], 90, 300)]
    for name, language, count in (("web", "en", 80), ("genuine", "ur", 90), ("genuine", "es", 40)):
        others += background((x for x in news[f"{name}_news"] if x["lang"] == language), count, 300)
    write(out / "authorship/background", others, label=problems.BACKGROUND)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
