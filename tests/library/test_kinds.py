"""A file holds one kind, so that a debunked claim never becomes its own evidence."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from tests.library.conftest import work
from verification.library.models import Entry, Import

UNCLEAR = "Headline,Text,Result\nNo sale,The lighthouse was sold.,False"


def held():
    return list(Entry.objects.order_by("pk").values_list("kind", "rating"))


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (
            "Text,Verdict\nIt was sold.,\nIt fell.,False",
            [("factcheck", ""), ("factcheck", "False")],
        ),
        ("claim,label\nIt was sold.,pants-fire", [("factcheck", "pants-fire")]),
        ("claim,Veredicto\nSe vendió.,Engañoso", [("factcheck", "Engañoso")]),
        ("text,rating\nIt was sold.,Mostly false", [("factcheck", "Mostly false")]),
        ("title,text,section\nFalse dawn,The harbour opened.,News", [("document", "")]),
    ],
)
def test_the_columns_decide_for_every_row(add, table, expected):
    add("a.csv", table)
    assert held() == expected


@pytest.mark.parametrize(
    ("table", "column"),
    [
        (UNCLEAR, "result"),
        ("title,text,rating\nA fine inn,The inn has ten rooms.,4", "rating"),
        ("text,finding\nIt was sold.,Fake\nIt fell.,Half true\nIt rose.,Satire", "finding"),
        ("text,النتيجة\nبيعت المنارة.,زائف", "النتيجة"),
    ],
)
def test_a_table_that_could_be_either_is_refused_until_its_kind_is_given(add, table, column):
    assert f"“{column}” may hold verdicts" in str(add("a.csv", table).faults.get())
    assert held() == []
    add("a.csv", table, kind="factcheck")
    assert all(kind == "factcheck" and rating for kind, rating in held())
    assert held()


def test_the_command_gives_the_cause_and_takes_the_kind(db, tmp_path, capsys):
    (path := tmp_path / "inns.csv").write_text("text,rating\nThe inn has ten rooms.,4")
    with pytest.raises(CommandError):
        call_command("library", "add", str(path))
    assert "--kind" in capsys.readouterr().err
    call_command("library", "add", str(path), "--kind", "documents")
    assert held() == [("document", "")]


def test_a_chosen_kind_never_makes_evidence_of_clear_fact_checks(add):
    add("a.csv", "claim,text\nIt was sold.,It was not.", kind="document")
    assert held() == [("factcheck", "")]


@pytest.mark.parametrize(
    "table", ["No,Rumour,Verdict\n1,It sank.,Bunk", "N,Bulo,Fallo\n1,Se hundió.,Falso"]
)
def test_numbered_fact_checks_do_not_pass_for_a_table_of_figures(add, table):
    assert (add("a.csv", table).status, held()) == ("failed", [])


def test_a_late_fact_check_among_documents_is_rejected(add, monkeypatch):
    monkeypatch.setattr("verification.library.importing.columns.FIRST_ROWS", 1)
    job = add("a.jsonl", [{"text": "The harbour opened."}, {"text": "It sank.", "label": "fake"}])
    assert (held(), job.rejected) == ([("document", "")], 1)


def test_an_upload_waits_for_its_preview_and_its_kind(editor, client_of):
    client, file = client_of(editor), SimpleUploadedFile("a.csv", UNCLEAR.encode())
    url = client.post("/library/imports/", {"uploads": [file]}).url
    assert "Could be either" in client.post(url).text
    assert Import.objects.get().awaits_preview
    assert (
        "Ignored columns: <bdi>result" in client.post(url, {"kind": "document", "again": ""}).text
    )
    client.post(url, {"kind": "factcheck"})
    client.post(url, {"kind": "document"})  # a second click changes nothing
    work()
    assert held() == [("factcheck", "False")]
