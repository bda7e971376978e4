"""Small invented claims that trip plain NLI. They are model-labelled, and never trained on."""

import json
from pathlib import Path

import pytest

from tests.evidence.conftest import page
from verification.engine.claims.claim import Claim
from verification.engine.learning.training import predict
from verification.engine.tasks import get_task

LINES = Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]


@pytest.fixture(scope="module")
def predicted(tools):
    task = get_task("verdict")
    records = [task.record_type.model_validate(case) for case in CASES]
    return [answer for [answer] in predict(task, tools.models["verdict"], records, tools)]


def test_nearly_all_are_right_and_none_is_the_opposite(predicted):
    pairs = [(case["label"], answer.label) for case, answer in zip(CASES, predicted, strict=True)]
    assert not [pair for pair in pairs if set(pair) == {"supported", "refuted"}]
    assert sum(gold == label for gold, label in pairs) >= 0.85 * len(pairs)


@pytest.mark.parametrize("at", [2, 9, 15, 23])
def test_a_check_gives_what_predict_gives(decide, predicted, at):
    case = CASES[at]
    found = [page(rank, e["text"], e["url"]) for rank, e in enumerate(case["evidence"], 1)]
    verdict = decide(found, Claim(case["claim"], case["lang"])).verdict
    assert (verdict.label, verdict.p_true) == (predicted[at].label, predicted[at].score)
