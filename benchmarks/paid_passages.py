"""Put one paid passage into a news article, and see whether the promotion flag points at it."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from verification.engine.encoders.inference import Encoders
from verification.engine.flags.article_text import ArticleText
from verification.engine.flags.flag import FlagState
from verification.engine.flags.text_task import TextRecord
from verification.engine.learning.model import Model
from verification.engine.retrieval.results import Article
from verification.engine.text.sentences import split_sentences

TRIALS = 60  # for each source and language, each in another article
OPENING = 30  # sentences of the article


def sentences_of(record: TextRecord) -> list[str]:
    return [record.text[start:end] for start, end in split_sentences(record.text, record.lang)]


def passages(records: Sequence[TextRecord]) -> Iterator[tuple[TextRecord, str]]:
    """An answer's advert, an invented paragraph, or three sentences of a commercial page."""
    answers = (r for r in records if (r.data_set, r.label) == ("native_ads", "neutral"))
    unpaid = {sentence for record in answers for sentence in sentences_of(record)}
    for record in (record for record in records if record.label == "promotional"):
        own = [sentence for sentence in sentences_of(record) if sentence not in unpaid]
        if record.data_set in ("ftd", "core"):
            yield record, " ".join(own[len(own) // 2 :][:3])
        elif record.data_set != "wikipedia" and 0 < len(own) <= 3:
            yield record, " ".join(own)


def report(task: Any, model: Model, records: Sequence[TextRecord]) -> None:
    """The model must have seen none of the records."""
    chance, encoders, found = random.Random(0), Encoders(), defaultdict(list)
    for record, passage in passages(records):
        found[record.lang, record.data_set].append(passage)
    news = [record for record in records if (record.genre, record.label) == ("news", "neutral")]
    for (language, name), own in sorted(found.items()):
        articles = [record for record in news if record.lang == language]
        if len(articles) < TRIALS:
            continue
        counts: Counter[str] = Counter()
        for trial, article in enumerate(chance.sample(articles, TRIALS)):
            lines, passage = sentences_of(article)[:OPENING], own[trial % len(own)]
            lines.insert(chance.randint(1, len(lines)), passage)
            flag = task.assess(model, ArticleText(Article("\n".join(lines)), language, encoders))
            paid = ArticleText(Article(passage), language, encoders).tidied
            counts["raised"] += flag.state is FlagState.RAISED
            counts["pointed at"] += any(pointer.text in paid for pointer in flag.pointers)
        print(
            f"  {language} {name}, {min(len(own), TRIALS)} passages in {TRIALS} articles:", counts
        )
