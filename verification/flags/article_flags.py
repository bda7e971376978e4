"""Assess an article's flags with what this desk knows about its own bylines."""

import threading
from collections.abc import Mapping, Sequence

from verification.engine.flags.assess import assess
from verification.engine.flags.authorship.validation import validate
from verification.engine.flags.flag import Flag, FlagKind
from verification.engine.flags.thresholds import HeldOut, held_out
from verification.engine.retrieval.results import Article
from verification.engine.tools import Tools
from verification.library.authors import confirmed_samples

# By language: what the last validation was made from, and its result. It takes seconds.
_validations: dict[str, tuple[int, HeldOut | None]] = {}
_validating = threading.Lock()


def flag_article(
    article: Article,
    language: str,
    tools: Tools,
    known: Sequence[str] = (),
    thresholds: Mapping[str, float] | None = None,
) -> tuple[Flag, ...]:
    measured = language in held_out(tools.models[FlagKind.AUTHORSHIP])
    validation = _own_validation(language, tools) if known and not measured else None
    return assess(article, language, tools, known, thresholds, validation)


def _own_validation(language: str, tools: Tools) -> HeldOut | None:
    samples = {str(author): tuple(texts) for author, texts in confirmed_samples(language).items()}
    source = hash((tools.models[FlagKind.AUTHORSHIP].id, *samples.items()))
    with _validating:
        if language not in _validations or _validations[language][0] != source:
            _validations[language] = source, validate(samples, language, tools)
        return _validations[language][1]
