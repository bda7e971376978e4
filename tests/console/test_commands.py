import json

import pytest
from django.core.management import CommandError

from tests.registry import toy
from tests.registry.toy import TASK
from verification.engine.learning.files import read_model
from verification.registry import active
from verification.registry.models import ModelVersion


def test_predict_answers_each_record_in_order_and_keeps_its_fields(command, file_of):
    rows = [{"id": 7, "text": "tax", "mine": ["é"]}, {"text": "thanks"}, {"text": ""}]
    answered = [json.loads(line) for line in command("predict", TASK, file_of(rows)).splitlines()]
    assert [row["label"] for row in answered[:2]] == ["checkworthy", "other"]
    assert answered[0]["score"] > 0.5 > answered[1]["score"]
    assert [{k: row[k] for k in given} for row, given in zip(answered, rows, strict=True)] == rows


def test_train_prints_only_an_id_and_builds_on_the_active_model(command, file_of, base):
    model_id = command("train", TASK, file_of(toy.rows(toy.SPORT, 40))).removesuffix("\n")
    assert ModelVersion.objects.get(pk=model_id).card.parent == base.id
    assert active.active_versions() == {TASK: base.id}
    goals = file_of([{"text": "goals scored"}])
    assert json.loads(command("predict", TASK, goals, "--model", model_id))["score"] > 0.8

    command("models", "promote", model_id)  # training measured it, so it needs no reason
    assert f"* {model_id[:12]}" in command("models", "list")
    assert "invented, 40 records" in command("models", "show", model_id)
    command("models", "rollback", TASK)
    steps = [line.split()[3] for line in command("models", "history", TASK).splitlines()]
    assert steps == ["rolled_back", "promoted", "shipped"]


def test_a_model_for_shipping_stands_alone(command, file_of, tmp_path):
    out, data = tmp_path / "new.model", file_of(toy.rows(toy.SPORT, 40))
    model_id = command("train", TASK, data, "--out", out, "--promote", "--terms", "CC0").strip()
    model = read_model(out.read_bytes())
    assert (model.id, model.card.parent, model.card.training_sets[0].terms) == (model_id, "", "CC0")
    assert active.active_versions() == {TASK: model_id}


def test_evaluate_cross_validates_a_recipe_or_scores_a_model(command, file_of, base):
    data = file_of(toy.rows(toy.SPORT, 60))
    fitted = json.loads(command("evaluate", TASK, data, "--json", "--ablate"))
    scored = json.loads(command("evaluate", TASK, data, "--json", "--model", base.id))
    assert (
        fitted["figures"]["all"]["macro_f1"]["low"] > scored["figures"]["all"]["macro_f1"]["high"]
    )
    assert fitted["ablation"]["words"] < fitted["ablation"]["pairs"]
    assert ModelVersion.objects.count() == 1


def test_compare_prints_the_examples_that_differ(command, file_of):
    model_id = command("train", TASK, file_of(toy.rows(toy.SPORT, 40))).strip()
    printed = command("models", "compare", model_id, file_of(toy.rows(toy.SPORT, 30, seed=1)))
    assert "30 unseen records: better" in printed
    assert "label checkworthy, candidate checkworthy, active other: 'w" in printed


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (b'{"text": "a", "label": "other"}\n{"label": "other"}\n', [], "line 2: “text”"),
        (b'{"text": "a", "label": "other"}\n\n{"text": \n', [], "line 3: This is not valid JSON"),
        (b"text,label\na,other\n", ["--recipe", "default"], "at least two"),
        (b"text,label\na,other\n", ["--recipe", "magic"], "It has: default"),
        (b"", [], "no rows"),
    ],
)
def test_train_names_what_is_wrong(command, file_of, content, options, message):
    with pytest.raises(CommandError, match=message):
        command("train", TASK, file_of(content), *options)


def test_a_missing_file_or_model_is_named(command, file_of, tmp_path):
    with pytest.raises(CommandError, match=r"absent\.csv: No such file"):
        command("predict", TASK, tmp_path / "absent.csv")
    with pytest.raises(CommandError, match="No one model has the id abcdef"):
        command("predict", TASK, file_of([{"text": "a"}]), "--model", "abcdef")
