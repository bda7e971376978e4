"""The worker's part: flag one pasted text. Doing so twice records it once."""

from uuid import UUID

from verification.accounts.models import Desk
from verification.audit.trail import record
from verification.engine.flags.flag import FlagKind
from verification.engine.languages import LANGUAGES
from verification.engine.retrieval.results import Article
from verification.engine.text.language import detect_language
from verification.flags.article_flags import flag_article
from verification.flags.models import FLAGS, Assessment
from verification.flags.submissions import fail
from verification.jobs.leases import JobLease
from verification.jobs.retries import attempt
from verification.library.authors import known_writing
from verification.registry.active import active_versions, thresholds, tools_for

_RECORDED = {"__all__": {"kind", "state", "score", "cut", "reason"}}


def assess_text(pk: UUID | str) -> None:
    if lease := JobLease.acquire(Assessment.objects.filter(pk=pk)):
        attempt(lease, lambda: _assess(lease), fail)


def _assess(lease: JobLease[Assessment]) -> None:
    pasted = lease.job
    language = pasted.language or detect_language(
        pasted.text, Desk.current().languages or LANGUAGES
    )
    samples = known_writing(pasted.byline, language, pasted.text) if pasted.byline else []
    models = {task: model for task, model in active_versions().items() if task in {*FlagKind}}
    article = Article(pasted.text, author=pasted.byline)
    known = [*pasted.known, *samples]
    flags = flag_article(article, language, tools_for(models), known, thresholds())
    with lease.writing(language=language, result=FLAGS.dump_python(flags, mode="json")):
        pasted.end(Assessment.Status.DONE)
        found = FLAGS.dump_python(flags, mode="json", include=_RECORDED)
        facts = {"assessment": pasted.pk, "models": models, "flags": found}
        record("text.flagged", actor=None, facts=facts)
