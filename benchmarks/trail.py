"""Time the trail, its snapshots and a backup, at one size and at ten times that size.

python -m benchmarks.trail [--checks 100]
"""

import argparse
import os
import random
import tempfile
import time
import uuid
from pathlib import Path

ENTRIES_A_CHECK, PAGES_A_CHECK, WORDS_A_PAGE = 10, 10, 8_000


def seconds(action, *arguments):
    started = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - started


def add_checks(count, chance):
    """Gives the seconds spent keeping snapshots, and those spent recording entries."""
    from verification.audit.snapshots import keep_many
    from verification.audit.trail import record

    words = [chance.randbytes(3).hex() for _ in range(2_000)]
    keeping = recording = 0.0
    for _ in range(count):
        pages = [
            " ".join(chance.choices(words, k=WORDS_A_PAGE)).encode() for _ in range(PAGES_A_CHECK)
        ]
        started = time.perf_counter()
        facts, check_id = {"snapshots": keep_many(pages)}, uuid.uuid4()
        kept = time.perf_counter()
        for _ in range(ENTRIES_A_CHECK):
            record("check.step", actor=None, check_id=check_id, facts=facts, payload={"n": count})
        keeping, recording = keeping + kept - started, recording + time.perf_counter() - kept
    return keeping, recording


def measure(folder, checks):
    import django

    django.setup()
    from factcheck.backups import write_backup
    from factcheck.database_setup import prepare
    from verification.audit.integrity import verify_trail

    prepare()
    chance, stored = random.Random(0), 0
    print("entries  snapshots  ms a snapshot  ms an entry  verify s  backup s")
    for size in (checks, 10 * checks):
        keeping, recording = add_checks(added := size - stored, chance)
        stored = size
        print(
            f"{size * ENTRIES_A_CHECK:7}  {size * PAGES_A_CHECK:9}  "
            f"{1000 * keeping / added / PAGES_A_CHECK:13.2f}  "
            f"{1000 * recording / added / ENTRIES_A_CHECK:11.2f}  {seconds(verify_trail):8.2f}  "
            f"{seconds(write_backup, folder / f'{size}.zip'):8.2f}"
        )
    assert not verify_trail().faults


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--checks", type=int, default=100)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["DJANGO_SETTINGS_MODULE"] = "factcheck.settings"
        os.environ["FACTCHECK_HOME"] = f"{scratch}/home"
        os.environ["FACTCHECK_DATABASE_URL"] = ""  # never a real desk's
        measure(Path(scratch), parser.parse_args().checks)
