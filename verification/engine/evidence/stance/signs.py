"""Everything that is observed about a premise before its stance is decided."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

import numpy as np

from verification.engine.evidence.cues import (
    Cue,
    count_cues,
    is_closed_question,
    is_question,
    opens_with,
)
from verification.engine.evidence.documents import Document, share
from verification.engine.evidence.premises import Premise
from verification.engine.evidence.readers import pair_for
from verification.engine.evidence.subject import Subject
from verification.engine.learning.heads import Array
from verification.engine.text.names.mentions import Name, missing_names
from verification.engine.text.names.tagger import find_names
from verification.engine.text.normalise import normalise
from verification.engine.text.quantities.agreement import (
    Agreement,
    FigureComparison,
    compare_quantities,
    unmatched_figures,
    without_disputed_amounts,
)
from verification.engine.text.words import keywords
from verification.engine.tools import Tools

_TERM = re.compile(r"[A-Z][A-Za-z-]*\d")  # CO2 and COVID-19 look like names, and are nobody's
_PUNCTUATION = re.compile(r"[.,;:!?،؛؟۔](?!\w)")
_FIGURE_CELL = re.compile(r" \| \W?\d")
_BRIEF = 4  # keywords of a claim, besides its names and figures
_ANSWERS_IT = 6.0  # the cross-encoder's score for a page that is plainly on the claim
_RUN_ON = 250  # characters


def names_in(claim: Subject, tools: Tools) -> list[Name]:
    found = find_names(claim.text, claim.language, tools.models["entities"])
    return [name for name in found if not _TERM.match(claim.text, name.start)]


@dataclass(eq=False)
class Signs:
    """The readers' chances are of supporting, refuting and neither, and None until they read."""

    premise: Premise
    names: Sequence[Name]  # the claim's
    relevance: float  # of the page, by the cross-encoder
    published: date | None = None
    quick: Array | None = None
    careful: Array | None = None
    unrelated: bool = False  # as the readers find, where it `may_be_unrelated`

    @property
    def document(self) -> Document:
        return self.premise.document

    @property
    def subject(self) -> Subject:
        return self.document.subject

    @property
    def language(self) -> str:
        return self.document.language

    @property
    def pair(self) -> str:
        return pair_for(self.subject.language, self.language)

    @property
    def views(self) -> Array:
        return np.array([self.careful, self.quick])

    @property
    def _with_title(self) -> str:
        return f"{self.document.title}\n{self.premise.body}"

    @cached_property
    def comparison(self) -> FigureComparison:
        claim = self.subject
        return compare_quantities(claim.text, claim.language, self.premise.body, self.language)

    @cached_property
    def unmatched(self) -> list[str]:
        """The claim's figures and dates that the premise does not bear out."""
        claim, text = self.subject, self._with_title
        return unmatched_figures(claim.text, claim.language, text, self.language, self.published)

    @property
    def may_be_unrelated(self) -> bool:
        """Whether the premise denies nothing, and could be against the claim only in seeming."""
        denies = self.adds("denial", f"{self.title} {self.body} {self.after}")
        if denies or self.negated or self.reply or self.adds("negation", self.focus):
            return False
        return self.has_little_to_go_on or self._lacks_most_words or bool(self.rest_of_claim)

    @cached_property
    def has_little_to_go_on(self) -> bool:
        return (
            len(self._own_words) <= _BRIEF
            and self.relevance < _ANSWERS_IT
            and self.comparison.agreement is not Agreement.DIFFERS
        )

    @cached_property
    def rest_of_claim(self) -> str:
        """The claim without its disputed amounts, if they may be of something else here."""
        if self.document.foreign:
            return ""
        return without_disputed_amounts(self.subject.text, self._with_title, self.language)

    @cached_property
    def _own_words(self) -> list[str]:
        """The claim's keywords, besides its names and figures."""
        named = keywords(" ".join(name.text for name in self.names), self.subject.language)
        return [term for term in self.subject.terms if term.isalpha() and term not in named]

    @property
    def _lacks_most_words(self) -> bool:
        document = self.document
        found = document.terms_within() | document.terms_in(document.title)
        shared = int(found[[self.subject.terms[word] for word in self._own_words]].sum())
        return not document.foreign and shared < min(len(self._own_words) / 2, _BRIEF)

    @cached_property
    def absent_from_focus(self) -> list[Name]:
        return missing_names(self.names, self.premise.narrowed.body, self.language)

    @cached_property
    def absent_from_premise(self) -> list[Name]:
        return missing_names(self.absent_from_focus, self._with_title, self.language)

    @cached_property
    def absent_from_page(self) -> list[Name]:
        return missing_names(self.absent_from_premise, self.document.opening, self.language)

    @cached_property
    def focus(self) -> str:
        return normalise(self.document.sentences[self.premise.focus])

    @cached_property
    def body(self) -> str:
        return normalise(self.premise.body)

    @cached_property
    def title(self) -> str:
        return normalise(self.document.title)

    @cached_property
    def after(self) -> str:
        """The two sentences that follow the focus."""
        row = self.premise.focus
        return normalise(" ".join(self.document.sentences[row + 1 : row + 3]))

    @cached_property
    def page(self) -> str:
        return normalise(self.document.opening)

    @cached_property
    def negated(self) -> bool:
        """Whether the claim is that something is not so. A "not" inside a quote does not count."""
        return self.in_claim("negation") and not self.in_claim("saying")

    @property
    def in_table(self) -> bool:
        """Whether the premise has a table's row with several figures in it."""
        rows = (self.document.sentences[row] for row in self.premise.rows)
        return any(len(_FIGURE_CELL.findall(row)) > 1 for row in rows)

    @property
    def runs_on(self) -> bool:
        """Whether the focus is a long stretch of words without any punctuation."""
        return len(self.focus) > _RUN_ON and not _PUNCTUATION.search(self.focus)

    @property
    def asks(self) -> bool:
        """Whether the focus is a question that the page leaves open, and so asserts nothing."""
        sentences, row = self.document.sentences, self.premise.focus
        unanswered = is_closed_question(sentences[row], self.language) and not self.reply
        return unanswered or (
            row == len(sentences) - 1 and is_question(sentences[row], self.language)
        )

    @cached_property
    def reply(self) -> float:
        """Where the premise asks the claim as a question: above zero if the reply bears the claim
        out, and below if it denies it, by as much as the question covers of the claim."""
        document = self.document
        for row in self.premise.rows:
            if not is_closed_question(document.sentences[row], self.language):
                continue
            reply = normalise(" ".join(document.sentences[row + 1 : row + 2]))
            denied = opens_with("no", reply, self.language) or self.adds("denial", reply)
            sign = -1 if denied else int(opens_with("yes", reply, self.language))
            asked = normalise(document.sentences[row])
            if self.negated and not count_cues("negation", asked, self.language):
                sign = -sign
            if sign:
                covered = self.premise.coverage if document.foreign else share(document.hits[row])
                return sign * covered
        return 0.0

    def in_claim(self, cue: Cue) -> bool:
        return bool(count_cues(cue, self.subject.plain, self.subject.language))

    def adds(self, cue: Cue, plain: str) -> bool:
        """Whether the text has this cue, and the claim does not."""
        return bool(count_cues(cue, plain, self.language)) and not self.in_claim(cue)
