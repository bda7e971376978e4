"""Learn whether a questioned text is by the writer of the known ones."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np
from sklearn.linear_model import LogisticRegression

from verification.engine.baselines.authorship import METHODS, SUMMARIES, impostor_trials
from verification.engine.flags.authorship import problems
from verification.engine.flags.authorship.habits import differing_habits
from verification.engine.flags.authorship.impostors import Impostor, impostors_of, keep_impostors
from verification.engine.flags.authorship.lineup import BY_GENRE, CLOSENESS, Lineup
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
from verification.engine.learning.task import Recipe
from verification.engine.tools import Tools

FEWEST_QUESTIONED, FEWEST_KNOWN = 120, 200  # words, without quotations
_UNSURE = 0.05  # in PAN's measures, a probability this near to one half is no answer
_IMPOSTORS_A_SET, _IMPOSTORS_A_WRITER = 200, 6

_logistic = partial(LogisticRegression, C=0.5, max_iter=1000)


@dataclass(frozen=True)
class AuthorshipExample:
    language: str
    obstacle: Reason | None
    known: tuple[Profile, ...]
    questioned: Profile
    values: Mapping[str, Array]  # the feature groups that need no impostors
    left_out: Collection[int] = ()  # in training, the impostors by either text's writer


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
            ("closeness", "genre", "amount"),
            _logistic,
        ),
        "everything": Recipe(
            "The meta-model over those views and all of the paper's methods",
            ("closeness", "genre", "amount", "impostors", *METHODS),
            _logistic,
        ),
        **{name: Recipe(summary, (name,), _logistic) for name, summary in SUMMARIES.items()},
    }

    def golds(self, record: AuthorshipRecord) -> list[str | None]:
        return [None if record.label == problems.BACKGROUND else record.label]

    def grouped(self, records: Sequence[AuthorshipRecord]) -> Sequence[AuthorshipRecord]:
        writers = problems.writers(records)
        return [
            record.model_copy(update={"group": f"writer {writers[record.known[0]]}"})
            if record.known
            else record
            for record in records
        ]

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
            yield AuthorshipExample(language, _obstacle(*words), known, questioned, values)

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
        """The known texts become the impostors. Each problem then goes without its own writers',
        as a problem from a newsroom will."""
        writers = problems.writers(records)
        chosen = _choose_impostors(records, examples, writers)
        model = keep_impostors(model, chosen)
        blinded = []
        for record, example in zip(records, examples, strict=True):
            own = {writers[text] for text in (*record.known, record.questioned)}
            theirs = enumerate(chosen.get(example.language, []))
            blinded.append(replace(example, left_out=[at for at, i in theirs if i.writer in own]))
        return super().fit(model, records, blinded)

    def matrix(self, model: Model, examples: Sequence[AuthorshipExample]) -> Matrix:
        intrinsic = set(model.card.groups) <= set(METHODS)
        rows = [_row(model, e, None if intrinsic else _line_up(model, e)) for e in examples]
        return np.array(rows, np.float32)

    def suspicions(self, model: Model, examples: Sequence[AuthorshipExample]) -> list[float]:
        return [
            float(p) for p in model.probabilities(self.matrix(model, examples), [DIFFERENT])[:, 0]
        ]

    def flag(
        self, model: Model, example: AuthorshipExample, score: float, known: HeldOut | None = None
    ) -> Flag:
        flag = super().flag(model, example, score, known)
        if flag.state is FlagState.CLEAR and score > 0.5:  # leans the other way, short of the cut
            return replace(flag, state=FlagState.NOT_ASSESSED, reason=Reason.CANNOT_TELL)
        return flag

    def assess(
        self, model: Model, record: AuthorshipRecord, tools: Tools, known: HeldOut | None
    ) -> Flag:
        """The flag for one article, with its plot, and the habits behind any doubt."""
        (problem,) = self.describe([record], model.card.groups, tools)
        if problem.obstacle:
            return not_assessed(self.kind, problem.obstacle, problem.language)
        lineup = _line_up(model, problem)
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


def _choose_impostors(
    records: Sequence[AuthorshipRecord],
    examples: Sequence[AuthorshipExample],
    writers: Mapping[str, int],
) -> dict[str, list[Impostor]]:
    """By language, a spread of the known texts."""
    candidates: dict[int, tuple[str, Impostor]] = {}
    for record, example in zip(records, examples, strict=True):
        for profile in example.known if record.known else ():
            impostor = Impostor(profile, record.data_set, writers[record.known[0]])
            opening = zlib.crc32(profile.text[:200].encode(errors="replace"))
            candidates.setdefault(opening, (example.language, impostor))
    chosen = defaultdict(list)
    taken: Counter[object] = Counter()
    for _, (language, impostor) in sorted(candidates.items()):
        genre, writer = (language, impostor.genre), impostor.writer
        room = taken[genre] < _IMPOSTORS_A_SET and taken[writer] < _IMPOSTORS_A_WRITER
        if room and impostor.profile.word_count >= FEWEST_KNOWN:
            chosen[language].append(impostor)
            taken.update([genre, writer])
    return chosen


def _line_up(model: Model, problem: AuthorshipExample) -> Lineup | None:
    impostors = impostors_of(model, problem.language)
    texts = [*problem.known, problem.questioned]
    return Lineup(impostors, texts, problem.left_out) if impostors else None


def _row(model: Model, problem: AuthorshipExample, lineup: Lineup | None) -> Array:
    def values(group: str) -> Array:
        match group:
            case "closeness":
                return lineup.closeness if lineup else np.zeros(CLOSENESS)
            case "genre":
                width = model.card.settings["genres"] * BY_GENRE
                return lineup.by_genre() if lineup else np.zeros(width)
            case "impostors":
                return impostor_trials(lineup) if lineup else np.zeros(1)
        return problem.values[group]

    return np.concatenate([values(group) for group in model.card.groups])
