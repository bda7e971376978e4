"""Claims with the whole pages that a real search found, which the other verdict sets lack.

ct19 has few claims, so `searched_claims.jsonl` adds some on the same events. They are model-written
and model-labelled, and half are false on purpose. Each is given the pages of the claim it names.
"""

from collections.abc import Iterator
from pathlib import Path

from training.files import Line, read
from verification.engine.claims.claim import Claim
from verification.engine.evidence.pages.records import PageRecord, read_pages


def searched_claims(source: Path) -> Iterator[Line]:
    written = read(Path(__file__).with_suffix(".jsonl"))
    for line in read(source):
        listed = [PageRecord.model_validate(page) for page in line["pages"]]
        pages = [
            {"rank": p.search_rank, "url": p.url, "title": p.title, "text": p.article.text}
            for p in read_pages(listed, str(source.parent), Claim(line["claim"], line["lang"]))
            if p.article
        ]
        shared = {"lang": line["lang"], "group": line.get("group", line["claim"]), "pages": pages}
        for number, claim in enumerate([line, *(c for c in written if c["id"] == line["id"])]):
            if claim["verdict"]:
                own = {key: claim[key] for key in ("claim", "verdict")}
                yield {"id": f"{line['id']}-{number}", **own, **shared}
