"""Write the further data sets that the promotion and fabrication models learn from.

    python -m benchmarks.flag_data DATA OUT

OUT gets one folder for each flag, with files to pass to `factcheck train` beside DATA's own.
Each id begins with the name of its public source, so that the model's card credits it.
"""

import gzip
import json
import random
import sys
import tomllib
from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path
from typing import Any

from verification.engine.flags.text_task import INVENTED
from verification.engine.retrieval.extraction import extract
from verification.engine.retrieval.results import Unreadable
from verification.engine.retrieval.urls import site_of
from verification.engine.text.language import detect_language

Line = dict[str, Any]
_INVENTED = Path(__file__).parent.parent / "training/flag_texts.toml"


def read(path: Path) -> list[Line]:
    with gzip.open(path.with_suffix(".jsonl.gz"), "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def write(path: Path, lines: Iterable[Line], **fields: str | float) -> None:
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
    for name in ("urdufake2020", "spanish", "celebrity", "horne", "fakedes", "gfn_el"):
        lines = read(data / "fabrication" / name)
        for line in sample([line for line in lines if line["label"] == "genuine"], 250):
            yield {"id": name, "lang": line["lang"], "text": line["text"]}


def crawled_news(data: Path) -> Iterator[Line]:
    for name in ("ftd", "core"):
        for line in read(data / "promotion" / name):
            if (line["genre"], line["label"]) == ("news", "neutral"):
                yield {"id": name, "lang": line["lang"], "text": line["text"]}


def invented(path: Path = _INVENTED, **labels: str) -> Iterator[Line]:
    """The texts of the named tables, each with the label that is given for its table."""
    tables = tomllib.loads(path.read_text(encoding="utf-8"))
    for table, label in labels.items():
        for language, texts in tables[table].items():
            for text in texts:
                yield {"id": "flag_texts", "lang": language, "text": text, "label": label}


def main(data: Path, out: Path) -> None:
    sources = (wire_news, web_news, columns, arabic_news, genuine_news)
    news = {source.__name__: list(source(data)) for source in sources}
    for name, lines in news.items():
        write(out / "promotion" / name, lines, label="neutral", genre="news")
    write(out / "promotion/native_ads", read(data / "promotion/native_ads"), genre=INVENTED)
    paid = invented(paid="promotional")
    write(out / "promotion/paid_passages", paid, genre=INVENTED, weight=8)

    news["crawled_news"] = list(crawled_news(data))
    # These only set the cuts, which must hold for outlets that the model has never read.
    for name in ("wire_news", "web_news", "columns", "crawled_news"):
        lines = [line for line in news[name] if line["lang"] in ("en", "es", "ur")]
        write(out / "fabrication" / name, lines, label="genuine", genre="news", weight=0)
    # Greek has so few examples that, without these, any opinion would look like a fake.
    greek = (line for line in news["columns"] if line["lang"] == "el")
    write(out / "fabrication/greek_columns", greek, label="genuine", genre="news")
    hoaxes = invented(hoax="fabricated", sober="genuine")
    write(out / "fabrication/hoaxes", hoaxes, genre=INVENTED, weight=6)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
