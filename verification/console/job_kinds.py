"""What each kind of job does, in its own process."""

from dataclasses import replace

from django.core.files.storage import default_storage
from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from verification.console import training_data
from verification.engine.encoders.store import EncoderError
from verification.engine.learning.files import write_model
from verification.engine.learning.task import TrainingError
from verification.engine.learning.training import AnyTask
from verification.engine.tasks import get_task
from verification.engine.tools import Tools
from verification.jobs.processes import SupersededError
from verification.library.shortlists import with_candidates
from verification.registry import comparisons, jobs, transfers, versions
from verification.registry.candidates import train_candidate, training_tools
from verification.registry.models import Job, ModelVersion
from verification.registry.versions import RegistryError


def run(job: Job) -> None:
    work = {Job.Kind.TRAIN: _train, Job.Kind.COMPARE: _compare, Job.Kind.IMPORT: _import}
    try:
        with translation.override(job.language):
            work[Job.Kind(job.kind)](job)
    except SupersededError:
        pass
    except (EncoderError, RegistryError, TrainingError) as error:
        jobs.fail(job, str(error))


def _train(job: Job) -> None:
    task, tools, progress = get_task(job.task), training_tools(), jobs.reporter(job)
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
    contrast = None
    if baseline := tools.models.get(task.name):
        benchmark = comparisons.Benchmark(task, baseline, data.records, tools, progress)
        contrast = benchmark.against_held_out(trained)
    model = versions.save_file(write_model(trained.model))
    with transaction.atomic():
        job.candidate = versions.register(model, ModelVersion.Source.TRAINED, job.created_by)
        if baseline and contrast:
            job.comparison = comparisons.keep(
                contrast, job.candidate.pk, baseline.id, job.sources, job.created_by
            )
        jobs.finish(job)


def _compare(job: Job) -> None:
    task, tools = get_task(job.task), training_tools()
    records = _data(task, job, tools).records
    candidate, baseline = versions.load(str(job.candidate_id)), tools.models[task.name]
    benchmark = comparisons.Benchmark(task, baseline, records, tools, jobs.reporter(job))
    contrast = benchmark.against_model(candidate)
    with transaction.atomic():
        job.comparison = comparisons.keep(
            contrast, candidate.id, baseline.id, job.sources, job.created_by
        )
        jobs.finish(job)


def _import(job: Job) -> None:
    with default_storage.open(job.upload) as file:
        content = file.read()
    transfers.try_out(transfers.inspect(content))
    model = versions.save_file(content)
    with transaction.atomic():
        job.candidate = versions.register(model, ModelVersion.Source.IMPORTED, job.created_by)
        jobs.finish(job)


def _data(task: AnyTask, job: Job, tools: Tools) -> training_data.Gathered:
    data = training_data.gather(task, job.sources)
    if not data.records:
        raise RegistryError(_("There are no records. Sign off some checks, or upload a data set."))
    return replace(data, records=with_candidates(data.records, tools.encoders))
