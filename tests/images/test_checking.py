"""An image or a document as a check's input, and as evidence."""

import io
import json
import zipfile

from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse

from tests.checks.stand_ins import CLAIM
from tests.images.invented import LATITUDE, SAVED, camera_data, photo, saved, scan, screenshot
from tests.review.conftest import SUMMARY, sign, write
from verification.audit import snapshots
from verification.audit.integrity import verify_trail
from verification.checks.display.results import load_result
from verification.checks.intake.submissions import Submission, submit
from verification.checks.models import Check, StoredPage
from verification.checks.run.replay import replay
from verification.checks.store.spare_snapshots import remove_spare
from verification.library import entries
from verification.library.models import Entry

POST = saved(screenshot(theme="dark"), "JPEG", exif=camera_data(), quality=90)
PHOTO = saved(photo(), "JPEG")


def test_a_screenshots_claim_waits_for_confirmation(upload, shown, post, provider, browser):
    check = upload(POST)
    result = shown(check)
    assert "@harbour_watch" in result["article"]["text"]
    assert [claim["text"] for claim in result["claims"]] == [CLAIM]
    assert (result["language"], result["needs_confirmation"]) == ("en", True)
    assert not provider.asked
    assert LATITUDE not in json.dumps(result)
    page = browser.get(check.get_absolute_url()).text
    assert all(part in page for part in (LATITUDE, "Verrow Pocket 3", "tineye.com", "<textarea"))

    post(check, "claims")
    assert shown(check)["claims"][0]["verdict"]["label"] == "refuted"
    assert not replay(Check.objects.get()).differences


def test_a_linked_image_waits_too_and_is_searched_by_its_address(web, journalist, work, shown):
    check = submit(Submission(web.add_file("shot", POST)), journalist)
    work()
    result = shown(check)
    assert ([c["text"] for c in result["claims"]], result["needs_confirmation"]) == ([CLAIM], True)
    assert all("%2Ffiles%2Fshot" in search["url"] for search in result["image"]["reverse_search"])


def test_a_doubtful_figure_holds_a_claim_up_until_the_text_is_corrected(upload, shown, post):
    check = upload((SAVED / "ur.webp").read_bytes())
    before = shown(check)
    assert before["image"]["doubtful_figures"] == ["۱۸"]
    assert before["claims"][0]["verdict"]["label"] == "not_checkable"

    text = before["article"]["text"].replace("[۱۸?]", "۱۹")
    post(check, f"pages/{before['image']['page']}/text", text=text)
    (claim,) = shown(check)["claims"]
    assert "۱۹" in claim["text"]
    assert claim["verdict"]["label"] != "not_checkable"


def test_a_correction_leaves_confirmed_claims_and_loses_no_typing(upload, shown, post, browser):
    check = upload(POST)
    post(check, "claims")
    row = check.pages.articles().get()
    url = f"/checks/{check.pk}/pages/{row.pk}/text/"
    assert browser.post(url, {"text": "A pier fell.", "seen": row.text_snapshot}).status_code == 302
    late = browser.post(url, {"text": "Typed too late.", "seen": row.text_snapshot})
    assert (late.status_code, "Typed too late." in late.text) == (409, True)
    result = shown(check)
    assert (result["article"]["text"], result["claims"][0]["text"]) == ("A pier fell.", CLAIM)
    assert "corrected the text that was read" in browser.get(f"/trail/checks/{check.pk}/").text


def test_a_reply_is_a_claim_of_its_own_only_if_it_states_something(upload, shown, post):
    check, reply = upload(POST), "The council spent 3 million euros on a fountain in 2021."
    text = f"{CLAIM}\nMira @mira · 2h\nWow, I just love this so much!\nTom @tom · 1h\n{reply}"
    post(check, f"pages/{shown(check)['image']['page']}/text", text=text)
    assert [claim["text"] for claim in shown(check)["claims"]] == [CLAIM, reply]


def test_a_photos_caption_is_searched_and_gets_no_verdict(upload, shown, post, provider):
    check = upload(PHOTO, input="This photo shows the Verrow bridge closed by a flood.")
    post(check, "claims")
    result = shown(check)
    assert result["image"]["status"] == "no_writing"
    assert result["claims"][0]["verdict"]["label"] == "not_checkable"
    assert any("Verrow bridge" in query for query in provider.asked)


def test_an_earlier_debunk_of_a_photos_caption_is_shown(upload, post, browser, monkeypatch):
    caption = "This photo shows the Verrow bridge closed by a flood."
    entries.store([entries.new_fact_check(caption, "en", publisher="Osmere Verifies")])
    monkeypatch.setattr(  # the matching model needs the real encoders
        "verification.library.shortlists.strong_matches",
        lambda text, *_: list(Entry.objects.filter(text=text)),
    )
    check = upload(PHOTO, input=caption)
    post(check, "claims")
    assert "Osmere Verifies" in browser.get(check.get_absolute_url()).text


