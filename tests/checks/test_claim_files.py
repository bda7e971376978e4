"""What `factcheck verify --file` takes from a file. All claims and people are invented."""

import pytest

from tests.files.office import docx, ods, xlsx
from verification.checks.intake.claim_files import inputs_in
from verification.engine.files import FileError, Problem

CLAIMS = ["The Orlen ferry was sold in 2023, for 1,200 crowns.", "The bridge is closed."]
TIPS = [["Tipster", "Claim to check"], ["Ida Quillon", CLAIMS[0]], ["Bo"], ["Bo", CLAIMS[1]]]


@pytest.fixture
def inputs(tmp_path):
    def read(name, content):
        (path := tmp_path / name).write_bytes(content)
        return [line.strip() for line in inputs_in(path)]

    return read


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("a.docx", lambda: docx("".join(f"<w:p><w:r><w:t>{c}</w:t></w:r></w:p>" for c in CLAIMS))),
        ("a.xlsx", lambda: xlsx(Tips=TIPS)),
        ("a.ods", lambda: ods(Tips=TIPS)),
        ("a.xlsx", lambda: xlsx(Tips=[[claim] for claim in CLAIMS])),
        ("a.csv", lambda: "\n".join(CLAIMS).encode()),
        ("a.csv", lambda: "\n".join(["sep=;", *map(";".join, TIPS)]).encode()),
    ],
)
def test_only_the_claims_are_taken(inputs, name, make):
    assert inputs(name, make()) == CLAIMS


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("a.xlsx", xlsx(Tips=TIPS[1:]), Problem.NO_HEADER),
        ("a.csv", b"Tipster,Claim\nQuillon,Ida,The bridge is closed.", Problem.EXTRA_CELLS),
        ("a.docx", docx("<w:p>"), Problem.DAMAGED),
    ],
    ids=["no headings", "shifted cells", "damaged"],
)
def test_a_file_whose_claims_are_unclear_is_refused(inputs, name, content, problem):
    with pytest.raises(FileError) as refusal:
        inputs(name, content)
    assert refusal.value.problem is problem
