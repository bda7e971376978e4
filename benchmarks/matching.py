"""Measure "Checked before?" on real posts, and across languages on invented claims.

    python benchmarks/matching.py DATA

DATA holds `library/snopes.jsonl.gz` and `matching/ct22.jsonl.gz`. It takes a few minutes.
With FACTCHECK_HOME set to a folder where the first is imported already, that step is quick.
"""

import csv
import os
import sys
import tempfile
import time
from pathlib import Path

import django
from django.core.management import call_command
from django.db import transaction

CLAIMS = Path(__file__).with_name("matching_claims.tsv")


def across_languages(*, alone: bool) -> None:
    """Each invented claim has its own fact-check, and one of another claim on the same subject."""
    from verification.library import earlier, entries, fingerprints
    from verification.library.models import Entry
    from verification.registry.active import active_tools

    rows = list(csv.DictReader(CLAIMS.read_text("utf-8").splitlines()[1:], delimiter="\t"))
    tools = active_tools()
    with transaction.atomic():
        if alone:
            Entry.objects.all().delete()
        entries.store(entries.new_fact_check(row["checked"], "en") for row in rows)
        fingerprints.take(tools.encoders, fingerprints.waiting())
        fingerprints.loaded.forget()
        print(f"Invented claims, among {Entry.objects.count():,} English fact-checks")
        for language in ("en", "es", "el", "ar", "ur"):
            true = false = 0
            for row in rows:
                shown = {m.claim for m in earlier.look_back(row[language], language, tools).matches}
                true += row["checked"] in shown
                false += bool(shown - {row["checked"]})
            print(f"  {language}: of {len(rows)}, {true} show the true one and {false} a false one")
        transaction.set_rollback(True)


def main(data: Path) -> None:
    from factcheck.database_setup import prepare

    prepare()
    wall, cpu = time.perf_counter(), time.process_time()
    call_command("library", "add", str(data / "library/snopes.jsonl.gz"))
    print(f"Import: {time.perf_counter() - wall:.0f} s, {time.process_time() - cpu:.0f} s of CPU")
    call_command("evaluate", "matching", str(data / "matching/ct22.jsonl.gz"))
    across_languages(alone=False)
    across_languages(alone=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.setdefault("FACTCHECK_HOME", home)
        os.environ["DJANGO_SETTINGS_MODULE"] = "factcheck.settings"
        django.setup()
        main(Path(sys.argv[1]))
