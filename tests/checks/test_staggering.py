import pytest
from hypothesis import given
from hypothesis import strategies as st

from verification.checks.run.staggering import staggered


def job(name, pauses, log, fails=False):
    try:
        for step in range(pauses):
            log.append((name, step))
            yield
        if fails:
            raise OSError
        log.append((name, pauses))
    finally:
        log.append((name, "closed"))


@given(st.lists(st.integers(0, 3), max_size=12))
def test_every_step_is_taken_once_and_in_order_with_few_jobs_under_way(pauses):
    log = []
    staggered(job(name, count, log) for name, count in enumerate(pauses))
    for name, count in enumerate(pauses):
        assert [step for own, step in log if own == name] == [*range(count + 1), "closed"]
    under_way = 0
    for _, step in log:
        under_way += (step == 0) - (step == "closed")
        assert under_way <= 4


def test_the_next_job_starts_before_this_one_goes_on():
    log = []
    staggered(job(name, 1, log) for name in "ab")
    assert log[:3] == [("a", 0), ("b", 0), ("a", 1)]


def test_a_fault_closes_the_jobs_under_way_and_starts_no_more():
    log = []
    jobs = [job("a", 1, log, fails=True), job("b", 3, log), job("c", 3, log)]
    with pytest.raises(OSError):  # noqa: PT011
        staggered(jobs)
    assert log == [("a", 0), ("b", 0), ("a", "closed"), ("b", "closed")]
