import csv
import hashlib
import json
from datetime import date
from io import BytesIO, StringIO
from zipfile import ZipFile

from hypothesis import given
from hypothesis import strategies as st
from lxml import html
from markdown_it import MarkdownIt
from warcio.archiveiterator import ArchiveIterator

from tests.checks import stand_ins
from tests.review.conftest import SUMMARY, sign, write
from verification.audit.hashes import hash_payload, sign_entry
from verification.checks.edit.additions import add_file, add_note
from verification.checks.edit.claims import switch_focus
from verification.checks.edit.corrections import Change, Kind, correct_page
from verification.engine.retrieval.results import Article, Page
from verification.review.erasure import erase_page
from verification.review.exports.markdown_report import plain
from verification.review.exports.spreadsheet import inert
from verification.review.sign_offs import start_correction
from verification.review.steps import leave_comment


def test_nothing_confidential_leaves(draft, journalist, editor, work, everything, monkeypatch):
    upload = Page(1, None, article=Article("The memo calls it false, says Quillfeather."))
    monkeypatch.setattr("verification.checks.run.verdicts._read_added", lambda row: upload)
    claim = draft.claims.get()
    add_note(journalist, draft.pk, claim.pk, "Call with Ostrander", "It is false, says Marlowe.")
    add_file(journalist, draft.pk, claim.pk, "Thistlewood.txt", "text/plain", b"Quillfeather")
    work()
    note = claim.pages.get(added="note")
    correct_page(journalist, draft.pk, note.pk, [Change(Kind.BYLINE, note.author, "Brightwater")])
    work()
    write(journalist, draft, summary="Marlowe told us.")
    write(journalist, draft, summary=SUMMARY)
    leave_comment(editor, draft, "Do not name Ostrander.")
    sign(editor, draft, reason="Marlowe is reliable.")
    later = start_correction(journalist, draft, "A typing slip.")

    secrets = ["Ostrander", "Marlowe", "Thistlewood", "Quillfeather", "Brightwater"]
    secrets += [note.text_snapshot, claim.pages.get(added="file").raw_snapshot]
    for text in (everything(draft), everything(later)):
        assert stand_ins.DENIAL in text
        assert [secret for secret in secrets if secret in text] == []

    public = later.pages.get(added="note")
    correct_page(journalist, later.pk, public.pk, [Change(Kind.CONFIDENTIAL, "yes", "")])
    work()
    assert "It is false, says Marlowe." in everything(later)


def test_erased_text_is_in_no_export(signed, admin, everything):
    erase_page(signed.pages.get(url__contains="courier"), admin, "A court order.")
    text = everything(signed)
    assert stand_ins.DENIAL not in text
    assert "A court order." not in text


def test_the_bundle_proves_itself(signed, fetch):
    archive = ZipFile(BytesIO(fetch(signed, "bundle")))
    manifest = json.loads(archive.read("manifest.json"))
    assert manifest["files"] == {
        name: hashlib.sha256(archive.read(name)).hexdigest()
        for name in ("report.html", "check.json", "trail.jsonl", "evidence.warc")
    }
    records = ArchiveIterator(archive.open("evidence.warc"), check_digests="raise")
    digests = [hashlib.sha256(r.content_stream().read()).hexdigest() for r in records][1:]
    assert digests == [snapshot["sha256"] for snapshot in manifest["snapshots"]] != []

    trail = [json.loads(line) for line in archive.read("trail.jsonl").splitlines()]
    assert all(sign_entry(line["text"]) == line["signature"] for line in trail)
    last = json.loads(trail[-1]["text"])
    assert last["action"] == "review.signed_off"
    assert last["payload"] == hash_payload(**trail[-1]["payload"])


