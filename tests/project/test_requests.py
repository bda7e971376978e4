"""What holds for every request: health, headers, logs and outages."""

import errno
import json
import logging
from datetime import timedelta
from types import SimpleNamespace

from django.db.models import F

from factcheck.logs import JsonFormatter
from factcheck.models import Worker
from verification.accounts.first_run import first_run_code, first_run_path

CLAIM = "The mayor of Veltria took a bribe"


def test_health_follows_the_workers(db, client):
    assert client.get("/healthz").status_code == 503
    Worker.objects.report_ready()
    assert client.get("/healthz", headers={"Host": "a-load-balancer"}).status_code == 200
    Worker.objects.update(seen_at=F("seen_at") - timedelta(minutes=1))
    assert client.get("/healthz").status_code == 503


def test_health_fails_on_a_full_disk(db, client, monkeypatch):
    Worker.objects.report_ready()
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=100_000))
    response = client.get("/healthz")
    assert (response.status_code, response.json()["status"]) == (503, "the disk is full")


def test_the_policy_allows_nothing_inline_or_from_elsewhere(db, client):
    policy = client.get("/accounts/login/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert not any(loose in policy for loose in ("unsafe", "*", "http"))


def test_logs_hold_neither_paths_nor_what_exceptions_and_libraries_say(
    db, client, caplog, monkeypatch
):
    def fail():
        raise ValueError(CLAIM)

    monkeypatch.setattr("verification.accounts.views.desk.needs_first_admin", fail)
    client.raise_request_exception = False
    client.get(first_run_path(), {"input": CLAIM})
    logging.getLogger("trafilatura.core").error(f"cannot parse {CLAIM}")
    logging.getLogger("celery.app.trace").error("Task raised %(exc)s", {"exc": CLAIM})

    lines = [JsonFormatter().format(record) for record in caplog.records]
    failure, request, *others = map(json.loads, lines)
    assert (failure["error"], failure["stack"][-1].split()[-1]) == ("ValueError", "fail")
    assert (request["view"], request["status"], len(others)) == ("accounts:first_run", 500, 2)
    assert not any("Veltria" in line or first_run_code() in line for line in lines)


def test_a_full_disk_is_explained_and_nothing_is_half_saved(journalist, client_of, monkeypatch):
    def full(*arguments, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("verification.accounts.changes.record", full)
    client = client_of(journalist)
    client.raise_request_exception = False
    response = client.post(f"/accounts/users/{journalist.pk}/tokens/", {"name": "x"})
    assert (response.status_code, "disk is full" in response.text) == (503, True)
    assert not journalist.tokens.exists()


def test_an_oversized_call_is_refused_in_json(journalist, api_of):
    response = api_of(journalist).post(
        "/api/checks", {"input": "x" * 3_000_000}, "application/json"
    )
    assert (response.status_code, "2.5 MB" in response.json()["detail"]) == (413, True)
