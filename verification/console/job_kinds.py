"""What each kind of job does, in its own process."""

from dataclasses import replace

from django.core.files.storage import default_storage
from django.utils import translation
from django.utils.translation import gettext as _

from verification.console import model_jobs, training_data
from verification.console.models import ModelJob
from verification.engine.learning.files import write_model
from verification.engine.learning.training import AnyTask
from verification.engine.tasks import get_task
from verification.engine.tools import Tools
from verification.jobs.leases import JobLease
from verification.jobs.retries import attempt
from verification.library.shortlists import with_candidates
from verification.registry import comparisons, transfers, versions
from verification.registry.candidates import train_candidate, training_tools
from verification.registry.models import ModelVersion
from verification.registry.versions import RegistryError


def run(lease: JobLease[ModelJob]) -> None:
    kinds = {
        ModelJob.Kind.TRAIN: _train,
        ModelJob.Kind.COMPARE: _compare,
        ModelJob.Kind.IMPORT: _import,
    }
    work = kinds[ModelJob.Kind(lease.job.kind)]
    with translation.override(lease.job.language):
        attempt(lease, lambda: work(lease.job, lease), model_jobs.fail, model_jobs.EXPECTED_ERRORS)


def _train(job: ModelJob, lease: JobLease[ModelJob]) -> None:
    task, tools, progress = get_task(job.task), training_tools(), lease.report
    data = _data(task, job, tools)
    trained = train_candidate(
        task,
        data.records,
        tools,
        job.recipe,
        ablate=job.ablate,
        terms=data.terms,
        progress=progress,
    )
    result = None
    if baseline := tools.models.get(task.name):
        benchmark = comparisons.Benchmark(task, baseline, data.records, tools, progress)
        result = benchmark.against_held_out(trained)
    model = versions.save_file(write_model(trained.model))
    with lease.writing():
        job.candidate = versions.register(model, ModelVersion.Source.TRAINED, job.created_by)
        if baseline and result:
            job.comparison = comparisons.keep(
                result, job.candidate.pk, baseline.id, job.sources, job.created_by
            )
        model_jobs.end(job, ModelJob.Status.DONE)


def _compare(job: ModelJob, lease: JobLease[ModelJob]) -> None:
    task, tools = get_task(job.task), training_tools()
    records = _data(task, job, tools).records
    candidate, baseline = versions.load(str(job.candidate_id)), tools.models[task.name]
    benchmark = comparisons.Benchmark(task, baseline, records, tools, lease.report)
    result = benchmark.against_model(candidate)
    with lease.writing():
        job.comparison = comparisons.keep(
            result, candidate.id, baseline.id, job.sources, job.created_by
        )
        model_jobs.end(job, ModelJob.Status.DONE)


def _import(job: ModelJob, lease: JobLease[ModelJob]) -> None:
    with default_storage.open(job.upload) as file:
        content = file.read()
    transfers.try_out(transfers.inspect(content))
    model = versions.save_file(content)
    with lease.writing():
        job.candidate = versions.register(model, ModelVersion.Source.IMPORTED, job.created_by)
        model_jobs.end(job, ModelJob.Status.DONE)


def _data(task: AnyTask, job: ModelJob, tools: Tools) -> training_data.Gathered:
    data = training_data.gather(task, job.sources)
    if not data.records:
        raise RegistryError(_("There are no records. Sign off some checks, or upload a data set."))
    return replace(data, records=with_candidates(data.records, tools.encoders))
