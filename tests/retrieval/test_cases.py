"""Small invented inputs, each of a kind that users of other tools have reported.

`cases/index.jsonl` gives the right values, and under `source` a public report of that kind.
"""

import json
import mimetypes
from pathlib import Path

import pytest

from tests.images.language_packs import need_tesseract
from tests.retrieval.invented import page, paragraphs, read
from verification.engine.claims.claim import Claim
from verification.engine.claims.core import core_claim
from verification.engine.evidence.desk_input import DeskInput
from verification.engine.pipeline import weigh
from verification.engine.retrieval.results import Page, PageStatus
from verification.library.importing.files import entries_in_file
from verification.library.importing.inputs import ImportFile

FOLDER = Path(__file__).parent / "cases"
CASES = [json.loads(line) for line in (FOLDER / "index.jsonl").read_text("utf-8").splitlines()]


def each(*kinds):
    chosen = [case for case in CASES if case["kind"] in kinds and case["id"] != "pdf-urdu-a"]
    return pytest.mark.parametrize("case", chosen, ids=lambda case: case["id"])


@each("page", "url")
def test_a_link_is_read(case, reader, site):
    for name in filter(None, [case.get("file"), *case.get("also", [])]):
        kind = case.get("content_type") or mimetypes.guess_type(name)[0]
        site.serve(f"/{name}", (FOLDER / name).read_bytes(), Content_Type=kind)
    typed = case.get("input") or f"{{site}}/{case['file']}"
    article = reader.read_url(typed.format(site=site.url)).article
    lines = article.text.split("\n")
    assert [part for part in case.get("text_has", []) if part not in article.text] == []
    assert [part for part in case.get("text_lacks", []) if part in article.text] == []
    assert [part for part in case.get("title_lacks", []) if part in article.title] == []
    assert [row for row in case.get("same_line", []) if " | ".join(row) not in lines] == []
    assert article.author == case.get("author", article.author)
    published = article.published and article.published.isoformat()
    assert published == case.get("published", published)


@each("claim")
def test_a_claim_gets_its_verdict(case, tools):
    pages = []
    for rank, found in enumerate(case["evidence"], 1):
        body = found.get("html") or paragraphs(found["text"].split("\n"))
        html = page(f"<article><h1>{found['title']}</h1>{body}</article>", found["title"])
        pages.append(Page(rank, f"https://site{rank}.example/", article=read(html)))
    claim = Claim(core_claim(case["input"], case["language"], tools), case["language"])
    *_, decided = weigh(claim, pages, tools, DeskInput())
    label = decided.verdict.label
    assert label == case.get("verdict", label) != case.get("verdict_not")


def test_urdu_whose_letters_cannot_be_put_in_order_is_not_read(reader):
    need_tesseract()
    body = (FOLDER / "pdf-urdu-a.pdf").read_bytes()
    assert reader.read_document(body, "application/pdf").status is PageStatus.ILLEGIBLE


@each("import")
def test_a_fact_check_is_imported_as_one(case, reader):
    path = FOLDER / case["file"]
    with path.open("rb") as file:
        found = entries_in_file(ImportFile(path.name, 0, lambda: path.open("rb")), file, reader)
        assert [[one.entry.text, one.entry.rating] for one in found] == case["fact_checks"]
