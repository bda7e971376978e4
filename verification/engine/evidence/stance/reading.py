"""Everything that is observed about a passage before its stance is decided."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from verification.engine.evidence.cues import Cue, count_cues, opens_with
from verification.engine.evidence.documents import Excerpt, share
from verification.engine.evidence.relevance import Relevance
from verification.engine.evidence.subject import Subject
from verification.engine.learning.heads import Array
from verification.engine.text.names.tagger import Name, find_names, missing_names
from verification.engine.text.normalise import normalise
from verification.engine.text.quantities.agreement import (
    FigureComparison,
    align_quantities,
    compare_quantities,
)
from verification.engine.tools import Tools

_TERM = re.compile(r"[A-Z][A-Za-z-]*\d")  # CO2 and COVID-19 look like names, and are nobody's
_PAGE_CHARACTERS = 6000  # searched for names and cues; a page says what it is about by then


@dataclass(frozen=True, eq=False)
class Reading:
    excerpt: Excerpt
    logits: Array  # entailed, neutral, contradicted
    vector: Array
    relevance: float
    names: Sequence[Name]  # the claim's

    @property
    def subject(self) -> Subject:
        return self.excerpt.document.subject

    @property
    def language(self) -> str:
        return self.excerpt.document.language

    @cached_property
    def comparison(self) -> FigureComparison:
        claim = self.subject
        return compare_quantities(
            claim.text, claim.language, self.excerpt.assertions, self.language
        )

    @cached_property
    def absent_from_passage(self) -> list[Name]:
        return missing_names(self.names, self.excerpt.text, self.language)

    @cached_property
    def absent_from_page(self) -> list[Name]:
        document = self.excerpt.document
        opening = f"{document.title}\n{document.text[:_PAGE_CHARACTERS]}"
        return missing_names(self.absent_from_passage, opening, self.language)

    @cached_property
    def focus(self) -> str:
        return normalise(self.excerpt.document.sentences[self.excerpt.focus])

    @cached_property
    def title(self) -> str:
        return normalise(self.excerpt.document.title)

    @cached_property
    def after(self) -> str:
        """The two sentences that follow the passage."""
        following = self.excerpt.document.sentences[self.excerpt.last + 1 : self.excerpt.last + 3]
        return normalise(" ".join(following))

    @cached_property
    def page(self) -> str:
        return normalise(self.excerpt.document.text[:_PAGE_CHARACTERS])

    @cached_property
    def negated(self) -> bool:
        """Whether the claim is that something is not so. A "not" inside a quote does not count."""
        return self.in_claim("negation") and not self.in_claim("saying")

    @cached_property
    def reply(self) -> float:
        """Where the passage asks the claim as a question: above zero if the reply bears the claim
        out, and below if it denies it, by as much as the question covers of the claim."""
        document = self.excerpt.document
        for row in self.excerpt.questions:
            reply = normalise(" ".join(document.sentences[row + 1 : row + 2]))
            denied = opens_with("no", reply, self.language) or self.adds("denial", reply)
            sign = -1 if denied else int(opens_with("yes", reply, self.language))
            asked = normalise(document.sentences[row])
            if self.negated and not count_cues("negation", asked, self.language):
                sign = -sign
            covered = share(document.terms_within(self.excerpt.first, row + 1))
            if sign:
                return sign * (self.excerpt.coverage if document.foreign else covered)
        return 0.0

    def in_claim(self, cue: Cue) -> bool:
        return bool(count_cues(cue, self.subject.plain, self.subject.language))

    def adds(self, cue: Cue, plain: str) -> bool:
        """Whether the text has this cue, and the claim does not."""
        return bool(count_cues(cue, plain, self.language)) and not self.in_claim(cue)


def read_passages(excerpts: Sequence[Excerpt], relevance: Relevance, tools: Tools) -> list[Reading]:
    pairs = []
    names: dict[Subject, list[Name]] = {}
    for excerpt in excerpts:
        claim, language = excerpt.document.subject, excerpt.document.language
        # The NLI model cannot tell that 0.24 billion is 240 million, so both get one spelling.
        premise = align_quantities(claim.text, claim.language, excerpt.assertions, language)
        pairs.append((premise, claim.text))
        if claim not in names:
            found = find_names(claim.text, claim.language, tools.models["entities"])
            names[claim] = [name for name in found if not _TERM.match(claim.text, name.start)]
    logits, vectors = tools.encoders.entailment(pairs)
    observed = zip(excerpts, logits, vectors, relevance.of(excerpts).tolist(), strict=True)
    return [
        Reading(e, row, vector, score, names[e.document.subject])
        for e, row, vector, score in observed
    ]
