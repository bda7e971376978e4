"""An erased picture stays out at any size, and other pictures still come in."""

import io
import json

from django.core import serializers
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from factcheck.backup_contents import _instance
from factcheck.backups import desk_models
from tests.checks.stand_ins import CLAIM
from tests.images.invented import passed_on, photo, saved, screenshot
from verification.audit import snapshots
from verification.audit.integrity import verify_trail
from verification.audit.models import ErasedPicture
from verification.checks.intake.submissions import Submission, submit
from verification.checks.store.spare_snapshots import remove_spare
from verification.library.models import Entry

PHOTO, FORWARDED = saved(photo(), "JPEG"), passed_on(photo(), 300)


def test_a_resized_copy_is_refused_and_leaves_no_file(upload, erase, shown, post):
    erase(upload(PHOTO).pages.articles().get())
    copy = upload(FORWARDED)
    assert "erased" in shown(copy)["error"]
    post(copy, "retry")
    assert "erased" in shown(copy)["error"]
    remove_spare()
    assert not [*snapshots.stored_digests(), *verify_trail().faults]
    assert shown(upload(saved(photo(seed=1), "JPEG")))["status"] == "done"


def test_it_is_neither_evidence_nor_imported(upload, erase, journalist, api_of, work, tmp_path):
    erase(upload(PHOTO).pages.articles().get())
    check = submit(Submission(CLAIM, providers=["library"]), journalist)
    work()
    url = f"/api/checks/{check.pk}/claims/{check.claims.get().pk}/files"
    api_of(journalist).post(url, {"file": SimpleUploadedFile("again.jpg", FORWARDED)})
    work()
    remove_spare()
    assert check.pages.get().erased
    assert not [*snapshots.stored_digests(), *verify_trail().faults]

    (tmp_path / "again.jpg").write_bytes(FORWARDED)
    (tmp_path / "other.jpg").write_bytes(saved(photo(seed=1), "JPEG"))
    call_command("library", "add", tmp_path, stdout=io.StringIO(), stderr=io.StringIO())
    assert [entry.title for entry in Entry.objects.all()] == ["other"]


def test_it_stays_out_after_a_restore(upload, erase, shown):
    """A backup holds every row in this form."""
    erase(upload(PHOTO).pages.articles().get())
    assert ErasedPicture in desk_models()
    row = json.loads(serializers.serialize("jsonl", ErasedPicture.objects.all()))
    ErasedPicture.objects.all().delete()
    _instance(ErasedPicture, row).save()
    assert "erased" in shown(upload(FORWARDED))["error"]


def test_another_post_in_its_layout_is_accepted(upload, erase, shown):
    erase(upload(saved(screenshot())).pages.articles().get())
    other = screenshot("The Osmere lighthouse was dark for three nights in March.")
    assert shown(upload(saved(other)))["status"] == "done"
