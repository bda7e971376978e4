"""A scanned PDF as a check's input: shown beside its text, corrected, and then confirmed."""

import io
import json
import sys

import pytest
from django.core.management import call_command
from PIL import Image

from tests.checks.stand_ins import CLAIM
from tests.images.invented import SAVED, saved, scan
from tests.images.test_reading import REPORT, typeset
from verification.audit import snapshots
from verification.audit.integrity import verify_trail
from verification.checks.intake.submissions import Submission, submit
from verification.checks.store.spare_snapshots import remove_spare
from verification.engine.images.doubts import without_doubt_marks

SCAN = scan(CLAIM, REPORT)
REPAINTED = "The harbour board paid 9,200 euros to repaint the lighthouse in 2022."


@pytest.mark.parametrize("body", [SCAN, typeset(REPORT, 3)], ids=["scanned", "scrambled"])
def test_a_linked_scan_is_searched_only_once_it_is_confirmed(
    body, web, journalist, work, shown, post, provider
):
    check = submit(Submission(web.add_file("letter", body)), journalist)
    work()
    result = shown(check)
    assert REPORT in without_doubt_marks(result["article"]["text"])
    assert (result["needs_confirmation"], provider.asked) == (True, [])
    post(check, "claims", statements=[0])
    assert provider.asked


def test_its_pages_are_shown_to_those_who_may_read_the_draft(
    upload, shown, browser, api_of, journalist, colleague
):
    check = upload(SCAN, "letter.pdf")
    about = shown(check)["scan"]
    assert about["numbers"] == [1, 2]
    page = f"/checks/{check.pk}/pages/{about['page']}"
    assert all(part in browser.get(f"{page}/").text for part in (f"{page}/2.jpg", "<textarea"))
    copy = browser.get(f"{page}/2.jpg").content
    assert Image.open(io.BytesIO(copy)).format == "JPEG"
    assert api_of(journalist).get(f"/api{page}/image?number=2").content == copy
    assert api_of(colleague).get(f"/api{page}/image?number=2").status_code == 404
    assert {browser.get(f"{page}/{name}.jpg").status_code for name in (3, "image")} == {404}


def test_statements_are_offered_afresh_from_the_corrected_text(upload, shown, post, provider):
    check = upload(SCAN, "letter.pdf")
    post(check, f"pages/{shown(check)['scan']['page']}/text", text=REPAINTED)
    result = shown(check)
    assert [one["text"] for one in result["article"]["statements"]] == [REPAINTED]
    assert [claim["text"] for claim in result["claims"]] == [REPAINTED]
    assert (result["needs_confirmation"], provider.asked) == (True, [])


def test_confirmed_claims_follow_their_words_through_a_correction(upload, shown, post):
    check = upload(SCAN, "letter.pdf")
    path = f"pages/{shown(check)['scan']['page']}/text"
    post(check, path, text=f"{CLAIM}\n{REPORT}")
    post(check, "claims", claims=[CLAIM, REPORT])
    post(check, path, text=(text := f"{REPAINTED}\n{CLAIM}"))
    kept, unplaced = shown(check)["claims"]
    assert text[kept["start"] : kept["end"]] == kept["text"] == CLAIM
    assert (unplaced["text"], unplaced["start"]) == (REPORT, None)


def test_an_illegible_scan_is_kept_for_its_text_to_be_typed(upload, shown, post, browser):
    check = upload(saved(Image.open(SAVED / "nastaliq.webp"), "PDF"), "letter.pdf")
    about = shown(check)["scan"]
    assert (about["status"], about["numbers"]) == ("illegible", [1])
    assert "Type its text" in browser.get(check.get_absolute_url()).text
    post(check, f"pages/{about['page']}/text", text=REPAINTED)
    assert [claim["text"] for claim in shown(check)["claims"]] == [REPAINTED]


def test_the_command_corrects_a_scan(upload, monkeypatch):
    monkeypatch.setattr("verification.checks.management.commands.verify.close_reader", lambda: None)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(REPAINTED.encode())))
    out = io.StringIO()
    call_command("verify", "--json", "--correct", upload(SCAN, "letter.pdf").pk, stdout=out)
    result = json.loads(out.getvalue())
    assert (result["claims"][0]["text"], result["needs_confirmation"]) == (REPAINTED, True)


@pytest.mark.parametrize("how", ["erased", "deleted"])
def test_its_pages_go_with_it(
    how, upload, erase, api_of, journalist, django_capture_on_commit_callbacks
):
    check = upload(SCAN, "letter.pdf")
    if how == "erased":
        erase(check.pages.articles().get())
    else:
        with django_capture_on_commit_callbacks(execute=True):
            api_of(journalist).delete(f"/api/checks/{check.pk}")
    remove_spare()
    assert not [*snapshots.stored_digests(), *verify_trail().faults]
