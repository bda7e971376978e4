"""Change which model is active, and where a flag's threshold stands."""

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from verification.accounts.models import User
from verification.audit.trail import record
from verification.engine.tasks import get_task
from verification.registry import versions
from verification.registry.active import activate, current_activations
from verification.registry.comparisons import ComparisonResult, Gain
from verification.registry.models import Activation, ModelVersion, Threshold
from verification.registry.versions import RegistryError


def outcome_against(version: ModelVersion, active: str | None) -> Gain:
    """How it has fared against the active model. One bad result outweighs any good one."""
    outcomes = {result.outcome for result in _results(version, active)}
    ranked = (Gain.WORSE, Gain.BETTER, Gain.NO_WORSE)
    return next((outcome for outcome in ranked if outcome in outcomes), Gain.UNMEASURED)


def objections(version: ModelVersion, active: str | None) -> list[str]:
    """Why promoting it needs a reason. A win on a few records says nothing of other subjects."""
    outcome, found = outcome_against(version, active), []
    if outcome == Gain.WORSE:
        found.append(_("This model scored lower than the active one."))
    elif outcome == Gain.UNMEASURED:
        found.append(_("This model is not measured against the active one."))
    elif all(result.is_a_tie for result in _results(version, active)):
        found.append(_("No record has told it apart from the active one, yet it may differ."))
    theirs = ModelVersion.objects.get(pk=active).card if active else version.card
    if lost := ", ".join(sorted({*theirs.languages} - {*version.card.languages})):
        found.append(_("It was not trained for these languages: %(codes)s.") % {"codes": lost})
    if version.card.records < theirs.records / 2:
        found.append(_("It learnt from far fewer records, so it may fail on other subjects."))
    return found


def fits(version: ModelVersion) -> bool:
    return get_task(version.task).fits(version.card)


def require_fit(version: ModelVersion) -> None:
    if not fits(version):
        raise RegistryError(
            _("Model %(id)s was made for another release. Train a new one.") % {"id": version}
        )


def promote(version: ModelVersion, actor: User | None, reason: str = "") -> Activation:
    now = current_activations().get(version.task)
    if now and now.version == version:
        return now
    active, reason = now.version_id if now else None, reason.strip()
    if not reason and (found := objections(version, active)):
        raise RegistryError(" ".join([*found, _("Give a reason to promote it.")]))
    _require_usable(version)
    try:
        kind, facts = Activation.Kind.PROMOTED, {"outcome": outcome_against(version, active)}
        return activate(version, kind, now, returns_to=now, actor=actor, reason=reason, facts=facts)
    except IntegrityError:
        raise _changed_meanwhile() from None


def roll_back(task: str, actor: User | None, undoing: int | None = None) -> Activation:
    """Return to the model before. `undoing` names the activation, so a second click is harmless."""
    now = current_activations().get(task)
    if now and undoing not in (None, now.pk):
        raise _changed_meanwhile()
    if now is None or (earlier := now.returns_to) is None:
        raise RegistryError(_("There is no earlier model to roll back to."))
    _require_usable(earlier.version)
    try:
        kind = Activation.Kind.ROLLED_BACK
        return activate(earlier.version, kind, now, returns_to=earlier.returns_to, actor=actor)
    except IntegrityError:
        raise _changed_meanwhile() from None


@transaction.atomic
def set_threshold(kind: str, false_alarms: float | None, actor: User | None) -> None:
    """None returns the flag to its default."""
    stored = Threshold.objects.filter(kind=kind)
    was = stored.values_list("false_alarms", flat=True).first()
    if false_alarms is None:
        stored.delete()
    else:
        Threshold.objects.update_or_create(kind=kind, defaults={"false_alarms": false_alarms})
    record("threshold.set", actor=actor, facts={"flag": kind, "was": was, "now": false_alarms})


def _results(version: ModelVersion, active: str | None) -> list[ComparisonResult]:
    compared = version.comparisons.filter(baseline_id=active or "")
    return [ComparisonResult.model_validate(comparison.result) for comparison in compared]


def _require_usable(version: ModelVersion) -> None:
    require_fit(version)
    versions.content_of(version.pk)


def _changed_meanwhile() -> RegistryError:
    return RegistryError(_("The active model has just changed. Look at it, then try again."))
