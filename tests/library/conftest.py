import json

import numpy as np
import pytest

from verification.jobs.leases import JobLease
from verification.library import fingerprints, imports
from verification.library.importing.importer import Importer
from verification.library.importing.inputs import sources_at
from verification.library.models import Import


class FlatEncoders:
    """For tests in which meaning plays no part."""

    def embed(self, texts):
        return np.full((len(texts), 384), 384**-0.5, dtype=np.float32)


@pytest.fixture(autouse=True)
def no_index_from_other_tests():
    """A rolled-back test gives its ids to the next one, which never happens to a real library."""
    fingerprints.loaded.forget()
    yield
    fingerprints.loaded.forget()


@pytest.fixture
def add(db, tmp_path):
    """`add("name.csv", content)` imports one file. A list of records is written as JSON Lines."""

    def run(name, content, purpose="entries", encoders=None, kind=""):
        if isinstance(content, list):
            content = "\n".join(map(json.dumps, content))
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        lease = imports.start_here(name, purpose, kind)
        Importer(lease, encoders or FlatEncoders()).run(list(sources_at(path)))
        return lease.job

    return run


def work(progress=None):
    """Do as a worker's child process does."""
    lease = JobLease.acquire(Import.objects.exclude(due_at=None))
    Importer(lease, FlatEncoders(), progress).run()
    return lease.job
