import re

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.registry import toy
from tests.registry.toy import TASK
from verification.audit.models import TrailEntry
from verification.console import job_kinds
from verification.console.models import ModelJob
from verification.console.templatetags.console import measure_of
from verification.engine.learning.files import write_model
from verification.jobs.leases import JobLease
from verification.registry import active
from verification.registry.models import Comparison, DataSet


def post(client, name, *args, **data):
    return client.post(reverse(f"console:{name}", args=args), data, follow=True)


def page(client, name, *args, **headers):
    return client.get(reverse(f"console:{name}", args=args), headers=headers, follow=True).text


def upload(client, rows):
    return post(client, "data", TASK, file=SimpleUploadedFile("sport.jsonl", toy.as_lines(rows)))


def test_from_upload_to_roll_back(signed_in, base):
    rows = [{"text": "<b>Goals</b>", "label": "other"}, {"text": "x"}, *toy.rows(toy.SPORT, 40)]
    preview = upload(signed_in, rows).text
    assert "&lt;b&gt;Goals" in preview
    assert "Rows left out: 1" in preview

    data = DataSet.objects.get()
    assert "Waiting" in post(signed_in, "train", TASK, sources=data.pk, recipe="adapt").text
    job_kinds.run(JobLease.acquire(ModelJob.objects.all()))
    job = ModelJob.objects.get()
    assert "by more than chance" in page(signed_in, "job", job.pk)
    assert re.search(r"w\d+ w\d+", page(signed_in, "differences", job.comparison_id))

    post(signed_in, "promote", job.candidate_id)
    assert active.active_versions() == {TASK: job.candidate_id}
    post(signed_in, "roll_back", TASK, active.current_activations()[TASK].pk)
    assert active.active_versions() == {TASK: base.id}

    post(signed_in, "delete_data_set", data.pk)
    assert not re.search(r"w\d+ w\d+", page(signed_in, "differences", job.comparison_id))
    assert [
        entry.action for entry in TrailEntry.objects.filter(actor=data.created_by).order_by("pk")
    ] == [
        "data_set.uploaded",
        "job.started",
        "model.trained",
        "model.compared",
        "model.promoted",
        "model.rolled_back",
        "data_set.deleted",
    ]


def test_an_imported_model_is_unmeasured_until_it_is_compared(signed_in, base):
    file = SimpleUploadedFile("theirs.model", write_model(toy.trained(toy.records(toy.SPORT, 200))))
    post(signed_in, "models", file=file)
    job_kinds.run(JobLease.acquire(ModelJob.objects.all()))
    imported = ModelJob.objects.get().candidate_id
    assert post(signed_in, "promote", imported).status_code == 400

    upload(signed_in, toy.rows(toy.SPORT, 30, seed=1))
    post(signed_in, "compare", imported, sources=DataSet.objects.get().pk)
    job_kinds.run(JobLease.acquire(ModelJob.objects.all()))
    assert Comparison.objects.get().result["outcome"] == "better"
    assert post(signed_in, "promote", imported).status_code == 200
    assert post(signed_in, "export", base.id).content == write_model(base)


def test_a_corrupt_model_file_is_refused_at_once(signed_in):
    response = post(signed_in, "models", file=SimpleUploadedFile("theirs.model", b"not a model"))
    assert "not a whole Factcheck Desk model file" in response.text
    assert not ModelJob.objects.exists()


def test_a_card_draws_its_charts_without_decimal_commas(signed_in, base):
    active.active_versions()
    card = page(signed_in, "version", base.id, accept_language="es")
    assert card.count("<svg") == 3
    assert base.id in card
    assert not re.search(r' (x|y|cx|cy|r|width|height|fill-opacity)="[^"]*,', card)


def test_a_measure_of_one_label_names_it():
    assert measure_of("f1", "stance") == "F1 for “supports”"
    assert measure_of("macro_f1", "stance") == "Macro-F1"
