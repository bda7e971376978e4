"""The task `entities`: learn to tag the names of people, places and organisations."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from verification.engine.learning.heads import Matrix, fit_head
from verification.engine.learning.model import MAIN, Model
from verification.engine.learning.records import Answer, Case, Record
from verification.engine.learning.task import Recipe, Task
from verification.engine.text.language import detect_language
from verification.engine.text.names import vocabulary
from verification.engine.text.names.features import GROUPS, TokenisedSentence, has_case
from verification.engine.text.names.tagger import KINDS, Span, features_of, spans_of
from verification.engine.tools import Tools

_STAND_IN_EVERY = 5  # one caseless sentence in this many is also learnt without its spelling


class EntitiesRecord(Record):
    tokens: list[str] = Field(min_length=1, max_length=2000)
    tags: list[Annotated[str, Field(pattern=r"^(O|[BI]-(PER|LOC|ORG))$")]] | None = None

    @model_validator(mode="after")
    def _one_tag_a_token(self) -> Self:
        if self.tags is not None and len(self.tags) != len(self.tokens):
            raise ValueError(f"there are {len(self.tokens)} tokens but {len(self.tags)} tags")
        return self

    @cached_property
    def spans(self) -> set[Span]:
        """Kept, since a bootstrap asks for them hundreds of times."""
        found: list[Span] = []
        for at, tag in enumerate(self.tags or ()):
            if tag[0] == "I" and found and found[-1][1:] == (at, tag[2:]):
                found[-1] = (found[-1][0], at + 1, tag[2:])
            elif tag != "O":
                found.append((at, at + 1, tag[2:]))
        return set(found)


def _estimator() -> Any:
    from sklearn.linear_model import LogisticRegression

    return LogisticRegression(C=1, solver="saga", tol=0.05, random_state=0)


class EntitiesTask(Task[EntitiesRecord, TokenisedSentence]):
    name = "entities"
    labels = KINDS
    positive = "PER"
    headline = "span_f1"
    record_type = EntitiesRecord
    recipes = {
        "default": Recipe(
            "Each word's spelling and shape, and its neighbours', with what the encoder's "
            "vocabulary and a list of places say of them",
            GROUPS,
            _estimator,
        ),
        "plain": Recipe("Spelling and shape alone", ("spelling", "shape"), _estimator),
    }

    def golds(self, record: EntitiesRecord) -> list[str | None]:
        if record.tags is None:
            return [None] * len(record.tokens)
        return [tag.rpartition("-")[2] for tag in record.tags]

    def fold_key(self, record: EntitiesRecord) -> str:
        return record.group or " ".join(record.tokens)

    def describe(
        self, records: Sequence[EntitiesRecord], groups: Sequence[str], tools: Tools
    ) -> Iterator[TokenisedSentence]:
        for record in records:
            yield TokenisedSentence(
                record.tokens, record.lang or detect_language(" ".join(record.tokens))
            )

    def prepare(
        self, model: Model, records: Sequence[EntitiesRecord], examples: Sequence[TokenisedSentence]
    ) -> Model:
        model = model.with_card(languages=tuple(sorted({one.language for one in examples})))
        if "vocabulary" not in model.card.groups:
            return model
        return replace(model, arrays=vocabulary.distil())

    def matrix(self, model: Model, examples: Sequence[TokenisedSentence]) -> Matrix:
        return features_of(model).matrix(examples)

    def fit(
        self, model: Model, records: Sequence[EntitiesRecord], examples: Sequence[TokenisedSentence]
    ) -> Model:
        model = self.prepare(model, records, examples)
        sentences: list[TokenisedSentence] = []
        golds: list[str] = []
        for number, (record, sentence) in enumerate(zip(records, examples, strict=True)):
            for variant in _variants(sentence, number) if record.tags else ():
                sentences.append(variant)
                golds += map(str, self.golds(record))
        estimator = self.recipes[model.card.recipe].estimator()
        return replace(
            model, heads={MAIN: fit_head(estimator, self.matrix(model, sentences), golds)}
        )

    def answer(self, model: Model, examples: Sequence[TokenisedSentence]) -> list[list[Answer]]:
        chances = model.probabilities(self.matrix(model, examples), KINDS)
        answers, done = [], 0
        for sentence in examples:
            own = chances[done : done + len(sentence.tokens)]
            extra, kinds = {"spans": spans_of(sentence, own)}, ["O"] * len(own)
            for first, stop, kind in extra["spans"]:
                kinds[first:stop] = [kind] * (stop - first)
            scores = own[:, KINDS.index(self.positive)].tolist()
            answers.append([Answer(*pair, extra) for pair in zip(kinds, scores, strict=True)])
            done += len(own)
        return answers

    def measure(self, cases: Sequence[Case]) -> dict[str, float]:
        """A name is right if it starts and ends where it should; for `span_f1`, in kind too."""
        right = placed = total = 0
        for case in cases:
            gold, found = case.record.spans, case.answers[0].extra["spans"]
            if case.record.tags and (gold or found):
                right += len(gold.intersection(found))
                placed += len({span[:2] for span in gold} & {span[:2] for span in found})
                total += len(gold) + len(found)
        return {"span_f1": 2 * right / total, "untyped_f1": 2 * placed / total} if total else {}

    def annotate(self, line: dict[str, Any], answers: Sequence[Answer]) -> dict[str, Any]:
        starts = {span[0] for span in answers[0].extra["spans"]}
        tags = [
            "O" if answer.label == "O" else f"{'B' if at in starts else 'I'}-{answer.label}"
            for at, answer in enumerate(answers)
        ]
        return {**line, "tags": tags}


def _variants(sentence: TokenisedSentence, number: int) -> list[TokenisedSentence]:
    """The sentence, and copies that teach the tagger to do without capitals or known words."""
    if not has_case(sentence.tokens):
        stand_in = number % _STAND_IN_EVERY == 0
        return [sentence, sentence._replace(spelling=False)] if stand_in else [sentence]
    lower = sentence._replace(tokens=[token.lower() for token in sentence.tokens])
    return [sentence, lower, sentence._replace(spelling=False), lower._replace(spelling=False)]
