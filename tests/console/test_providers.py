import io
from contextlib import closing

import pytest
from django.core.management import CommandError
from django.urls import reverse

from tests.invented_web import InventedWeb
from verification.accounts.models import Desk
from verification.audit.models import Payload, TrailEntry

KEY = "an-invented-key"


@pytest.fixture(autouse=True)
def chosen_by_the_admin(settings):
    settings.PROVIDERS = []


def save(client, **data):
    return client.post(reverse("console:providers"), data, follow=True)


def test_a_key_is_kept_but_never_shown_or_recorded(signed_in):
    saved = save(signed_in, providers=["google_factcheck"], google_key=KEY)
    refused = save(signed_in, providers=["searxng"], google_key=KEY)
    assert refused.status_code == 400
    trail = [row.text for table in (TrailEntry, Payload) for row in table.objects.all()]
    assert KEY not in "".join([saved.text, refused.text, *trail])
    assert "google_key" in TrailEntry.objects.get(action="providers.changed").facts["changed"]

    save(signed_in, providers=["library"])
    assert Desk.current().google_key == KEY
    save(signed_in, providers=["library"], forget_key="on")
    assert Desk.current().google_key == ""


def test_the_password_in_an_address_is_kept_but_never_shown(signed_in, settings):
    address, shown = "http://desk:s3@cret@searxng:8080/", "http://desk:***@searxng:8080/"
    page = save(signed_in, providers=["searxng"], searxng_url=address).text
    assert (shown in page, "cret" in page) == (True, False)
    save(signed_in, providers=["searxng"], searxng_url=f"{shown}search")
    moved = save(signed_in, providers=["searxng"], searxng_url=shown.replace("searxng", "other"))
    assert "type the password again" in moved.text
    assert Desk.current().searxng_url == f"{address}search"
    settings.SEARXNG_URL = address
    assert "cret" not in signed_in.get(reverse("console:providers")).text


def test_what_the_environment_sets_cannot_be_changed_or_got_round(signed_in, command, settings):
    settings.PROVIDERS = ["library"]
    save(signed_in, providers=["searxng"])
    assert Desk.current().provider_names == ["library"]
    assert signed_in.post(reverse("console:provider_test", args=["searxng"])).status_code == 404
    with pytest.raises(CommandError, match="FACTCHECK_PROVIDERS"):
        command("providers", "--use", "searxng")


def test_a_provider_is_tested_as_it_is_set_up(signed_in, command):
    test = reverse("console:provider_test", args=["searxng"])
    with closing(InventedWeb()) as web:
        command("providers", "--use", "library", "searxng", "--searxng-url", web.searxng_url)
        assert "Found nothing" in signed_in.post(test).text
        assert web.queries == ["moon landing"]
    with pytest.raises(CommandError, match="did not work: searxng"):
        command("providers", "--test")


def test_a_test_tries_the_address_on_screen_and_saves_nothing(signed_in):
    test = reverse("console:provider_test", args=["searxng"])
    with closing(InventedWeb()) as saved, closing(InventedWeb()) as typed:
        save(signed_in, providers=["searxng"], searxng_url=saved.searxng_url)
        assert "not saved yet" in signed_in.post(test, {"searxng_url": typed.searxng_url}).text
        assert "starts with http" in signed_in.post(test, {"searxng_url": "searx"}).text
        assert (saved.queries, typed.queries) == ([], ["moon landing"])
    assert Desk.current().searxng_url == saved.searxng_url


def test_the_command_takes_a_key_from_its_input(command, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{KEY}\n"))
    assert KEY not in command("providers", "--google-key")
    assert Desk.current().google_key == KEY
