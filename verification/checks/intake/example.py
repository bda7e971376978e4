""" "Try an example": the real pipeline, searching a few invented pages that no real check sees."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from verification.engine.retrieval.results import Article, Hit, Query, Search, SearchStatus
from verification.engine.text.words import keywords

EXAMPLE = "example"


@cache
def collection() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("example.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class ExampleProvider:
    name: str = EXAMPLE
    outside: bool = False

    def search(self, query: Query) -> Search:
        wanted = set(keywords(query.text, query.language))
        shared = [
            (len(wanted.intersection(keywords(page["title"], "en"))), page)
            for page in collection()["pages"]
            if wanted.intersection(keywords(page["text"], "en"))
        ]
        hits = tuple(_hit(page) for _, page in sorted(shared, key=lambda each: -each[0]))
        return Search(self.name, query, SearchStatus.OK if hits else SearchStatus.EMPTY, hits)


def _hit(page: dict[str, Any]) -> Hit:
    text = "\n".join(" ".join(part.split()) for part in page["text"].split("\n\n"))
    article = Article(text, page["title"], published=page["published"])
    return Hit(page["url"], page["title"], text[:160], page["published"], article)
