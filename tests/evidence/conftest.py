import pytest

from verification.engine.claims.claim import Claim
from verification.engine.evidence.desk_input import DeskInput
from verification.engine.pipeline import weigh
from verification.engine.retrieval.results import Article, Page

# Invented, as is every place and person in these tests.
CLAIM = "The Oakhaven ferry terminal has reopened."
REPORTS = [
    "The Oakhaven ferry terminal reopened on Monday after repairs, the port authority said.",
    "Ferries are sailing again from the Oakhaven terminal, which has reopened to passengers.",
]


def page(rank, text, url=None, **article):
    return Page(rank, url or f"https://site{rank}.example/story", article=Article(text, **article))


def pages(*texts):
    return [page(rank, text) for rank, text in enumerate(texts, 1)]


def in_library(text, **article):
    return [Page(1, None, provider="library", article=Article(text, **article))]


@pytest.fixture
def decide(tools):
    """The last stage of weighing a claim, with the shipped models and the real encoders."""

    def run(found, claim=CLAIM, **desk_input):
        claim = claim if isinstance(claim, Claim) else Claim(claim, "en")
        *_, decided = weigh(claim, found, tools, DeskInput(**desk_input))
        return decided

    return run
