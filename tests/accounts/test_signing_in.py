from datetime import timedelta

from axes.models import AccessAttempt
from django.db.models import F
from django.test import Client

from tests.conftest import PASSWORD
from verification.accounts.models import User


def sign_in(name, password=PASSWORD):
    return Client().post("/accounts/login/", {"username": name, "password": password}).status_code


def test_the_case_of_a_name_does_not_matter(journalist):
    assert sign_in(" Journalist ") == 302


def test_failures_lock_one_name_in_all_its_spellings_until_the_cool_off(journalist, colleague):
    for name in ("journalist", "Journalist", "JOURNALIST ", "ｊournalist", "journalisT"):
        sign_in(name, "a wrong guess")
    assert (sign_in("journalist"), sign_in("colleague")) == (429, 302)
    assert not AccessAttempt.objects.filter(post_data__contains="wrong").exists()
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=11))
    assert sign_in("journalist") == 302


def test_deactivating_ends_sessions_and_tokens(journalist, client_of, api_of):
    browser, script = client_of(journalist), api_of(journalist)
    User.objects.update(is_active=False)
    assert browser.get("/accounts/profile/").status_code == 302
    assert script.post("/api/checks").status_code == 401
    assert sign_in("journalist") == 200


def test_a_new_password_signs_out_other_browsers(journalist, client_of):
    here, elsewhere = client_of(journalist), client_of(journalist)
    new = {"old_password": PASSWORD, "new_password1": "tall ship", "new_password2": "tall ship"}
    assert here.post("/accounts/password/", new, follow=True).status_code == 200
    assert here.get("/accounts/profile/").status_code == 200
    assert elsewhere.get("/accounts/profile/").status_code == 302
    assert sign_in("journalist", "tall ship") == 302


def test_a_signed_out_fragment_sends_the_whole_page_to_sign_in(db, client):
    headers = {"HX-Request": "true", "HX-Current-URL": "http://testserver/trail/"}
    response = client.get("/accounts/profile/", headers=headers)
    assert (response.status_code, response["HX-Redirect"]) == (401, "/accounts/login/?next=/trail/")
