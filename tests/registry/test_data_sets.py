import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.registry import toy
from verification.engine.tasks import TASK_NAMES, get_task
from verification.registry import data_sets
from verification.registry.credits import public_credit
from verification.registry.labelled_rows import LabelledRow, read_lines
from verification.registry.samples import SAMPLES
from verification.registry.versions import RegistryError


def upload(content):
    return data_sets.add(toy.ToyTask(), io.BytesIO(content), "invented.csv", "", None)


def test_a_spreadsheet_is_read_like_json_lines(ship):
    saved = "Our labels\r\n\r\nText;Label;Language\r\nLa deuda subió;Checkworthy ;ES\r\n;;\r\n"
    clean = toy.as_lines([{"text": "La deuda subió", "label": "checkworthy", "lang": "es"}])
    assert upload(saved.encode("utf-8-sig")) == upload(clean)


def test_bad_rows_are_named_by_line_and_the_rest_are_kept(ship):
    found = upload(b"text,label\nTax rose,checkworthy\nHello,maybe\n,other\nThanks,\nHi,other\n")
    assert [record.text for record in data_sets.records_of(found)] == ["Tax rose", "Hi"]
    assert [line for line, _ in found.problems] == [3, 4, 5]
    for (_, message), cause in zip(found.problems, ["“maybe”", "“text”", "no label"], strict=True):
        assert cause in message


@pytest.mark.parametrize(
    ("content", "cause"), [(b"text,label\nHello,7\n", "Line 2"), (b"a,b\n1,2\n", "header")]
)
def test_a_file_without_a_good_row_is_refused_with_the_cause(ship, content, cause):
    with pytest.raises(RegistryError, match=cause):
        upload(content)


def test_too_many_rows_are_refused(ship, monkeypatch):
    monkeypatch.setattr(data_sets, "MAX_ROWS", 5)
    with pytest.raises(RegistryError, match="more than 5 rows"):
        upload(toy.as_lines(toy.rows(toy.SPORT, 6)))


def test_an_upload_cannot_name_a_folder_of_the_server(ship):
    found = upload(toy.as_lines([{"text": "Hi", "label": "other", "folder": "/srv"}]))
    assert next(data_sets.records_of(found)).folder == ""


@given(st.lists(st.text("ab ,;\"'عγ\n", min_size=1).map(str.strip).filter(bool), min_size=1))
def test_any_text_survives_a_csv_file(texts):
    saved = io.StringIO()
    csv.writer(saved).writerows([("text", "label"), *((text, "other") for text in texts)])
    lines = read_lines(toy.ToyTask(), io.BytesIO(saved.getvalue().encode()))
    assert [line.record.text for line in lines] == texts


@pytest.mark.parametrize("name", TASK_NAMES)
def test_the_sample_of_each_task_is_a_good_row_that_is_kept_whole(name):
    task = get_task(name)
    (line,) = read_lines(task, io.BytesIO(toy.as_lines([SAMPLES[name]])))
    assert isinstance(line, LabelledRow)
    assert task.record_type.model_validate_json(data_sets.as_lines([line.record])) == line.record


def test_a_public_set_is_credited_by_its_ids_and_not_by_a_files_name():
    assert "ODC-BY" in public_credit([toy.ToyRecord(id="wice-12", text="")])
    assert not public_credit([toy.ToyRecord(id="12", text="", data_set="spanish")])