def test_claim_review_is_for_the_standing_signed_version(checked, journalist, editor, fetch):
    check = checked("The bridge </script> is closed.", claimant="Verrow council")
    write(journalist, check, summary=SUMMARY)
    assert fetch(check, "claimreview") == 409
    sign(editor, check)
    markup = fetch(check, "claimreview", url="paper.example/bridge", organisation="true")
    assert b"<" not in markup
    review = json.loads(markup)
    assert review["url"] == "https://paper.example/bridge"
    assert review["claimReviewed"] == "The bridge </script> is closed."
    assert review["itemReviewed"]["author"] == {"@type": "Organization", "name": "Verrow council"}
    assert review["reviewRating"] == {
        "@type": "Rating",
        "alternateName": "False",
        "ratingValue": 1,
        "bestRating": 5,
        "worstRating": 1,
    }

    later = sign(editor, start_correction(journalist, check, "It is a joke."), "Satire")
    assert fetch(check, "claimreview") == 409
    assert b"has been corrected" in fetch(check, "report")
    rating = json.loads(fetch(later, "claimreview"))["reviewRating"]
    assert rating == {"@type": "Rating", "alternateName": "Satire"}
    assert all(b"It is a joke." in fetch(later, name) for name in ("report", "markdown", "json"))


def test_a_rating_of_what_was_said_does_not_deny_the_quote(
    checked, journalist, editor, work, fetch
):
    check = checked("Ana said the Verrow bridge is closed")
    switch_focus(journalist, check.pk, check.claims.get().pk)
    work()
    write(journalist, check, summary=SUMMARY)
    review = json.loads(fetch(sign(editor, check), "claimreview"))
    assert review["claimReviewed"] == "the Verrow bridge is closed"
    assert review["itemReviewed"]["author"]["name"] == "Ana"
    row = next(csv.DictReader(StringIO(fetch(check, "csv").decode("utf-8-sig"))))
    assert (row["claim"], row["claimant"], row["rating"]) == (
        "the Verrow bridge is closed",
        "Ana",
        "False",
    )
    assert fetch(check, "markdown").startswith(b"# the Verrow bridge is closed")
    assert (
        html.fromstring(fetch(check, "report")).findtext(".//h1") == "the Verrow bridge is closed"
    )


def test_exports_name_the_claimant_and_date_and_mark_excluded_pages(
    checked, journalist, work, fetch
):
    check = checked(claimant="Ida Ames", made_on=date(2025, 3, 1))
    page = check.pages.get(search_rank=2)
    correct_page(journalist, check.pk, page.pk, [Change(Kind.EXCLUDED, "", "yes")])
    work()
    for name in ("markdown", "json", "csv"):
        assert all(fact in fetch(check, name) for fact in (b"Ida Ames", b"2025-03-01"))
    pages = json.loads(fetch(check, "json"))["claims"][0]["pages"]
    assert [each["id"] for each in pages if each["excluded"]] == [page.pk]


def test_the_report_stands_alone_with_the_fonts_that_it_needs(draft, journalist, fetch):
    assert b"@font-face" not in fetch(draft, "report")
    write(journalist, draft, summary="BBC کے مطابق پل مارچ سے کھلا ہے۔ <script>")
    report = fetch(draft, "report").decode()
    page = html.fromstring(report)
    assert not page.xpath("//script | //link | //*[@src]")
    assert page.xpath("//p[@lang='ur'][@dir='rtl']")
    assert report.count("url(") == report.count("url(data:font/woff2") == 3
    assert "no editor has signed this off" in report
    assert "\N{RIGHT-TO-LEFT ISOLATE}BBC" in fetch(draft, "markdown").decode()


def test_the_spreadsheet_holds_no_formula(checked, fetch):
    text = fetch(checked("=HYPERLINK(1) the bridge"), "csv").decode("utf-8-sig")
    rows = list(csv.DictReader(StringIO(text)))
    assert [row["status"] for row in rows] == ["read", "read", "bad_url"]
    assert (rows[0]["claim"], rows[0]["passage"]) == ("'=HYPERLINK(1) the bridge", stand_ins.DENIAL)


@given(st.text("=+-@;\t\n a1"))
def test_no_part_of_a_cell_starts_a_formula(cell):
    safe = inert(cell)
    assert safe.replace("'", "") == cell
    assert not safe.lstrip().startswith(tuple("=+-@"))
    assert not any(part.startswith(tuple("=+-@")) for part in safe.split(";"))


@given(st.text("*_[]()<>#`!&|~\\-+=.12 a;\n"))
def test_markdown_shows_text_as_it_was_written(text):
    page = html.fromstring(f"<div>{MarkdownIt().render(plain(text))}</div>")
    assert page.text_content().strip() == " ".join(text.split())
    assert {element.tag for element in page.iter()} <= {"div", "p"}
