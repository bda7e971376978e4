import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from tests.exact.pages import check
from verification.checks.display.working_text import describe
from verification.engine.exact.findings import Finding
from verification.engine.files.figure_sheets import figures_text
from verification.engine.languages import LANGUAGES

TABLE = "Crime in Ostmere\nOffence | 2023 | 2024\nBurglary | 486 | 512\nFraud | 100 | 256"
QUOTE = "Peder Lunn was angry. “The old wall is sinking faster every single year,” he said."
WORDS = '"The old wall is sinking faster every single year"'
DATES = "Finland joined NATO on 4 April 2023. Sweden joined NATO on 7 March 2024."


@pytest.mark.parametrize(
    ("claim", "text", "sentence"),
    [
        ("There were 486 burglaries in 2024.", TABLE, "Row Burglary, column 2024: 512."),
        ("There were 486 burglaries in 2020.", TABLE, "Row Burglary, column 2023: 486."),
        ("Fraud rose by 156% in 2024.", TABLE, "From 100 to 256 is a change of 156%."),
        ("There were twice as many burglaries as frauds in 2024.", TABLE, "512 is 2 times 256."),
        ("There were more frauds than burglaries in 2023.", TABLE, "486 is 386 more than 100."),
        ("Fraud and burglary together came to 586 in 2023.", TABLE, "100 + 486 makes 586."),
        ("Its population is 9,000.", "Population | 22,870", "Row Population: 22,870."),
        ("21% of cafés failed.", "In all, 140 of 653 cafés failed.", "140 of 653 is 21.4%."),
        ("Finland joined NATO before Sweden.", DATES, "4 April 2023 is before 7 March 2024."),
        (
            "Sweden joined NATO a week after Finland.",
            DATES,
            "4 April 2023 is 338 days before 7 March 2024.",
        ),
        (f"Peder Lunn said {WORDS}.", QUOTE, "These words appear here, said by Peder Lunn."),
        (
            f"Ana Ruiz said {WORDS}.",
            QUOTE,
            "These words appear here, said by Peder Lunn, not Ana Ruiz.",
        ),
    ],
)
def test_the_working_is_shown_and_is_stored_without_words(tools, claim, text, sentence):
    stored = TypeAdapter(Finding).dump_json(check(tools, claim, text))
    working = TypeAdapter(Finding).validate_json(stored).working
    assert describe(working, text, claim) == sentence
    assert describe(working, "", "") == ""


def test_a_quote_is_shown_with_the_sentence_that_names_its_speaker(tools):
    spans = check(tools, f"Ana Ruiz said {WORDS}.", QUOTE).spans
    assert " ".join(QUOTE[start:end] for start, end in spans) == QUOTE


def test_any_part_of_a_long_spreadsheet_can_be_read(tools):
    rows = [["Library visits", "", ""], [], ["district", "year", "visits"]]
    rows += [[f"Ward {ward}", "2023", str(3000 + 7 * ward)] for ward in range(1, 300)]
    text = figures_text([("", rows)])
    for part in (text, text[text.index("Ward 201") :]):
        finding = check(tools, "Ward 250 had 4,750 library visits in 2023.", part)
        assert finding.outcome == "confirms"
        assert [part[start:end] for start, end in finding.spans] == [
            "Library visits",
            "district | year | visits",
            "Ward 250 | 2023 | 4750",
        ]


def test_a_sheet_without_figures_gives_no_text():
    assert figures_text([("Notes", [["name", "role"], ["Ana", "editor"]]), ("Empty", [])]) == ""


@settings(max_examples=60)
@given(st.integers(21, 900), st.integers(1000, 1800), st.integers(2, 9))
def test_a_true_share_is_never_contradicted_nor_a_wild_one_confirmed(tools, part, whole, times):
    text, share = f"In all, {part} of {whole:,} cafés failed.", 100 * part / whole
    assert check(tools, f"{share:.1f}% of cafés failed.", text).outcome == "confirms"
    assert check(tools, f"{share / times:.1f}% of cafés failed.", text).outcome == "contradicts"


PIECES = (
    *("0", "1", "20", "2023", "2024", "1,250", "3.5", "٣", "9" * 22, "31 February 2020", "50%"),
    *("|", "|", "\n", "\n", ".", ",", '"', "“", "”", ":", "(", ")", "€", "-"),
    *("Ana Ruiz", "Finland", "Sweden", "said", "he", "of", "and", "from", "to", "in", "not"),
    *("before", "more", "than", "twice", "rose", "doubled", "together", "most", "total", "joined"),
    *("the old wall is sinking fast", "homes", "قال", "من", "نے", "کہا", "سے", "dijo", "είπε"),
)
jumbles = st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join)


@settings(max_examples=300)
@given(jumbles, jumbles, jumbles, st.sampled_from(["en", "en", *LANGUAGES]))
def test_whatever_is_found_lies_within_the_page(tools, claim, before, after, language):
    text = f"{before} {claim} {after}.\n{TABLE}"
    if finding := check(tools, claim, text, language):
        spans = (*finding.spans, *finding.working.operands)
        assert all(0 <= start <= end <= len(text) for start, end in spans)
