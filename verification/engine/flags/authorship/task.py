"""Learn whether a questioned text is by the writer of the known ones."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import groupby, islice

import numpy as np
from sklearn.linear_model import LogisticRegression

from verification.engine.baselines.authorship import METHODS, SUMMARIES, impostor_trials
from verification.engine.flags import thresholds
from verification.engine.flags.authorship import cuts, problems
from verification.engine.flags.authorship.habits import differing_habits
from verification.engine.flags.authorship.impostors import Impostor, impostors_of, keep_impostors
from verification.engine.flags.authorship.lineup import (
    BY_GENRE,
    CLOSENESS,
    LIKENESS,
    WORDING,
    Lineup,
)
from verification.engine.flags.authorship.problems import DIFFERENT, SAME, AuthorshipRecord
from verification.engine.flags.authorship.profiles import Profile, profile_of
from verification.engine.flags.authorship.prose import own_words
from verification.engine.flags.flag import Flag, FlagKind, FlagState, Reason, not_assessed
from verification.engine.flags.task import FlagTask, language_of
from verification.engine.flags.thresholds import HeldOut
from verification.engine.learning import metrics
from verification.engine.learning.heads import Array, Matrix
from verification.engine.learning.model import Model
from verification.engine.learning.records import Case
from verification.engine.learning.task import Recipe, TrainingError
from verification.engine.tools import Tools

FEWEST_QUESTIONED, FEWEST_KNOWN = 120, 200  # words, without quotations
_UNSURE = 0.05  # in PAN's measures, a probability this near to one half is no answer

_BATCH = 64  # problems
_AMONG_STRANGERS, _FEWEST_STRANGERS = 3, 30  # one problem in this many; impostors

_logistic = partial(LogisticRegression, C=0.2, max_iter=1000)


@dataclass(frozen=True)
class AuthorshipExample:
    language: str
    obstacle: Reason | None
    known: tuple[Profile, ...]
    questioned: Profile
    values: Mapping[str, Array]  # the feature groups that need no impostors
    # In training, it goes without these writers' impostors, as a problem from a newsroom will.
    writers: tuple[int, ...] = ()

    @property
    def texts(self) -> tuple[Profile, ...]:
        return *self.known, self.questioned


_Problem = tuple[AuthorshipRecord, AuthorshipExample]


class AuthorshipTask(FlagTask[AuthorshipRecord, AuthorshipExample]):
    name = "authorship"
    kind = FlagKind.AUTHORSHIP
    labels = (SAME, DIFFERENT)
    positive, suspect = SAME, DIFFERENT
    headline = "auc"
    record_type = AuthorshipRecord
    recipes = {
        "meta": Recipe(
            "A calibrated meta-model over six views of the texts' closeness among similar writers",
            ("wording", "likeness", "genre", "amount"),
            _logistic,
        ),
        "everything": Recipe(
            "The meta-model over those views and all of the paper's methods",
            ("wording", "closeness", "genre", "amount", "impostors", *METHODS),
            _logistic,
        ),
        **{name: Recipe(summary, (name,), _logistic) for name, summary in SUMMARIES.items()},
    }

    def golds(self, record: AuthorshipRecord) -> list[str | None]:
        return [None if record.label == problems.BACKGROUND else record.label]

    def teaches(self, record: AuthorshipRecord, example: AuthorshipExample) -> bool:
        return not record.measure_only

    def grouped(self, records: Sequence[AuthorshipRecord]) -> Sequence[AuthorshipRecord]:
        writers = problems.writers(records)

        def placed(record: AuthorshipRecord) -> AuthorshipRecord:
            both = writers[record.known[0]], writers[record.questioned]
            return record.model_copy(update={"group": f"writer {both[0]}", "writer_codes": both})

        return [placed(record) if record.known else record for record in records]

    def describe(
        self, records: Sequence[AuthorshipRecord], groups: Sequence[str], tools: Tools
    ) -> Iterator[AuthorshipExample]:
        profile = cache(profile_of)  # problems share texts
        for record in records:
            language = language_of(record, record.questioned)
            texts, text = own_words(record.known, record.questioned)
            questioned = profile(text, language)
            known = tuple(profile(own, language) for own in texts)
            words = sum(own.word_count for own in known), questioned.word_count
            # With only copies of itself to go by, the forced choice is "same", and not assessed.
            known = known or (questioned,)
            values = {name: METHODS[name](known, questioned) for name in groups if name in METHODS}
            amounts = np.log(np.maximum(words, FEWEST_QUESTIONED) / 1000)
            values["amount"] = np.array([len(known) == 1, *amounts])
            obstacle = _obstacle(*words)
            writers = record.writer_codes
            yield AuthorshipExample(language, obstacle, known, questioned, values, writers)

    def row_weights(self, records: Sequence[AuthorshipRecord]) -> Array:
        """A large set of one genre does not drown the others."""
        sizes = Counter((record.data_set, record.lang) for record in records)
        weights = np.array([sizes[record.data_set, record.lang] ** -0.5 for record in records])
        return np.asarray(weights / weights.mean())

    def fit(
        self,
        model: Model,
        records: Sequence[AuthorshipRecord],
        examples: Sequence[AuthorshipExample],
    ) -> Model:
        """The known texts become the impostors. `records` must have been through `grouped`."""
        taught = [pair for pair in zip(records, examples, strict=True) if self.teaches(*pair)]
        posed = [pair for pair in taught if self.golds(pair[0]) != [None]]
        if len({record.label for record, _ in posed}) < len(self.labels):
            raise TrainingError("Too few records are left once those for measuring are set aside.")
        candidates = (
            Impostor(profile, example.language, record.data_set, example.writers[0])
            for record, example in taught
            if record.known
            for profile in example.known
        )
        model = keep_impostors(model, candidates)
        return super().fit(model, *zip(*_also_among_strangers(model, posed), strict=True))

    def matrix(self, model: Model, examples: Sequence[AuthorshipExample]) -> Matrix:
        intrinsic = set(model.card.groups) <= set(METHODS)
        lineups = [None] * len(examples) if intrinsic else _line_up(model, examples)
        return np.array(list(map(partial(_row, model), examples, lineups)), np.float32)

    def suspicions(self, model: Model, examples: Sequence[AuthorshipExample]) -> list[float]:
        return [
            float(p) for p in model.probabilities(self.matrix(model, examples), [DIFFERENT])[:, 0]
        ]

    def flag(
        self, model: Model, example: AuthorshipExample, score: float, known: HeldOut | None = None
    ) -> Flag:
        own = thresholds.held_out(model).get(example.language, known)
        scores = own or cuts.stand_in(model, example.language)
        flag = super().flag(model, example, score, scores)
        if scores is None or flag.cut is None:
            return flag
        flag = cuts.with_rates(flag, own, thresholds.threshold_of(model))
        if flag.state is FlagState.CLEAR and cuts.leans_to_another(score, scores):
            return replace(flag, state=FlagState.NOT_ASSESSED, reason=Reason.CANNOT_TELL)
        return flag

    def held_out(self, cases: Sequence[Case]) -> dict[str, HeldOut]:
        return super().held_out(cuts.in_panels(cases))

    def conclude(self, model: Model, cases: Sequence[Case], folds: Mapping[int, Model]) -> Model:
        return cuts.with_unmeasured(super().conclude(model, cases, folds), cases)

    def assess(
        self, model: Model, record: AuthorshipRecord, tools: Tools, known: HeldOut | None
    ) -> Flag:
        """The flag for one article, with its plot, and the habits behind any doubt."""
        (problem,) = self.describe([record], model.card.groups, tools)
        if problem.obstacle:
            return not_assessed(self.kind, problem.obstacle, problem.language)
        (lineup,) = _line_up(model, [problem])
        row = np.array([_row(model, problem, lineup)], np.float32)
        flag = self.flag(model, problem, float(model.probabilities(row, [DIFFERENT])[0, 0]), known)
        if flag.state is not FlagState.CLEAR:
            written = " ".join([record.questioned, *record.known])
            habits = differing_habits(problem.known, problem.questioned, written, problem.language)
            flag = replace(flag, pointers=habits)
        return replace(flag, plot=lineup.plot() if lineup else ())

    def measure(self, cases: Sequence[Case]) -> dict[str, float]:
        """Adds PAN's measures, in which "cannot tell" costs less than a wrong answer."""
        figures = super().measure(cases)
        golds, labels, scores = metrics.flatten(cases)
        if len(golds):
            answered = abs(scores - 0.5) > _UNSURE
            right = float(((golds == labels) & answered).sum())
            figures["c_at_1"] = right * (2 - float(answered.mean())) / len(golds)
            figures["pan_f1"] = 2 * right / float(len(golds) + answered.sum())
        return figures