def test_a_document_is_a_confidential_draft(upload, shown):
    check = upload(f"Bridge news\n{CLAIM}".encode(), "draft.txt")
    result = shown(check)
    assert CLAIM in result["article"]["text"]
    assert (result["needs_confirmation"], result["image"], check.is_pasted) == (True, None, True)


def test_a_scanned_draft_says_that_it_was_read_from_pixels(upload, browser):
    assert "pixels of a scan" in browser.get(upload(scan(CLAIM)).get_absolute_url()).text


def test_bad_files_are_refused_with_their_cause(upload, shown, api_of, journalist):
    assert "damaged" in shown(upload(POST[:900]))["error"]
    for body, fields, cause in [
        (b"GIF89a" + bytes(20), {}, "PNG, JPEG"),
        (b"", {}, "empty"),
        (b"A draft.", {"input": CLAIM}, "not both"),
    ]:
        file = SimpleUploadedFile("file", body)
        reply = api_of(journalist).post("/api/checks", {"file": file, **fields})
        assert (reply.status_code, cause in reply.json()["detail"]) == (422, True)


def test_the_command_reads_an_upload(db, tmp_path, monkeypatch):
    monkeypatch.setattr("verification.checks.management.commands.verify.close_reader", lambda: None)
    (tmp_path / "shot.jpg").write_bytes(POST)
    out = io.StringIO()
    call_command("verify", "--json", "--upload", tmp_path / "shot.jpg", stdout=out)
    result = json.loads(out.getvalue())
    assert (result["claims"][0]["text"], result["image"]["seen_before"]) == (CLAIM, [])


def test_a_scan_as_evidence_is_marked_and_its_doubtful_figures_decide_nothing(
    journalist, api_of, browser, post
):
    paid = "The harbour board paid {} euros for the new buoy.".format
    check = submit(Submission(paid("4,700"), providers=["library"]), journalist)
    post(check, "claims")
    file = SimpleUploadedFile("letter.pdf", scan(paid("9,200")))
    url = f"/api/checks/{check.pk}/claims/{check.claims.get().pk}/files"
    assert api_of(journalist).post(url, {"file": file}).status_code == 202
    post(check, "claims")
    assert "Read from pixels" in browser.get(check.get_absolute_url()).text

    def verdict_with(figure):
        post(check, f"pages/{check.pages.get(added='file').pk}/text", text=paid(figure))
        return load_result(Check.objects.get()).claims[0].verdict

    assert verdict_with("4,700").label == "supported"
    assert verdict_with("[4,700?]").p_true == verdict_with("[9,200?]").p_true


def exports(browser, check):
    url = reverse("review:export", args=[check.pk, "bundle"])
    with zipfile.ZipFile(io.BytesIO(browser.get(url).getvalue())) as bundle:
        return {name: bundle.read(name) for name in bundle.namelist()}


def test_the_exhibit_leaves_the_desk_without_its_metadata(
    upload, post, browser, journalist, editor, colleague, client_of
):
    check = upload(POST)
    row, outsider = check.pages.articles().get(), client_of(colleague)
    url = f"/checks/{check.pk}/pages/{row.pk}/image.jpg"
    assert outsider.get(url).status_code == 404
    post(check, "claims", claims=["The Verrow bridge is closed today."])
    write(journalist, check, summary=SUMMARY)
    sign(editor, check, reason="The evidence is clear.")

    copy, page = outsider.get(url).content, outsider.get(check.get_absolute_url()).text
    assert (copy[:2], b"Exif" in copy) == (b"\xff\xd8", False)
    assert ("Verrow Pocket 3" in page, LATITUDE in page) == (True, False)
    files = exports(browser, check)
    assert files[f"images/{row.image_snapshot}.jpg"] == copy
    assert b"data:image/jpeg" in files["report.html"]
    assert not [name for name, body in files.items() if b"Exif" in body or b"12.51" in body]


def test_a_confidential_image_is_in_no_export(upload, post, browser):
    check = upload(POST)
    post(check, "image", confidential=True)
    row = check.pages.articles().get()
    secrets = [b"harbour_watch", b"image/jpeg", row.raw_snapshot.encode()]
    assert not [s for body in exports(browser, check).values() for s in secrets if s in body]


def test_deleting_removes_every_file_that_no_other_check_needs(
    upload, api_of, journalist, django_capture_on_commit_callbacks
):
    for count, check in zip([3, 0], [upload(POST), upload(POST)], strict=True):
        with django_capture_on_commit_callbacks(execute=True):
            api_of(journalist).delete(f"/api/checks/{check.pk}")
        remove_spare()
        assert len([*snapshots.stored_digests()]) == count
    assert not verify_trail().faults


def test_an_erased_image_leaves_nothing_and_stays_out(upload, erase, shown, browser):
    check = upload(POST)
    row = check.pages.articles().get()
    erase(row)
    assert not [*snapshots.stored_digests()]
    assert not StoredPage.objects.exclude(image_hash="", packed_traits=b"").exists()
    assert browser.get(f"/checks/{check.pk}/pages/{row.pk}/image.jpg").status_code == 404
    assert browser.get(check.get_absolute_url()).status_code == 200
    assert "erased" in shown(upload(POST))["error"]
