import io
import json

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given
from hypothesis import strategies as st

from tests.checks.stand_ins import CLAIM
from tests.checks.test_erasure import everything_stored
from verification.checks.forms.batch import ColumnsForm
from verification.checks.models import Batch, Check

OTHER = "The ferry costs double, the mayor says."
PHONE = "+44 7700 900123"


@pytest.fixture
def send(browser):
    """`send(content)` shows the preview, and `send(content, preview, **changes)` answers it."""

    def send(content, preview=None, **fields):
        body = content if isinstance(content, bytes) else content.encode()
        if preview:
            form = preview.context["columns"]
            shown = {field.name: field.initial or "" for field in form}
            fields = {**shown, "shown": form.shown, **fields}
        file = SimpleUploadedFile("tips.csv", body)
        return browser.post("/checks/batch/", {"file": file, "providers": ["searxng"], **fields})

    return send


def inputs(preview):
    return [submission.input for submission in preview.context["read"].submissions]


def workbook(*rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        f'Claim to check,Tipster,Phone\n{CLAIM},Ida,{PHONE}\n"{OTHER}",Bo,{PHONE}',
        f'Claim text,Link\n{CLAIM},https://a.example/1\n"{OTHER}",https://a.example/2',
        f"Claim ID;Claim text\n1;{CLAIM}\nClaim ID;Claim text\n2;{OTHER}",
        f"Weekly claims\n\nPhone\tClaim\n{PHONE}\t{CLAIM}\n{PHONE}\t{OTHER}",
        f'{CLAIM},WHO\n"{OTHER}",Ida',
        f'Ida, {CLAIM}, {PHONE}\nBo, "{OTHER}", {PHONE}',
        f"{CLAIM}\n{OTHER}",
        f"Rumour;Speaker;Date\n{CLAIM};;\n{OTHER};;",
        f"claim\n{CLAIM}\n{OTHER}",
        "\n".join(json.dumps({"phone": PHONE, "rumour": text}) for text in (CLAIM, OTHER)),
        workbook(["Phone", "Claim"], [PHONE, CLAIM], [], [PHONE, OTHER]),
    ],
)
def test_only_the_claims_leave_or_are_stored_and_not_before_the_preview(
    send, work, provider, content
):
    preview = send(content, start="")
    assert inputs(preview) == [CLAIM, OTHER]
    assert not Check.objects.exists()
    assert send(content, preview, start="").status_code == 302
    work()
    assert sorted(provider.wordings) == [CLAIM, OTHER]
    assert PHONE not in everything_stored()


def test_a_change_is_shown_before_it_runs(send):
    content = f"Rumour,Source,Notes\n{CLAIM},Ida,She rang twice and wants her name kept out"
    preview = send(content, send(content), header=1)
    preview = send(content, preview, column_0="input", column_1="claimant", column_2="", start="")
    assert (inputs(preview), Check.objects.count()) == ([CLAIM], 0)
    send(content, preview, start="")
    assert Check.objects.values_list("input", "claimant").get() == (CLAIM, "Ida")


def test_another_file_is_not_run_by_the_last_one_s_columns(send):
    preview = send(f"Claim,Phone\n{CLAIM},{PHONE}")
    assert inputs(send(f"Phone,Claim\n{PHONE},{CLAIM}", preview, start="")) == [CLAIM]
    assert not Check.objects.exists()


def test_the_separator_can_be_changed(send):
    content = "Rice,beans and oil are dearer.\nBread,too."
    assert inputs(send(content, send(content), separator=0x1F)) == content.splitlines()


@pytest.mark.parametrize(
    ("content", "changes", "message"),
    [
        (f"Claim,Phone\n{CLAIM},1", {"column_1": "input"}, "Choose one column"),
        (f"Speaker,Date,Phone\nIda,2024-01-25,{PHONE}", {}, "Choose one column"),
        (f"Ida Quill of the Harbour Residents Association;{PHONE};Ferry sank", {}, "Choose one"),
        (f"Tipster,Phone\nIda Quill,{PHONE}", {}, "Choose one column"),
        (f"{CLAIM};She rang twice and wants her name kept out.", {}, "Choose one column"),
        (f"{CLAIM}\n" * 1001, {}, "can have 1000 rows"),
    ],
    ids=[
        "two claim columns",
        "no claim column",
        "a long name",
        "names alone",
        "notes",
        "too many rows",
    ],
)
def test_a_refusal_names_the_cause(send, content, changes, message):
    assert message in send(content, send(content), start="", **changes).text
    assert not Check.objects.exists()


def test_a_double_click_makes_one_batch(send):
    content = f"claim\n{CLAIM}\n?!"
    preview = send(content)
    first, second = (send(content, preview, start="", csrfmiddlewaretoken="a") for _ in range(2))
    assert (first.url, Batch.objects.count()) == (second.url, 1)


def test_a_batch_takes_a_spreadsheet_as_saved_and_reports_bad_rows(send, browser):
    rows = "Weekly list\n\nClaim;Speaker;Date;Language\nEl puente cerró.;Ana;25/01/2024;Spanish\n"
    rows += "El río creció.;;01/02/2024;ES\n;Luis;;\nLlovió.;;ayer no;es\nA;B;;;Bo\n"
    preview = send(rows.encode("cp1252"))
    assert "Line 6: There is nothing to check" in preview.text
    listing = send(rows.encode("cp1252"), preview, start="").url
    assert "not checked: 6, 7, 8." in browser.get(listing).text
    checks = Check.objects.order_by("created_at")
    assert [(c.input, str(c.made_on), c.language) for c in checks] == [
        ("El puente cerró.", "2024-01-25", "es"),
        ("El río creció.", "2024-02-01", "es"),
    ]
    browser.post(f"/checks/batch/{checks[0].batch_id}/cancel/")
    assert not Check.objects.unfinished().exists()


@given(st.lists(st.lists(st.sampled_from(["", "Claim", "who", "url", CLAIM, "1,200"]), max_size=4)))
def test_any_table_gets_at_most_one_column_of_claims(rows):
    content = "\n".join(map(";".join, [*rows, [CLAIM]]))
    assert ColumnsForm(io.BytesIO(content.encode()), {}).roles.count("input") <= 1
