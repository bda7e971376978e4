import pytest

from tests.conftest import PASSWORD
from verification.accounts.first_run import first_run_path
from verification.accounts.models import Desk, Role, User
from verification.audit.models import TrailEntry

FORM = {
    "username": "Nadia",
    "password1": PASSWORD,
    "password2": PASSWORD,
    "languages": ["ar", "en"],
    "contact": "desk@example.org",
}


def test_the_link_creates_one_admin_and_is_then_dead(db, client):
    assert client.post(first_run_path(), FORM).url == "/accounts/welcome/"
    assert b"--host 0.0.0.0" in client.get("/accounts/welcome/", HTTP_HOST="localhost").content
    assert Desk.current().languages == ["ar", "en"]
    assert [entry.action for entry in TrailEntry.objects.all()] == ["user.added", "desk.changed"]

    client.logout()
    assert client.post(first_run_path(), FORM | {"username": "mallory"}).url == "/accounts/login/"
    assert [(user.username, user.role) for user in User.objects.all()] == [("nadia", "admin")]


def test_a_guessed_link_leads_nowhere(db, client):
    assert client.post("/accounts/first-run/é/", FORM).status_code == 404
    assert first_run_path().encode() not in client.get("/", follow=True).content


def test_an_admin_with_only_a_token_does_not_use_up_the_link(db, client):
    User.objects.create_user("script", role=Role.ADMIN)
    assert client.get(first_run_path()).status_code == 200


@pytest.mark.parametrize("fault", [{"password2": "x"}, {"contact": "call me"}, {"languages": []}])
def test_a_refused_form_keeps_what_was_typed(db, client, fault):
    assert b'value="Nadia"' in client.post(first_run_path(), FORM | fault).content
    assert not User.objects.exists()


@pytest.mark.parametrize(("asked", "tag"), [("ur", 'lang="ur" dir="rtl"'), ("el-GR", 'lang="el"')])
def test_the_front_door_is_in_the_browsers_language(db, client, asked, tag):
    response = client.get("/", follow=True, headers={"Accept-Language": asked})
    assert f"<html {tag}" in response.text
