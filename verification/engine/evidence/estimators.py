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


def linear_and_trees() -> Any:
    trees = ExtraTreesClassifier(150, min_samples_leaf=5, max_features=0.3, random_state=0)
    members = [("linear", linear(0.02)), ("trees", trees)]
    return VotingClassifier(members, voting="soft", flatten_transform=False)


def naive_bayes() -> Any:
    return GaussianNB()


def forest() -> Any:
    return RandomForestClassifier(150, random_state=0)


def boosted() -> Any:
    return GradientBoostingClassifier(random_state=0)


def linear_svm() -> Any:
    machine = LinearSVC(class_weight="balanced", random_state=0)
    return make_pipeline(StandardScaler(), CalibratedClassifierCV(machine, cv=2, ensemble=False))
