"""Cut what was typed down to its core claim, once, before anything is searched for."""

from verification.audit.trail import record
from verification.checks.intake.inputs import one_line
from verification.checks.intake.submissions import describe
from verification.checks.models import Check, CheckedClaim
from verification.engine.claims.core import core_claim
from verification.engine.claims.scope import scope_of
from verification.engine.tools import Tools


def find_core(check: Check, tools: Tools) -> CheckedClaim | None:
    """The claim with its new words, not yet saved. A person's own rewording is left alone."""
    if check.kind != Check.Kind.CLAIM:
        return None
    claim = check.claims.filter(
        text=one_line(check.input), stage=CheckedClaim.Stage.WAITING
    ).first()
    if not claim:
        return None
    typed = (claim.text, claim.second_wording)
    second_language = scope_of(claim.as_claim()).second_language
    claim.text = one_line(core_claim(check.input, claim.language, tools))
    claim.second_wording = one_line(core_claim(claim.second_wording, second_language, tools))
    return None if (claim.text, claim.second_wording) == typed else claim


def store_core(check: Check, claim: CheckedClaim) -> None:
    claim.save(update_fields=["text", "second_wording"])
    texts = list(check.claims.values_list("text", flat=True))
    describe(check, texts[0], texts)
    check.save(update_fields=["title", "search_text"])
    record(
        "claim.found",
        actor=None,
        check_id=check.pk,
        facts={"claim": claim.pk, "model": check.model_versions.get("checkworthy")},
        payload={"claims": [claim.text], "second_wording": claim.second_wording},
    )
