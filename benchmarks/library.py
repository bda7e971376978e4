"""Time the library's imports, searches, screens and matching, at 10,000 and 100,000 entries.

    python benchmarks/library.py [SIZE...]

Entries are seeded nonsense with the word frequencies of real text: a tenth are documents of 300
words, the rest fact-checks. Their vectors are random, so the time to embed fact-checks is left
out here; `matching.py` measures it. Set FACTCHECK_DATABASE_URL to an empty database to use that.
"""

import json
import os
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import django
import numpy as np

RANDOM = np.random.default_rng(0)
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprtvz" for vowel in "aiou"]
WORDS = ["".join(parts) for parts in RANDOM.choice(SYLLABLES, (50_000, 3))]
ZIPF = np.cumsum(1 / np.arange(20, len(WORDS) + 20))


class RandomEncoders:
    def embed(self, texts: Sequence[str]) -> np.ndarray:
        return RANDOM.normal(size=(len(texts), 384))


def sentence(length: int) -> str:
    return " ".join(WORDS[at] for at in np.searchsorted(ZIPF, RANDOM.random(length) * ZIPF[-1]))


def write_entries(path: Path, numbers: range) -> None:
    with path.open("w") as file:
        for number in numbers:
            body = {"claim": sentence(15), "rating": "False", "summary": sentence(15)}
            if number % 10 == 0:
                body = {"text": sentence(300), "author": sentence(2)}
            row = {"id": number, "lang": "en", "title": sentence(6), "date": "2024-01-25"}
            print(json.dumps(row | body), file=file)


def report(name: str, calls: Sequence[Callable[[], object]]) -> None:
    walls, started = [], time.process_time()
    for call in calls:
        before = time.perf_counter()
        call()
        walls.append(1000 * (time.perf_counter() - before))
    cpu = 1000 * (time.process_time() - started) / len(calls)
    median, slow = np.percentile(walls, [50, 95])
    print(f"  {name:<24} median {median:7.0f} ms   p95 {slow:7.0f} ms   mean CPU {cpu:7.0f} ms")


def main(sizes: Sequence[int], folder: Path) -> None:
    from django.test import Client

    from factcheck.database_setup import prepare
    from verification.accounts.models import User
    from verification.engine.retrieval.results import Query
    from verification.library import earlier, fingerprints, imports
    from verification.library.importing.importer import Importer
    from verification.library.importing.inputs import sources_at
    from verification.library.search import LibraryProvider
    from verification.registry.active import active_tools

    prepare()
    tools, client = active_tools(), Client(headers={"host": "localhost"})
    editor = User.objects.create_user("editor", role="editor")
    client.force_login(editor, "django.contrib.auth.backends.ModelBackend")

    def match(claim: str) -> None:
        earlier.look_back(claim, "en", tools)

    def screen(address: str) -> None:
        assert client.get(f"/library/{address}").status_code == 200

    print("An empty library")
    report("checked before?", [partial(match, sentence(15))] * 20)
    for held, size in zip([0, *sizes], sizes, strict=False):
        print(f"{size:,} entries")
        write_entries(path := folder / "entries.jsonl", range(held, size))
        lease = imports.start_here(path.name, "entries")
        importer = Importer(lease, RandomEncoders())
        report(f"import {size - held:,}", [partial(importer.run, list(sources_at(path)))])
        fingerprints.loaded.forget()
        report("load the index", [fingerprints.loaded.current])
        claims = [sentence(15) for _ in range(20)]
        match(claims[0])
        screen("")
        report("checked before?", [partial(match, claim) for claim in claims])
        search = LibraryProvider().search
        report("search for evidence", [partial(search, Query(claim, "en")) for claim in claims])
        report("search screen", [partial(screen, f"?q={word}") for word in WORDS[:20]])
        report("last list screen", [partial(screen, f"?page={size // 25}")] * 20)
        report("authors screen", [partial(screen, "authors/")] * 20)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(FACTCHECK_HOME=home, DJANGO_SETTINGS_MODULE="factcheck.settings")
        django.setup()
        main([int(size) for size in sys.argv[1:]] or [10_000, 100_000], Path(home))
