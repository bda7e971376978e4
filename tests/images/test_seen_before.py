import io

import pytest
from django.core.management import call_command
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFont

from tests.images.invented import camera_data, passed_on, photo, saved, screenshot
from verification.checks.edit.additions import add_file
from verification.checks.intake.submissions import Submission, submit
from verification.engine.images.decoding import decode
from verification.engine.images.files import fingerprint
from verification.engine.images.likeness import are_one, nearest
from verification.engine.retrieval.results import Query
from verification.library.models import Entry, Scan
from verification.library.search import LibraryProvider
from verification.review.copies import find_copies

PHOTO, FORWARDED = saved(photo(), "JPEG", exif=camera_data()), passed_on(photo(), 250)


def match(one, other):
    (hash_, detail), (other_hash, other_detail) = (
        fingerprint(decode(body)[1].convert("L")) for body in (one, other)
    )
    return bool(nearest(hash_, other_hash, 1)) and are_one(detail, other_detail)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_post_matches_its_copies_and_no_other_in_its_layout(theme):
    post = screenshot(theme=theme)
    assert match(saved(post), passed_on(post, 500, 30))
    assert not match(saved(post), saved(screenshot("The Verrow ferry costs double.", theme)))


@given(st.lists(st.integers(0, 255), min_size=1, max_size=30))
def test_the_nearest_hashes_come_first(bits):
    hashes = {f"{2**count - 1:064x}": count for count in bits}
    expected = sorted((h for h in hashes if hashes[h] <= 40), key=hashes.get)[:5]
    assert nearest("0" * 64, "".join(hashes), 5) == expected


def test_only_earlier_checks_that_the_reader_may_see_are_named(upload, shown, colleague, editor):
    theirs, mine = upload(PHOTO, user=colleague), upload(PHOTO)
    upload(saved(photo(1), "JPEG"))
    latest = upload(FORWARDED)

    def seen(check, *reader):
        return [one["check"] for one in shown(check, *reader)["image"]["seen_before"]]

    assert seen(latest) == [str(mine.pk)]
    assert seen(latest, editor) == [str(theirs.pk), str(mine.pk)]
    assert seen(mine) == []


def test_posts_in_small_writing_on_a_large_screen_are_told_apart_by_their_words(upload, shown):
    def desktop(text):
        picture = Image.new("L", (2560, 1440), 250)
        draw = ImageDraw.Draw(picture)
        draw.rectangle((0, 0, 2560, 150), 30)
        draw.text((900, 400), text, 20, ImageFont.load_default(16))
        return picture

    post = desktop("The Osmere lighthouse was dark for three nights in March.")
    other = desktop("The harbour board paid nobody to repaint the ferry in June.")
    assert match(saved(post), saved(other))
    first = upload(saved(post))
    assert shown(upload(saved(other)))["image"]["seen_before"] == []
    (seen,) = shown(upload(passed_on(post, 2000, 70)))["image"]["seen_before"]
    assert seen["check"] == str(first.pk)


def test_confidential_evidence_gives_itself_away_to_nobody(upload, shown, colleague, editor, work):
    theirs = submit(Submission("The Verrow bridge is closed."), colleague)
    work()
    add_file(colleague, theirs.pk, theirs.claims.get().pk, "leak.jpg", "image/jpeg", PHOTO)
    work()
    theirs.state = "signed_off"
    theirs.save(update_fields=["state"])
    mine = upload(FORWARDED)
    assert not shown(mine)["image"]["seen_before"]
    assert shown(mine, editor)["image"]["seen_before"] == [{"check": str(theirs.pk), "entry": None}]


def test_imported_images_are_known_again_and_erased_with_their_copies(
    upload, shown, erase, browser, tmp_path
):
    (tmp_path / "flood.jpg").write_bytes(PHOTO)
    (tmp_path / "post.png").write_bytes(saved(screenshot()))
    call_command("library", "add", tmp_path, stdout=io.StringIO(), stderr=io.StringIO())
    flood = Entry.objects.get(title="flood")
    (hit,) = LibraryProvider().search(Query("Verrow bridge closed", "en")).hits
    assert (hit.article.from_pixels, hit.article.is_image) == (True, True)
    assert b"Exif" not in browser.get(f"/library/{flood.pk}/image.jpg").content

    same = find_copies(upload(PHOTO).pages.articles().get())
    assert [copy.is_near for copy in same if copy.holder == flood] == [False]

    check = upload(FORWARDED)
    assert {"check": None, "entry": flood.pk} in shown(check)["image"]["seen_before"]
    row = check.pages.articles().get()
    erase(row, also=[copy.key for copy in find_copies(row) if copy.is_near])
    assert [scan.entry.title for scan in Scan.objects.all()] == ["post"]