def _obstacle(known_words: int, questioned_words: int) -> Reason | None:
    if questioned_words < FEWEST_QUESTIONED:
        return Reason.TOO_SHORT
    if known_words < FEWEST_KNOWN:
        return Reason.TOO_LITTLE_KNOWN_WRITING if known_words else Reason.NO_KNOWN_WRITING
    return None


def _also_among_strangers(model: Model, posed: Sequence[_Problem]) -> Iterator[_Problem]:
    """Each problem, and some again without any impostor from their own data set.

    A newsroom's texts are seldom of the impostors' kind, and then any two of them look alike.
    These problems teach the model to allow for that.
    """
    writers: dict[str, set[int]] = defaultdict(set)
    for record, problem in posed:
        writers[record.data_set].update(problem.writers)
    for at, (record, problem) in enumerate(posed):
        yield record, problem
        if at % _AMONG_STRANGERS == 0:
            own = tuple(writers[record.data_set])
            impostors = model.arrays.get(f"{problem.language}.writers", np.zeros(0))
            if np.isin(impostors, own, invert=True).sum() >= _FEWEST_STRANGERS:
                yield record, replace(problem, writers=own)


def _line_up(model: Model, posed: Sequence[AuthorshipExample]) -> Iterator[Lineup | None]:
    """None for a problem in a language that the model has no impostors in."""
    for language, run in groupby(posed, lambda problem: problem.language):
        impostors = impostors_of(model, language)
        while batch := list(islice(run, _BATCH)):
            if impostors is None:
                yield from [None] * len(batch)
                continue
            placed = impostors.place(text for problem in batch for text in problem.texts)
            for problem in batch:
                yield Lineup(impostors, [placed[text] for text in problem.texts], problem.writers)


def _row(model: Model, problem: AuthorshipExample, lineup: Lineup | None) -> Array:
    def values(group: str) -> Array:
        match group:
            case "wording":
                width = (1 + model.card.settings["genres"]) * WORDING
                return lineup.wording() if lineup else np.zeros(width)
            case "likeness":
                return lineup.closeness[:LIKENESS] if lineup else np.zeros(LIKENESS)
            case "closeness":
                return lineup.closeness if lineup else np.zeros(CLOSENESS)
            case "genre":
                width = model.card.settings["genres"] * BY_GENRE
                return lineup.by_genre() if lineup else np.zeros(width)
            case "impostors":
                return impostor_trials(lineup) if lineup else np.zeros(1)
        return problem.values[group]

    return np.concatenate([values(group) for group in model.card.groups])
