"""The paper's features and classifier, and how it divides the records between them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from verification.engine.baselines.promotion import content, syntax
from verification.engine.baselines.promotion.likelihood import Likelihood, trigrams
from verification.engine.flags.feature_groups import FeatureGroup, Measures
from verification.engine.flags.text_task import TextExample, TextFlagTask, TextRecord
from verification.engine.learning.heads import fit_head
from verification.engine.learning.model import MAIN, Model
from verification.engine.learning.task import Recipe

LIKELIHOODS = ("letter_model", "word_model", "grammar")


def _stumps() -> Any:
    from sklearn.ensemble import GradientBoostingClassifier

    return GradientBoostingClassifier(max_depth=1, n_estimators=200, random_state=0)


FEATURE_GROUPS: dict[str, FeatureGroup] = {
    "letter_model": Likelihood(lambda text: trigrams(text.letters), outcomes=100),
    "word_model": Likelihood(lambda text: trigrams(text.words), outcomes=50_000),
    "grammar": Likelihood(syntax.rules, outcomes=1000, by_sentence=True),
    "content": Measures(content.content),
    "word_classes": Measures(syntax.word_classes),
    "structure": Measures(content.structure),
    "links": Measures(content.links),
    "sentiment": Measures(content.sentiment),
}
RECIPES = {
    "paper": Recipe(
        "The paper's: language models and grammars for each label, with content, "
        "structure, link and sentiment features, in boosted stumps",
        (*LIKELIHOODS, "content", "word_classes", "structure", "links", "sentiment"),
        _stumps,
    ),
}


def fit_in_two_parts(
    task: TextFlagTask, model: Model, records: Sequence[TextRecord], examples: Sequence[TextExample]
) -> Model:
    """A language model flatters its own texts, so 70% train those and 30% the classifier."""
    by_label = [[at for at, r in enumerate(records) if r.label == name] for name in task.labels]
    later = [at for rows in by_label for n, at in enumerate(rows) if n % 10 in (0, 3, 6)]
    first = sorted(set(range(len(records))) - set(later)) or later
    model = task.prepare(model, [records[at] for at in first], [examples[at] for at in first])
    head = fit_head(
        task.recipes[model.card.recipe].estimator(),
        task.matrix(model, [examples[at] for at in later]),
        [str(records[at].label) for at in later],
    )
    return replace(model, heads={MAIN: head})
