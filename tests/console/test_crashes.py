"""A real worker, killed while it trains."""

import os
import signal
import sqlite3
from contextlib import closing

import pytest

from tests.installation import Installation, wait_for

QUEUE = """
import io
from verification.engine.tasks import get_task
from verification.registry import data_sets
from verification.console.model_jobs import queue
from verification.console.models import ModelJob
rows = "".join(f"Mill {n} is open.,Mill {n} is shut.,refutes\\n" for n in range(12))
file = io.BytesIO(f"claim,text,label\\n{rows}".encode())
data = data_sets.add(get_task("stance"), file, "mills", "", None)
queue(ModelJob(kind="train", task="stance", recipe="adapt", sources=[str(data.pk)]), None)
"""


@pytest.mark.slow
def test_training_resumes_after_its_worker_is_killed(tmp_path):
    with Installation(tmp_path) as desk:

        def job():
            with closing(sqlite3.connect(desk.home / "desk.sqlite3", timeout=60)) as database:
                return database.execute("SELECT status, attempts FROM console_modeljob").fetchone()

        desk.run("models", "list")
        desk.run("shell", "-c", QUEUE)
        worker = desk.start("worker")
        wait_for(lambda: job() == ("running", 1))
        os.killpg(worker.pid, signal.SIGKILL)
        desk.start("worker")
        wait_for(lambda: job() == ("done", 2))
        assert desk.run("models", "list", "stance").stdout.count("trained") == 1
        desk.run("audit", "verify")
