"""Time the lists, queue, search and result pages on a large desk, and count their queries.

    python -m benchmarks.screens [--checks 10000] [--entries 100000] [--keep FOLDER]

Times are those of Django from request to finished page, without a network.
"""

import argparse
import os
import statistics
import tempfile
import time

import django


def open_desk(home):
    """Start Django on a data folder of the benchmark's own."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "factcheck.settings"
    os.environ["FACTCHECK_HOME"] = home
    os.environ["FACTCHECK_ALLOW_NETWORKS"] = "127.0.0.0/8"
    os.environ.pop("FACTCHECK_DATABASE_URL", None)
    django.setup()
    from factcheck.database_setup import prepare

    prepare()


def measure(client, urls):
    """Median CPU time and p95 of the time on the clock, in ms; most queries; bytes."""
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    client.get(urls[0])
    cpu, clock, counts = [], [], []
    for url in urls:
        with CaptureQueriesContext(connection) as queries:
            began = time.process_time(), time.perf_counter()
            response = client.get(url)
            size = len(response.getvalue())
            cpu.append(time.process_time() - began[0])
            clock.append(time.perf_counter() - began[1])
        assert response.status_code == 200, (url, response.status_code)
        counts.append(len(queries))
    p95 = statistics.quantiles(clock, n=20, method="inclusive")[-1]
    return 1000 * statistics.median(cpu), 1000 * p95, max(counts), size


def screens(runs):
    from benchmarks.big_desk import RARE
    from verification.checks.models import Check

    def some(state):
        return Check.objects.filter(state=state).values_list("pk", flat=True)[:runs]

    words = RARE[:runs]
    return [
        ("List", "journalist", ["/checks/"] * runs),
        ("List, last page", "editor", ["/checks/?page=99999"] * runs),
        ("Search, rare word", "journalist", [f"/checks/?q={word}" for word in words]),
        ("Search, common words", "editor", ["/checks/?q=harbour+bridge"] * runs),
        ("Queue", "editor", ["/review/"] * runs),
        ("Queue, last page", "editor", ["/review/?page=99999"] * runs),
        ("Queue, search", "editor", [f"/review/?q={word}" for word in words]),
        ("Result, draft", "editor", [f"/checks/{pk}/" for pk in some("draft")]),
        ("Result, signed off", "journalist", [f"/checks/{pk}/" for pk in some("signed_off")]),
        ("Review screen", "editor", [f"/review/{pk}/" for pk in some("in_review")]),
        ("Trail of a check", "editor", [f"/trail/checks/{pk}/" for pk in some("signed_off")]),
        ("Trail of the newsroom", "journalist", ["/trail/"] * runs),
        ("Library", "journalist", ["/library/"] * runs),
        ("Library, rare word", "journalist", [f"/library/?q={word}" for word in words]),
        ("Library, common words", "journalist", ["/library/?q=harbour+bridge"] * runs),
        ("Admin's dashboard", "admin", ["/admin/"] * runs),
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--checks", type=int, default=10_000)
    parser.add_argument("--entries", type=int, default=100_000)
    parser.add_argument("--runs", type=int, default=30)
    parser.add_argument("--keep", help="a new folder in which to keep the desk for another run")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        open_desk(options.keep or scratch)
        from benchmarks import big_desk

        clients = {role: big_desk.client_of(role) for role in ("journalist", "editor", "admin")}
        if not big_desk.Check.objects.exists():
            big_desk.copy_checks(big_desk.real_check(pages=50), options.checks - 1)
            big_desk.fill_library(options.entries)
        print(f"{big_desk.Check.objects.count()} checks of 50 pages\n")
        print("| Screen | CPU, median | p95 | Queries |\n|---|---|---|---|")
        for name, role, urls in screens(options.runs):
            cpu, p95, queries, _size = measure(clients[role], urls)
            print(f"| {name} | {cpu:.0f} ms | {p95:.0f} ms | {queries} |", flush=True)


if __name__ == "__main__":
    main()
