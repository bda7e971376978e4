"""Which providers a claim is put to."""

from collections.abc import Iterable

from verification.accounts.models import Desk
from verification.checks.display.labels import PROVIDERS
from verification.checks.intake.example import EXAMPLE, ExampleProvider
from verification.checks.models import Check, CheckedClaim
from verification.engine.retrieval.providers import OUTSIDE_PROVIDERS, Provider

LIBRARY = "library"


def goes_outside(name: str) -> bool:
    return name not in (LIBRARY, EXAMPLE)


def outside_labels(names: Iterable[str]) -> str:
    """For a sentence that tells a person where their words will go."""
    return ", ".join(str(PROVIDERS.get(name, name)) for name in names if goes_outside(name))


def permitted_names(check: Check) -> list[str]:
    """A pasted article may be a draft, so until it is confirmed it stays on this machine."""
    return [n for n in check.providers if not (check.needs_confirmation and goes_outside(n))]


def names_in_force(claim: CheckedClaim) -> list[str]:
    """The claim's providers, less any that an admin has switched off since."""
    return [name for name in Desk.current().provider_names if name in claim.providers]


def providers_for(claim: CheckedClaim) -> list[Provider]:
    from verification.accounts.outside_providers import outside_providers
    from verification.library.search import LibraryProvider

    if claim.in_check.is_example:
        return [ExampleProvider()]
    names = names_in_force(claim)
    inside: list[Provider] = [LibraryProvider()] if LIBRARY in names else []
    return [*inside, *outside_providers([name for name in names if name in OUTSIDE_PROVIDERS])]
