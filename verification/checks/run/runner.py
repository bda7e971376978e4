"""Run a check: do whatever its rows say is still to be done.

So one path serves a new check, one that was interrupted, and one that someone has corrected.
"""

import time
from collections.abc import Callable
from uuid import UUID

from verification.audit.trail import record
from verification.checks.models import Check, CheckedClaim
from verification.checks.run import queue
from verification.checks.run.articles import take_article
from verification.checks.run.checked_before import match_earlier
from verification.checks.run.core_claims import find_core, store_core
from verification.checks.run.failures import EXPECTED_ERRORS
from verification.checks.run.leases import Lease
from verification.checks.run.page_flags import flag_pages
from verification.checks.run.staggering import Steps, staggered
from verification.checks.run.verdicts import decide, redecide
from verification.engine.pauses import Pause
from verification.engine.retrieval.results import LINKED
from verification.engine.tools import Tools
from verification.jobs.retries import attempt
from verification.registry.active import active_versions, runnable, thresholds, tools_for

Progress = Callable[[CheckedClaim], None]


def run_check(check_id: UUID | str, progress: Progress = lambda claim: None) -> None:
    """Does nothing unless the check is queued, so it is safe to ask twice."""
    if lease := Lease.acquire(Check.objects.filter(pk=check_id)):
        attempt(lease, lambda: _run(lease, progress), queue.fail, EXPECTED_ERRORS)


def _run(lease: Lease, progress: Progress) -> None:
    started, check = time.monotonic(), lease.check
    tools = _start(lease)
    if check.kind != Check.Kind.CLAIM:
        take_article(lease, tools)
    # A text is checked against its own sources first.
    claims = sorted(check.claims.all(), key=lambda claim: LINKED not in claim.providers)
    staggered(_steps(lease, claim, tools, progress) for claim in claims)
    for claim in claims:
        match_earlier(lease, claim, tools)
    flag_pages(lease, claims, tools)
    with lease.writing():
        queue.end(check)
        if check.seconds is None:
            check.seconds = round(time.monotonic() - started, 3)
            check.save(update_fields=["seconds"])
            record(
                "check.finished", actor=None, check_id=check.pk, facts={"seconds": check.seconds}
            )


def _steps(lease: Lease, claim: CheckedClaim, tools: Tools, progress: Progress) -> Steps:
    progress(claim)
    for step in decide(lease, claim, tools):
        if isinstance(step, Pause):
            yield step
        else:
            progress(claim)
    redecide(lease, claim, tools)


def _start(lease: Lease) -> Tools:
    """A check keeps the models and thresholds that it began with, and its core claim."""
    check = lease.check
    if check.model_versions:
        if check.attempts > 1:
            with lease.writing(progress=False):
                record("check.resumed", actor=None, check_id=check.pk)
        return tools_for(runnable(check.model_versions))
    check.model_versions, check.thresholds = active_versions(), thresholds()
    tools = tools_for(check.model_versions)
    check.encoders_version = tools.encoders.version
    facts = {
        "models": check.model_versions,
        "encoders": check.encoders_version,
        "thresholds": check.thresholds,
    }
    core = find_core(check, tools)
    with lease.writing(progress=False):
        check.save(update_fields=["model_versions", "thresholds", "encoders_version"])
        record("check.started", actor=None, check_id=check.pk, facts=facts)
        if core:
            store_core(check, core)
    return tools
