"""A verdict in plain words, built from the record alone. Screens, exports and commands share it."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from verification.checks.display.labels import PAGE_STATUSES, VERDICTS
from verification.checks.display.results import ClaimResult, PageResult
from verification.checks.display.working_text import describe
from verification.checks.models import Check
from verification.checks.models.page import PENDING
from verification.checks.run.failures import Failure
from verification.engine.claims.claim import Focus, Uncheckable
from verification.engine.evidence.findings import Gap, Passage, Stance, Verdict, VerdictLabel
from verification.engine.retrieval.results import LIBRARY
from verification.engine.text.normalise import single_spaced, tidy

_HEADLINES = {
    VerdictLabel.SUPPORTED: gettext_lazy("The evidence supports this claim"),
    VerdictLabel.REFUTED: gettext_lazy("The evidence refutes this claim"),
    VerdictLabel.CONFLICTING: gettext_lazy("The evidence conflicts"),
}
_ONE_SOURCE = {
    VerdictLabel.SUPPORTED: gettext_lazy("Supported by one source"),
    VerdictLabel.REFUTED: gettext_lazy("Refuted by one source"),
}
FOCUS = {
    Focus.QUOTE: gettext_lazy("This checks whether it was said, not whether it is true."),
    Focus.CONTENT: gettext_lazy("This checks whether what was said is true, not who said it."),
}
_NEXT_STEPS = {
    Uncheckable.OPINION: gettext_lazy(
        "This is an opinion. Find the fact that it rests on, and check that."
    ),
    Uncheckable.PREDICTION: gettext_lazy(
        "This is a prediction. Check the figures behind it, or come back when it falls due."
    ),
    Uncheckable.MEDIA: gettext_lazy(
        "Text cannot prove what a photo or video shows. Run a reverse image search, and find who "
        "first posted it."
    ),
    Uncheckable.DOUBTFUL_FIGURE: gettext_lazy(
        "A figure in square brackets may have been misread. Compare it with the image, and write "
        "it into the claim without the brackets and the question mark."
    ),
    Uncheckable.QUESTION: gettext_lazy(
        "This is an open question, so it makes no claim. Write the answer that you have heard as "
        "a statement, and check that."
    ),
}
_GAPS = {
    Gap.LANGUAGE: gettext_lazy(
        "Verdicts are not validated for this language. Read the ranked pages yourself, or correct "
        "the language."
    ),
    Gap.NO_PAGES: gettext_lazy(
        "No readable page was found. Try another query, or add your own evidence."
    ),
    Gap.NOTHING_RELEVANT: gettext_lazy(
        "No page is about this claim. Try another query, or add your own evidence."
    ),
    Gap.NOTHING_DECISIVE: gettext_lazy(
        "Some pages are on the topic, but no clear confirmation or denial was recognised. Read the "
        "top pages yourself, or ask a primary source."
    ),
    Gap.ONLY_REPEATED: gettext_lazy(
        "Pages pass the claim on, but none confirms it. Find out where it started."
    ),
    Gap.ONLY_ALLEGED: gettext_lazy(
        "This is one side’s word, and no page shows that it is so. Ask the other side, and look "
        "for a record."
    ),
    Gap.UNPROVEN: gettext_lazy(
        "Pages say that this is unknown or unproven, which does not make it false. Ask who is "
        "looking into it."
    ),
    Gap.BOTH_SIDES: gettext_lazy("One source says both that it is so and that it is not. Read it."),
    Gap.UNVOUCHED: gettext_lazy(
        "Pages state the claim, but none is from a site rated reliable, and false claims are often "
        "stated in this way. Find a primary source, or rate a site that you trust."
    ),
    Gap.PARTS_OPEN: gettext_lazy("Part of the claim is supported, and the rest is not settled."),
    Gap.TOO_WEAK: gettext_lazy("The evidence is too weak to decide. Read the quotes yourself."),
    Gap.SECOND_SOURCE: gettext_lazy("Find a second source before you publish."),
}


def is_settled(verdict: Verdict | None) -> bool:
    """Only beside these verdicts does `p_true` mean something to a reader."""
    return verdict is not None and verdict.label in _ONE_SOURCE


def headline(claim: ClaimResult) -> str:
    if not (verdict := claim.verdict):
        return _("No verdict yet")
    if verdict.label == VerdictLabel.NOT_CHECKABLE:
        return str(VERDICTS[verdict.label])
    if Gap.LANGUAGE in verdict.gaps:
        text = _("Verdict withheld")
    elif verdict.label == VerdictLabel.INSUFFICIENT:
        if claim.stored.search_incomplete:
            return _("The search was incomplete")
        text = str(VERDICTS[verdict.label])
    else:
        side = Stance.SUPPORTS if verdict.label == VerdictLabel.SUPPORTED else Stance.REFUTES
        alone = is_settled(verdict) and _count(verdict, side) == 1
        text = str((_ONE_SOURCE if alone else _HEADLINES)[verdict.label])
    if claim.stored.search_incomplete:
        return _("%(verdict)s, but the search was incomplete") % {"verdict": text}
    return text


def explanation(claim: ClaimResult) -> list[str]:
    return reasons(claim) + caveats(claim)


def reasons(claim: ClaimResult) -> list[str]:
    """Sentences: what is for and against, what is missing, and what to do next."""
    if not (verdict := claim.verdict):
        return []
    sentences = [str(FOCUS[Focus(claim.stored.focus)])] if verdict.attribution else []
    if verdict.uncheckable:
        return [*sentences, str(_NEXT_STEPS[verdict.uncheckable])]
    refuted = [part for part in verdict.parts if part.verdict.label == VerdictLabel.REFUTED]
    sentences += [_("This part is refuted: “%(part)s”") % {"part": part.text} for part in refuted]
    if verdict.origins and not refuted:
        sentences.append(_sides(verdict))
    gaps = verdict.gaps
    if claim.stored.search_incomplete:
        sentences.append(_("Searches failed, so evidence may be missing. Search again later."))
        gaps = tuple(gap for gap in gaps if gap not in (Gap.NO_PAGES, Gap.NOTHING_RELEVANT))
    sentences += [str(_GAPS[gap]) for gap in gaps]
    if claim.stored.providers == [LIBRARY]:
        sentences.append(_("Only the library was searched."))
    return sentences


def caveats(claim: ClaimResult) -> list[str]:
    """Sentences: how the evidence was counted, and how far to trust the verdict."""
    if not (verdict := claim.verdict) or verdict.uncheckable:
        return []
    sentences = []
    if any(len(origin.pages) > 1 for origin in verdict.origins):
        sentences.append(_("Copies of one text, and pages of one site, count as one origin."))
    if unread := sum(page.stored.status not in ("read", PENDING) for page in claim.unread):
        sentences.append(
            ngettext(
                "%(count)s page could not be read.", "%(count)s pages could not be read.", unread
            )
            % {"count": unread}
        )
    if len(claim.quotes) < len(verdict.origins):
        sentences.append(_("Some of the evidence is confidential or erased, and is not shown."))
    if is_settled(verdict) and not claim.decided_by_person:
        sentences.append(_track_record(verdict))
    return sentences


def failure_message(check: Check) -> str:
    """The cause and the remedy; empty unless the check failed."""
    if not check.error:
        return ""
    message = str(Failure(check.error).label)
    if check.error in (Failure.UNREAD, Failure.FILE):
        return f"{PAGE_STATUSES.get(check.error_detail, '')} {message}"
    return f"{message} ({check.error_detail})" if check.error_detail else message


def _count(verdict: Verdict, stance: Stance) -> int:
    return sum(origin.stance == stance for origin in verdict.origins)


def _sides(verdict: Verdict) -> str:
    if verdict.joined:
        return _("None of these texts settles it alone. They were read together.")
    pro, con = _count(verdict, Stance.SUPPORTS), _count(verdict, Stance.REFUTES)
    if pro and con:
        return _("The origins are split: %(pro)s for, %(con)s against.") % {"pro": pro, "con": con}
    if pro:
        return ngettext(
            "%(count)s origin is for the claim, and none is against it.",
            "%(count)s origins are for the claim, and none is against it.",
            pro,
        ) % {"count": pro}
    return ngettext(
        "%(count)s origin is against the claim, and none is for it.",
        "%(count)s origins are against the claim, and none is for it.",
        con,
    ) % {"count": con}


def _track_record(verdict: Verdict) -> str:
    if not (record := verdict.track_record):
        return _("How often this verdict is right has not been measured in this language.")
    return _(
        "On real web searches in this language, this verdict was right %(right)s times in "
        "%(total)s."
    ) % {"right": record.right, "total": record.total}


def working(passage: Passage, page: PageResult, claim: ClaimResult) -> str:
    """How an exact check came to the passage's stance; empty if none did."""
    if not (passage.working and page.article and claim.verdict):
        return ""
    text = claim.stored.text
    if passage.part is not None and passage.part < len(claim.verdict.parts):
        text = claim.verdict.parts[passage.part].text
    elif claim.verdict.attribution and claim.stored.focus == Focus.CONTENT:
        text = claim.verdict.attribution.content
    return describe(passage.working, page.article.text, single_spaced(tidy(text)))
