"""Submit many checks to two workers, kill one, and see that every check finishes exactly once.

    python -m benchmarks.load [--checks 200] [--clients 20]

With FACTCHECK_TEST_DATABASE_URL it runs on that PostgreSQL and a Redis of its own, and each worker
has its own data folder, as it would on another machine. Otherwise it runs on SQLite.
"""

import argparse
import json
import os
import secrets
import signal
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from statistics import median

from tests.installation import POSTGRESQL_URL, Installation, wait_for
from tests.invented_web import InventedWeb

PAGES = 5
TOKENS = """
from verification.accounts.models import User
from verification.accounts.tokens import issue_token
for number in range({clients}):
    print(issue_token(User.objects.create_user(f"client{{number}}"), "load"))
"""


def publish_pages(web):
    for page in range(PAGES):
        web.add(
            f"Orrin Valley harvest report, part {page + 1}",
            f"Farms in the Orrin Valley harvested {100 + page} tonnes of barley last year.",
            f"The figure comes from survey number {page} of the growers' association, an invented "
            "body that counts what its members deliver to the three mills along the river.",
        )


def run_client(desk, token, numbers, finished):
    """Submit the checks at once, then follow them. Gives each submission's seconds."""
    ids, seconds = [], []
    for number in numbers:
        claim = f"Farms in the Orrin Valley harvested {100 + number} tonnes of barley last year."
        started = time.monotonic()
        status, text = desk.request("/api/checks", token, {"input": claim})
        assert status == 202, text
        seconds.append(time.monotonic() - started)
        ids.append(json.loads(text)["id"])
    for check_id in ids:

        def outcome(check_id=check_id):
            status = json.loads(desk.request(f"/api/checks/{check_id}", token)[1])["status"]
            return status in ("done", "failed") and status

        finished[check_id] = wait_for(outcome, seconds=1800, pause=2)
    return seconds


def measure(desk, checks, clients):
    desk.run("audit", "verify")
    tokens = desk.shell(TOKENS.format(clients=clients)).split()
    desk.start_gunicorn()
    homes = [desk.folder / name if POSTGRESQL_URL else desk.home for name in ("one", "two")]
    workers = [desk.start("worker", HOME=home) for home in homes]
    wait_for(lambda: desk.is_healthy() and '"workers": 2' in desk.request("/healthz")[1], 600)

    started, finished = time.monotonic(), {}
    with ThreadPoolExecutor(clients) as pool:
        runs = [
            pool.submit(run_client, desk, token, range(client, checks, clients), finished)
            for client, token in enumerate(tokens)
        ]
        wait_for(lambda: len(finished) >= checks // 4 or all(r.done() for r in runs), 1800)
        os.killpg(workers[0].pid, signal.SIGKILL)
        submitting = sorted(seconds for run in runs for seconds in run.result())
    elapsed = time.monotonic() - started

    entries = desk.entries()
    ends = sorted(check_id for check_id, action in entries if action == "check.finished")
    return {
        "stack": "PostgreSQL and Redis" if POSTGRESQL_URL else "SQLite",
        "checks": checks,
        "done": list(finished.values()).count("done"),
        "each finished once": ends == sorted(finished),
        "resumed after the kill": sum(action == "check.resumed" for _, action in entries),
        "trail verifies": desk.run("audit", "verify", check=False).returncode == 0,
        "seconds in all": round(elapsed),
        "median ms to accept a check": round(median(submitting) * 1000),
        "slowest ms to accept a check": round(submitting[-1] * 1000),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--checks", type=int, default=200)
    parser.add_argument("--clients", type=int, default=20)
    options = parser.parse_args()
    settings = {"on_services": bool(POSTGRESQL_URL), "SECRET_KEY": secrets.token_hex(32)}
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(InventedWeb()) as web,
        Installation(folder, web, **settings) as desk,
    ):
        publish_pages(web)
        figures = measure(desk, options.checks, options.clients)
    for name, value in figures.items():
        print(f"{name:<30}{value}")
    whole = figures["each finished once"] and figures["trail verifies"]
    sys.exit(not (whole and figures["done"] == options.checks))


if __name__ == "__main__":
    main()
