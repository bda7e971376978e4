"""The figures in a page's sentences, each with the words that it is said of."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from verification.engine.exact.facts import Fact
from verification.engine.exact.findings import Span
from verification.engine.exact.page_text import PageText
from verification.engine.exact.wording import Wording, terms_of
from verification.engine.text.quantities.figures import DATE, Figure
from verification.engine.text.terms import at, lexicon

_SENTENCES = 12
_ASIDE = re.compile(r"\([^()]*\)| [-–—] [^–—]*? [-–—] |—[^—]*—")


@dataclass(frozen=True, kw_only=True)
class Stated(Fact):
    sentence: Wording
    terms: range  # the part of the sentence that belongs to this figure

    @property
    def is_start(self) -> bool:
        """Whether it is the figure that a change started from."""
        figure, terms = self.figure, self.sentence.terms
        if lexicon(self.sentence.language).postpositions:
            beside = terms[figure.stop : figure.stop + 2]
        else:
            skipped = "article" in at(terms, figure.first - 1).tags
            beside = terms[max(figure.first - 1 - skipped, 0) : figure.first]
        leads_on = at(terms, figure.stop).tags.get("role") == "to"  # de 2 a 3 euros
        return any(t.tags.get("role") == "from" or (leads_on and "of" in t.tags) for t in beside)


def stated_figures(page: PageText, claim: str) -> list[Stated]:
    """Those of the sentences nearest to the claim and of the next ones, in the page's order."""
    near = {index + step for index in page.closest(claim, _SENTENCES) for step in (0, 1)}
    spans = (page.sentences[index] for index in sorted(near) if index < len(page.sentences))
    return [fact for span in spans for fact in _facts(page, span)]


def _facts(page: PageText, span: Span) -> Iterator[Stated]:
    text = page.text[span[0] : span[1]]
    sentence = Wording(_ASIDE.sub(lambda aside: " " * len(aside[0]), text), page.language, span[0])
    if not page.is_statement(span) or sentence.find("hearsay") or sentence.find("unsure"):
        return
    found = []
    for dimension in dict.fromkeys(figure.dimension for figure in sentence.figures):
        figures = [figure for figure in sentence.figures if figure.dimension == dimension]
        cuts = [0, *(_cut(sentence, *pair) for pair in pairwise(figures)), len(sentence.terms)]
        found += [(f, range(*ends)) for f, ends in zip(figures, pairwise(cuts), strict=True)]
    for figure, terms in sorted(found, key=lambda one: one[0].first):
        if sentence.tagged("negation", terms):
            continue
        days = sentence.days(terms) or (sentence.days() if len(sentence.days()) == 1 else ())
        yield Stated(
            figure,
            sentence.span(terms_of(figure)),
            (span,),
            sentence.subject(terms),
            () if figure.dimension == DATE else days,
            sentence=sentence,
            terms=terms,
        )


def _cut(sentence: Wording, first: Figure, second: Figure) -> int:
    """Where the words of one figure end and those of the next begin: at "and", or else a comma."""
    between = range(first.stop, second.first)
    pauses = sentence.tagged("pause", between)
    choices: Sequence[Sequence[int]] = (
        [index for index in pauses if sentence.terms[index].word.isalpha()],
        pauses,
        [found[0] for found in sentence.find("and", between)],
        [i for i in sentence.tagged("role", between) if sentence.terms[i].tags["role"] != "part"],
        [first.stop],
    )
    return next(choice[0] for choice in choices if choice)
