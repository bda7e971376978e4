import io
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.registry import toy
from tests.registry.toy import TASK
from verification.audit.models import TrailEntry
from verification.console import job_kinds, model_jobs
from verification.console.models import ModelJob
from verification.jobs import retries
from verification.jobs.leases import JobLease
from verification.registry import data_sets
from verification.registry.models import ModelVersion
from verification.registry.versions import RegistryError


@pytest.fixture
def job(ship, admin):
    content = io.BytesIO(toy.as_lines(toy.rows(toy.SPORT, 20)))
    data = data_sets.add(toy.ToyTask(), content, "sport", "", admin)
    return model_jobs.queue(
        ModelJob(kind="train", task=TASK, recipe="adapt", sources=[str(data.pk)]), admin
    )


def claim_next():
    return JobLease.acquire(ModelJob.objects.all())


def lose_worker():
    ModelJob.objects.update(due_at=timezone.now() - timedelta(minutes=1))
    retries.sweep(ModelJob.objects.all(), model_jobs.fail)


def test_a_job_whose_worker_died_is_run_again_and_stored_once(job):
    first = claim_next()
    retries.sweep(ModelJob.objects.all(), model_jobs.fail)
    assert claim_next() is None
    lose_worker()
    second = claim_next()
    job_kinds.run(first)  # its process outlived its worker
    assert not ModelVersion.objects.filter(source="trained")
    job_kinds.run(second)
    job.refresh_from_db()
    assert (job.status, job.comparison.candidate) == ("done", job.candidate)
    assert TrailEntry.objects.filter(action="model.trained").count() == 1


def test_a_job_that_keeps_crashing_ends_as_failed(job):
    while claim_next():
        lose_worker()
    job.refresh_from_db()
    assert (job.status, job.attempts) == ("failed", retries.MAX_ATTEMPTS)


def test_cancelling_at_the_last_moment_stores_no_model(job, admin, monkeypatch):
    claimed, write = claim_next(), job_kinds.write_model
    monkeypatch.setattr(
        job_kinds, "write_model", lambda m: model_jobs.cancel(job.pk, admin) or write(m)
    )
    job_kinds.run(claimed)
    assert ModelJob.objects.get().status == "cancelled"
    assert not ModelVersion.objects.filter(source="trained")
    assert not claimed.renew()


def test_a_job_without_records_says_so(job):
    ModelJob.objects.update(sources=["999"])
    job_kinds.run(claim_next())
    assert "no records" in ModelJob.objects.get(status="failed").error


def test_the_queue_is_limited(job, admin, monkeypatch):
    monkeypatch.setattr(model_jobs, "MAX_WAITING", 1)
    with pytest.raises(RegistryError, match="waiting already"):
        model_jobs.queue(ModelJob(kind="train", task=TASK), admin)
