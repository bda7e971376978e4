import io

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from tests.conftest import PASSWORD
from verification.accounts.models import Token, User
from verification.accounts.tokens import BearerToken
from verification.audit.models import Payload, TrailEntry


def user_command(*arguments):
    output = io.StringIO()
    call_command("user", *arguments, stdout=output)
    return output.getvalue()


def test_a_password_link_works_once(admin, client_of):
    new = {"username": "Ελένη", "role": "editor"}
    added = client_of(admin).post("/accounts/users/", new, follow=True)
    link, client = added.context["secret"], Client()
    client.post(client.get(link).url, {"new_password1": PASSWORD, "new_password2": PASSWORD})
    assert client.get("/accounts/profile/").context["person"].username == "ελένη"
    assert "has been used" in Client().get(link).text
    assert [entry.action for entry in TrailEntry.objects.all()] == [
        "user.added",
        "password.changed",
    ]


def new_link(client, person):
    made = client.post(f"/accounts/users/{person.pk}/password-link/", follow=True)
    return made.context.get("secret")


def works(link):
    return Client().get(link).status_code == 302


def test_a_second_password_link_ends_the_first(admin, journalist, client_of):
    first, second = (new_link(client_of(admin), journalist) for _ in range(2))
    assert (works(first), works(second)) == (False, True)


def test_a_deactivated_user_gets_no_link_and_loses_the_last(admin, journalist, client_of):
    client, page = client_of(admin), f"/accounts/users/{journalist.pk}/"
    link = new_link(client, journalist)
    client.post(page, {"role": "journalist"})
    assert "password-link" not in client.get(page).text
    assert new_link(client, journalist) is None
    assert not works(link)
    client.post(page, {"role": "journalist", "is_active": "on"})
    assert not works(link)


def test_the_new_token_page_reloads_and_changes_language(journalist, colleague, client_of):
    client = client_of(journalist)
    page = client.post(f"/accounts/users/{journalist.pk}/tokens/", {"name": "cron"}, follow=True)
    path, token = page.request["PATH_INFO"], page.context["secret"]
    assert token in client.get(path).text
    assert token in client.post("/language/", {"language": "es", "next": path}, follow=True).text
    assert Token.objects.count() == 1

    stranger = client_of(colleague)
    stranger.cookies["new_secret"] = client.cookies["new_secret"].value
    assert token not in stranger.get(path, follow=True).text
    client.post(path)
    assert token not in client.get(path, follow=True).text


def test_a_name_is_taken_in_any_case(admin, client_of):
    refused = client_of(admin).post("/accounts/users/", {"username": "ADMIN", "role": "editor"})
    assert "username" in refused.context["form"].errors


@pytest.mark.parametrize("change", [{"role": "editor", "is_active": "on"}, {"role": "admin"}])
def test_the_only_admin_stays(admin, client_of, change):
    assert "only admin" in client_of(admin).post(f"/accounts/users/{admin.pk}/", change).text
    assert User.objects.admins_who_sign_in().count() == 1


def test_a_change_of_role_is_in_the_trail(admin, journalist, client_of):
    change = {"role": "editor", "is_active": "on"}
    client_of(admin).post(f"/accounts/users/{journalist.pk}/", change)
    entry = TrailEntry.objects.get()
    assert (entry.actor, entry.facts["username"], entry.facts["role"]) == (
        admin,
        "journalist",
        "editor",
    )


def test_the_command_prints_only_a_token_and_keeps_no_copy(db, rf):
    [token] = user_command("add", "Script", "--role", "editor", "--token").splitlines()
    assert BearerToken().authenticate(rf.get("/"), token).is_editor
    stored = [*Token.objects.values(), *TrailEntry.objects.values(), *Payload.objects.values()]
    assert token not in str(stored)
    assert user_command("add", "script", "--role", "editor", "--token").strip() != token


def test_the_command_does_not_change_a_role_in_passing(journalist):
    with pytest.raises(CommandError, match="exists, as journalist"):
        user_command("add", "journalist", "--role", "admin", "--token")


def test_the_command_reads_a_password_and_refuses_a_weak_one(db, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(f"password\n{PASSWORD}\nanother phrase\n"))
    with pytest.raises(CommandError, match="too common"):
        user_command("add", "omar")
    user_command("add", "omar")
    assert User.objects.get().check_password(PASSWORD)
    user_command("password", "Omar")
    assert User.objects.get().check_password("another phrase")
