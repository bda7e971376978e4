from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.html import strip_tags

from tests.checks import stand_ins
from tests.checks.test_articles import DRAFT, PROSE
from tests.checks.test_erasure import WEATHER, everything_stored
from tests.review.conftest import SUMMARY, sign, write
from verification.accounts.models import Desk
from verification.audit import snapshots
from verification.audit.integrity import verify_trail
from verification.audit.models import TrailEntry
from verification.checks import worker
from verification.checks.edit import additions
from verification.checks.edit.claims import edit_claims
from verification.checks.edit.deletion import delete_check
from verification.checks.models import Check, StoredPage
from verification.checks.run.replay import replay
from verification.engine.retrieval.results import Hit
from verification.review.sign_offs import start_correction
from verification.review.steps import leave_comment

NOTE = f"{stand_ins.CONFIRMATION} Ask Ostrander."


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    """`committed(step)` takes the step, and then finds the trail whole."""

    def committed(step):
        with django_capture_on_commit_callbacks(execute=True):
            outcome = step()
        assert verify_trail().faults == []
        return outcome

    return committed


def test_a_deleted_check_leaves_only_the_fact(checked, journalist, api_of, work, committed):
    check = checked(DRAFT)
    edit_claims(journalist, check.pk, [stand_ins.CLAIM], "en", ["searxng"])
    work()
    additions.add_note(journalist, check.pk, check.claims.get().pk, "A call", NOTE)
    work()
    write(journalist, check, summary="Ostrander told us.")
    leave_comment(journalist, check, "Do not name Ostrander.")
    api, url = api_of(journalist), f"/api/checks/{check.pk}"
    assert committed(lambda: api.delete(url)).status_code == 204

    assert api.get(url).status_code == api.delete(url).status_code == 404
    assert [
        w for w in ("ostrander", "verrow", "mayor", "courier") if w in everything_stored()
    ] == []
    assert list(snapshots.stored_digests()) == []
    assert TrailEntry.objects.get(action="check.deleted", check_id=check.pk).actor == journalist


def test_pages_that_another_check_holds_stay_and_others_can_return(checked, browser, committed):
    first, second = checked(), checked()
    committed(lambda: browser.post(f"{first.get_absolute_url()}delete/"))
    assert stand_ins.DENIAL in strip_tags(browser.get(second.get_absolute_url()).text)
    committed(lambda: browser.post(f"{second.get_absolute_url()}delete/"))
    assert stand_ins.DENIAL in strip_tags(browser.get(committed(checked).get_absolute_url()).text)


def test_a_signed_off_check_stays_and_its_correction_can_go(
    checked, journalist, editor, colleague, api_of, committed
):
    check = checked()
    assert api_of(colleague).delete(f"/api/checks/{check.pk}").status_code == 404
    write(journalist, check, summary=SUMMARY)
    draft = start_correction(journalist, sign(editor, check), "A slip.")
    assert api_of(editor).delete(f"/api/checks/{check.pk}").status_code == 409
    committed(lambda: api_of(editor).delete(f"/api/checks/{draft.pk}"))
    assert Check.objects.get() == check
    assert replay(check).differences == []


def test_a_draft_deleted_while_it_is_read_leaves_no_snapshot(checked, journalist, monkeypatch):
    def deleted_meanwhile(*arguments):
        delete_check(journalist, Check.objects.get().pk)
        return "", []

    monkeypatch.setattr("verification.checks.run.articles._of_text", deleted_meanwhile)
    with pytest.raises(Check.DoesNotExist):
        checked(DRAFT)
    worker.sweep()
    assert "mayor" not in everything_stored()


def test_snapshots_wait_while_a_check_runs(checked, journalist, committed):
    gone, running = checked(), checked("Another claim.", providers=["library"])
    Check.objects.filter(pk=running.pk).update(status="running", due_at=timezone.now())
    committed(lambda: delete_check(journalist, gone.pk))
    assert "buses cross" in everything_stored()
    Check.objects.update(status="done")
    committed(worker.sweep)
    assert "buses cross" not in everything_stored()


@pytest.mark.parametrize("kind", ["note", "file"])
def test_a_wrong_note_or_upload_goes_from_every_wording(
    checked, journalist, work, browser, committed, kind
):
    check = checked()
    where = journalist, check.pk, check.claims.get().pk
    if kind == "note":
        additions.add_note(*where, "Ostrander", NOTE)
    else:
        additions.add_file(*where, "Ostrander.txt", "text/plain", f"{NOTE}\n{PROSE}".encode())
    work()
    edit_claims(journalist, check.pk, ["The Verrow bridge is shut."], "en", check.providers)
    work()
    assert check.claims.get().verdict == "conflicting"
    url = f"{check.get_absolute_url()}pages/{check.pages.current().get(added=kind).pk}/delete/"
    assert url in browser.get(check.get_absolute_url()).text
    committed(lambda: browser.post(url))
    assert "ostrander" not in everything_stored()
    assert browser.get(check.get_absolute_url()).status_code == 200
    work()
    assert (check.claims.get().verdict, replay(check).differences) == ("refuted", [])
    edit_claims(journalist, check.pk, [stand_ins.CLAIM], "en", check.providers)
    work()
    assert check.claims.get().verdict == "refuted"


def test_raw_copies_go_only_once_chosen_and_only_those_not_relied_on(
    checked, provider, web, journalist, editor, committed
):
    def check_of(place):
        urls = [
            web.add(place, PROSE, PROSE[4:]),
            web.add(f"{place}: false", f"{stand_ins.DENIAL} {WEATHER}"),
        ]
        provider.hits = tuple(Hit(url, place) for url in urls)
        return checked()

    def raw_copies(check):
        return [bool(snapshots.load(page.raw_snapshot)) for page in check.pages.all()]

    Desk.objects.update_or_create(defaults={"keeps_every_raw_copy": True})
    old, signed = check_of("Old"), check_of("Signed")
    write(journalist, signed, summary=SUMMARY)
    sign(editor, signed)
    long_ago = timezone.now() - timedelta(days=31)
    Check.objects.update(created_at=long_ago)
    StoredPage.objects.update(fetched_at=long_ago)
    recent, unneeded = check_of("Recent"), old.pages.first().raw_snapshot
    worker.sweep()
    assert raw_copies(old) == [True, True]

    Desk.objects.update_or_create(defaults={"raw_copy_days": 30})
    committed(lambda: [worker.sweep() for _ in range(3)])
    assert list(map(raw_copies, (old, signed, recent))) == [
        [False, True],
        [True, True],
        [True, True],
    ]
    assert (snapshots.load(unneeded), replay(old).differences) == (None, [])
    assert TrailEntry.objects.get(action="pages.thinned").check_id == old.pk
