import zlib

import pytest
from django.apps import apps
from django.core.files.storage import default_storage

from tests.checks import scripted
from tests.checks.test_articles import DRAFT, PROSE
from verification.audit import snapshots
from verification.audit.integrity import verify_trail
from verification.checks.edit import additions
from verification.checks.run.replay import replay


def everything_stored():
    def unpacked(value):
        is_packed = isinstance(value, bytes | memoryview) and value
        return zlib.decompress(value).decode() if is_packed else str(value)

    models = [
        *apps.get_app_config("checks").get_models(),
        *apps.get_app_config("audit").get_models(),
    ]
    values = (value for m in models for row in m._base_manager.values_list() for value in row)
    files = (snapshots.load(digest).decode() for digest in snapshots.stored_digests())
    return " ".join([*map(unpacked, values), *files]).lower()


@pytest.fixture
def erase(admin, client_of, django_capture_on_commit_callbacks):
    def erase(page):
        url = f"{page.in_check.get_absolute_url()}pages/{page.pk}/erase/"
        with django_capture_on_commit_callbacks(execute=True):
            assert "erased" in client_of(admin).post(url, {"reason": "Order"}, follow=True).text
        assert not verify_trail().faults

    return erase


def test_a_page_is_erased_from_every_check_and_stays_erased(browser, checked, erase):
    first, second = checked(), checked()
    assert "buses cross" in everything_stored()
    erase(first.pages.get(search_rank=2))
    checked()
    for words in ("buses cross", "it is false", "report by courier"):
        assert words not in everything_stored()
    assert "An admin has erased this text." in browser.get(second.get_absolute_url()).text


def test_a_note_is_erased(checked, erase, journalist, work):
    check = checked()
    additions.add_note(journalist, check.pk, check.claims.get().pk, "Engineer", "I confirm it.")
    work()
    erase(check.pages.get(added="note"))
    assert "confirm it" not in everything_stored()
    assert "engineer" not in everything_stored()


def test_a_pasted_article_is_erased_with_its_claims(browser, checked, erase):
    check = checked(DRAFT, providers=["library"])
    erase(check.pages.articles().get())
    assert not any(line.lower() in everything_stored() for line in DRAFT.splitlines())
    assert browser.get(check.get_absolute_url()).status_code == 200


def test_only_an_admin_erases(checked, client_of, editor):
    check = checked()
    url = f"{check.get_absolute_url()}pages/{check.pages.first().pk}/erase/"
    assert client_of(editor).post(url, {"reason": "Order"}).status_code == 403


def test_replay_is_offline_and_shows_a_difference(checked, provider):
    check = checked()
    assert (replay(check).differences, provider.asked) == ([], [scripted.CLAIM])
    default_storage.delete(snapshots.file_name(check.pages.get(search_rank=2).text_snapshot))
    differences = " ".join(replay(check).differences)
    assert "snapshot of page 2 is missing" in differences
    assert "the verdict was refuted and is now insufficient" in differences


def test_a_page_served_again_with_other_bytes_is_not_kept(checked, erase, web):
    url = web.add("Report", PROSE, PROSE[4:])
    erase(checked(url).pages.articles().get())
    web._bodies[url] += "<!-- served at noon -->"
    assert checked(url).error == "erased"
    assert "harbour office" not in everything_stored()
