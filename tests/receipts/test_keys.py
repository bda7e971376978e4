from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from tests.receipts.test_repeats import TEXT, drawn
from verification.checks.models import Check
from verification.receipts.models import Receipt

pytestmark = pytest.mark.usefixtures("notified")


def send(api, key="monday-1", text=TEXT):
    headers = {"Idempotency-Key": key} if key else {}
    return api.post("/api/checks", {"input": text}, "application/json", headers=headers)


def test_a_repeated_call_gives_the_first_check_for_a_day(api_of, client_of, journalist):
    api, browser = api_of(journalist), client_of(journalist)
    first = send(api)
    Receipt.objects.update(at=timezone.now() - timedelta(hours=23))
    browser.post("/flags/", drawn(browser, text=TEXT))
    second = send(api)
    assert (second.status_code, second.json()["id"]) == (202, first.json()["id"])
    Receipt.objects.update(at=timezone.now() - timedelta(hours=25))
    assert send(api).json()["id"] != first.json()["id"]


def test_another_key_or_user_or_no_key_makes_another_check(api_of, journalist, colleague):
    api = api_of(journalist)
    for client, key in ((api, "a"), (api, "b"), (api_of(colleague), "a"), (api, ""), (api, "")):
        send(client, key)
    assert Check.objects.count() == 5


def test_a_key_serves_one_call_but_a_refusal_leaves_it_free(api_of, journalist):
    api = api_of(journalist)
    assert send(api, text="").status_code == 422
    assert send(api).status_code == 202
    assert "another call" in send(api, text="The mill is shut.").json()["detail"]
    assert send(api, key="k" * 256).status_code == 422
    assert Check.objects.count() == 1


def test_two_calls_at_the_same_instant_act_once(transactional_db, api_of, journalist):
    start = Barrier(2)

    def call(api):
        start.wait()
        try:
            return send(api).json()["id"]
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        ids = set(pool.map(call, [api_of(journalist), api_of(journalist)]))
    assert ids == {str(Check.objects.get().pk)}
