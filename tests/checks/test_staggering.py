import time
from concurrent.futures import Future

import pytest
from hypothesis import given
from hypothesis import strategies as st

from verification.checks.run.staggering import MOST_UNDER_WAY, staggered
from verification.engine.pauses import Pause, in_background


def job(name, pauses, log):
    """A pause is a number of seconds, or something to wait for."""
    try:
        for step, pause in enumerate(pauses):
            log.append((name, step))
            is_job = isinstance(pause, Future)
            pause = Pause([pause]) if is_job else Pause([Future()], time.monotonic() + pause)
            yield pause
            assert pause.is_over
        log.append((name, len(pauses)))
    finally:
        log.append((name, "closed"))


@given(st.lists(st.lists(st.sampled_from([0, 0, 0.0002, 0.002]), max_size=3), max_size=12))
def test_every_step_is_taken_once_and_in_order_and_first_pauses_never_overlap(jobs):
    log = []
    staggered(job(name, pauses, log) for name, pauses in enumerate(jobs))
    for name, pauses in enumerate(jobs):
        assert [step for own, step in log if own == name] == [*range(len(pauses) + 1), "closed"]
        if pauses and name + 1 < len(jobs):
            assert log.index((name, 1)) < log.index((name + 1, 0))


def test_only_so_many_jobs_are_under_way():
    log, held = [], Future()

    def first():
        yield Pause([Future()], 0)
        while len(log) < 2 * (MOST_UNDER_WAY - 1):
            yield Pause([Future()], 0)
        assert {name for name, _ in log} == set(range(MOST_UNDER_WAY - 1))
        held.set_result(None)

    staggered([first(), *(job(name, [0, held], log) for name in range(20))])
    assert [step for _, step in log].count("closed") == 20


def test_a_slow_job_holds_up_none_of_the_others():
    log, slow_page = [], Future()

    def last():
        yield from in_background(lambda: None)
        slow_page.set_result(None)

    quick = [job(name, [0, 0, 0], log) for name in range(10)]
    staggered([job("slow", [0, slow_page], log), *quick, last()])
    assert log.index((0, "closed")) < log.index(("slow", 2))


def test_a_fault_closes_the_jobs_under_way_and_starts_no_more():
    log = []

    def failing():
        yield from in_background(lambda: 1 / 0)

    with pytest.raises(ZeroDivisionError):
        staggered([job("a", [0, Future()], log), failing(), job("c", [0], log)])
    assert log == [("a", 0), ("a", 1), ("a", "closed")]
