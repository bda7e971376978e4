"""Which providers a claim is put to."""

from collections.abc import Iterable, Sequence

from verification.accounts.models import Desk
from verification.checks.display.labels import PROVIDERS
from verification.checks.intake.example import EXAMPLE, ExampleProvider
from verification.checks.models import Check, CheckedClaim
from verification.checks.store.drafts import load_draft
from verification.engine.drafts.searches import FEWEST_SHARING, OwnLinks, Sharing, topic_queries
from verification.engine.retrieval.providers import OUTSIDE_PROVIDERS, Provider
from verification.engine.retrieval.results import LIBRARY, LINKED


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
    outside = outside_providers([name for name in names if name in OUTSIDE_PROVIDERS])
    return [*_own_links(claim), *inside, *_sharing(claim, outside)]


def _own_links(claim: CheckedClaim) -> list[Provider]:
    draft = load_draft(claim.in_check) if LINKED in claim.providers else None
    return [OwnLinks(draft.links(claim.span))] if draft and claim.span else []


def _sharing(claim: CheckedClaim, providers: Sequence[Provider]) -> Sequence[Provider]:
    check = claim.in_check
    if not (providers and check.has_statements):
        return providers
    texts = list(check.claims.values_list("text", flat=True))
    if len(texts) < FEWEST_SHARING:
        return providers
    topic = topic_queries(texts, claim.language)
    return [Sharing(provider, topic, check.shared_searches) for provider in providers]
