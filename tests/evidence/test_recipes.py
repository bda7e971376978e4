"""Every recipe trains, survives its file, and answers. The records are invented."""

import pytest

from verification.engine.learning.files import read_model, write_model
from verification.engine.learning.training import predict, train
from verification.engine.tasks import get_task

TOWNS = ["Arbury", "Brenton", "Corvale", "Dunlow", "Elsmere", "Farley", "Gorton", "Halmark"]


def lines(task):
    for number, town in enumerate(TOWNS):
        claim = f"{town} has opened a library."
        texts = [f"A new library opened in {town} on Monday.", "Rain is expected on Friday."]
        denial = f"No library has opened in {town}, and the story is false."
        if task == "pages":
            labels = ["useful", "not_relevant"]
            pages = [{"text": t, "label": label} for t, label in zip(texts, labels, strict=True)]
            yield {"claim": claim, "pages": [{"file": None, "label": "not_relevant"}, *pages[::-1]]}
        elif task == "passages":
            labelled = zip(texts, ["useful", "not_useful"], strict=True)
            yield {
                "claim": claim,
                "passages": [{"text": t, "label": label} for t, label in labelled],
            }
        elif task == "stance":
            yield {"claim": claim, "text": texts[0], "label": "supports"}
            yield {"claim": claim, "text": denial, "label": "refutes"}
        else:
            text, label = (texts[0], "supported") if number % 2 else (denial, "refuted")
            yield {"claim": claim, "evidence": [{"url": None, "text": text}], "label": label}


@pytest.mark.parametrize(
    ("name", "recipe"),
    [(n, r) for n in ("pages", "passages", "stance", "verdict") for r in get_task(n).recipes],
)
def test_a_recipe_learns_a_plain_pattern(tools, name, recipe):
    task = get_task(name)
    records = [task.record_type.model_validate({"lang": "en", **line}) for line in lines(name)]
    model = read_model(write_model(train(task, records, tools, recipe)[0]))
    scores = {True: [], False: []}
    for record, answers in zip(records, predict(task, model, records, tools), strict=True):
        for gold, answer in zip(task.golds(record), answers, strict=True):
            scores[gold == task.positive].append(answer.score)
    assert min(scores[True]) > max(scores[False])
    assert model.card.report.records == len(records)
