"""The scikit-learn estimators that the evidence recipes name."""

from typing import Any

from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import (
    ExtraTreesClassifier,
    GradientBoostingClassifier,
    RandomForestClassifier,
    VotingClassifier,
)
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC


def linear(strength: float = 0.1) -> Any:
    return make_pipeline(StandardScaler(), LogisticRegression(C=strength, max_iter=1000))


def linear_on_scaled() -> Any:
    """For a task that scales its own rows."""
    return LogisticRegression(C=0.3, max_iter=1000)


def extra_trees() -> Any:
    return ExtraTreesClassifier(150, min_samples_leaf=5, max_features=0.3, random_state=0)


def linear_and_trees() -> Any:
    """The line is surer where evidence is plain, and the trees are steadier where it is thin."""
    both = [("line", LogisticRegression(C=0.02, max_iter=1000)), ("trees", extra_trees())]
    vote = VotingClassifier(both, voting="soft", flatten_transform=False)
    return make_pipeline(StandardScaler(), vote)


def naive_bayes() -> Any:
    return GaussianNB()


def forest() -> Any:
    return RandomForestClassifier(150, random_state=0)


def boosted() -> Any:
    return GradientBoostingClassifier(random_state=0)


def linear_svm() -> Any:
    machine = LinearSVC(class_weight="balanced", dual=False)
    return make_pipeline(StandardScaler(), CalibratedClassifierCV(machine, cv=2, ensemble=False))
