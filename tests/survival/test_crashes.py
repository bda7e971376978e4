import os
import resource
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.installation import wait_for
from tests.survival.conftest import CLAIM

pytestmark = pytest.mark.slow


def processes_of(leader):
    """The living processes of its group, each with its command line."""
    listing = subprocess.check_output(["ps", "-eww", "-o", "pgid=,pid=,stat=,args="], text=True)
    rows = [line.split(maxsplit=3) for line in listing.splitlines()]
    return {int(row[1]): row[3] for row in rows if int(row[0]) == leader.pid and row[2][0] != "Z"}


def test_a_worker_killed_around_every_stage(desk, script):
    desk.start_gunicorn()
    check_id = script.submit()
    worker = None

    def is_done():
        nonlocal worker
        if worker is None or worker.poll() is not None:
            assert worker is None or worker.returncode == -signal.SIGKILL
            worker = desk.start(
                command=[sys.executable, Path(__file__).with_name("dying_worker.py")]
            )
        assert not (desk.folder / "died before check.failed").exists()
        return (desk.folder / "died after check.finished").exists()

    wait_for(is_done, seconds=900)
    assert len(list(desk.folder.glob("died *"))) >= 8
    desk.start("worker")
    script.assert_as_if_undisturbed(check_id)


def test_everything_killed_while_pages_are_fetched(desk, script, held_page):
    server = desk.serve()
    running = script.submit()
    assert held_page.asked.wait(120)
    waiting = [script.submit(), script.submit()]
    os.killpg(server.pid, signal.SIGKILL)
    server.wait()
    held_page.release.set()
    desk.serve()
    script.assert_as_if_undisturbed(running, *waiting)


def test_serve_replaces_a_killed_worker_and_never_leaves_one_behind(desk, script, held_page):
    server = desk.serve()
    check_id = script.submit()
    assert held_page.asked.wait(120)
    [worker] = [pid for pid, line in processes_of(server).items() if "--supervised" in line]
    os.kill(worker, signal.SIGKILL)
    held_page.release.set()
    script.assert_as_if_undisturbed(check_id)

    server.kill()
    wait_for(lambda: not processes_of(server))


@pytest.mark.parametrize("desk", ["sqlite"], indirect=True)
def test_ctrl_c_stops_everything_quietly(desk, script, held_page):
    server = desk.serve()
    script.submit()
    assert held_page.asked.wait(120)
    os.killpg(server.pid, signal.SIGINT)
    assert server.wait(60) == 0
    wait_for(lambda: not processes_of(server))
    assert "Traceback" not in desk.output


@pytest.mark.services
@pytest.mark.parametrize("desk", ["services"], indirect=True)
def test_a_broker_that_restarts_empty(desk, script):
    desk.start_gunicorn()
    lost_with_the_broker = script.submit()
    desk.redis.kill()
    desk.redis.wait()
    never_queued = script.submit()
    desk.start("worker")
    desk.start_redis()
    script.finish(lost_with_the_broker)

    desk.redis.kill()
    wait_for(lambda: not desk.is_healthy())
    under_a_running_worker = script.submit()
    desk.start_redis()
    script.assert_as_if_undisturbed(never_queued, under_a_running_worker)


@pytest.mark.parametrize("desk", ["sqlite"], indirect=True)
def test_a_disk_that_takes_no_more_writes(desk, script, held_page):
    """A file size limit of nothing fails every write, and needs no right to mount a small disk."""

    def limit_files(size):
        for pid in processes_of(server):
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    server = desk.serve()
    check_id = script.submit()
    assert held_page.asked.wait(120)
    limit_files(0)
    held_page.release.set()
    status, text = desk.request("/api/checks", script.token, {"input": CLAIM})
    assert (status, "disk is full" in text) == (503, True)
    wait_for(lambda: not desk.is_healthy())
    limit_files(resource.RLIM_INFINITY)
    script.assert_as_if_undisturbed(check_id)


@pytest.mark.services
@pytest.mark.parametrize("desk", ["services"], indirect=True)
def test_a_database_that_goes_away(desk, script, held_page):
    desk.serve()
    check_id = script.submit()
    assert held_page.asked.wait(120)
    with desk.database_down():
        held_page.release.set()
        assert desk.request("/api/checks", script.token, {"input": CLAIM})[0] == 503
        assert not desk.is_healthy()
        wait_for(lambda: "_report_ready failed" in desk.output)
    script.assert_as_if_undisturbed(check_id)
