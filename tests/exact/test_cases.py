import tomllib
from pathlib import Path

import pytest

from tests.exact.pages import check

PAGES = tomllib.loads(Path(__file__).with_name("cases.toml").read_text("utf-8"))["page"]


def cases(*outcomes):
    return [
        pytest.param(page, claim, outcome, id=f"{page['language']}-{number}-{outcome}-{at}")
        for number, page in enumerate(PAGES)
        for outcome in outcomes
        for at, claim in enumerate(page.get(outcome, []))
    ]


def found(tools, page, claim):
    return check(tools, claim, page["text"], page["language"], page["title"], page.get("published"))


@pytest.mark.parametrize(
    ("page", "claim", "outcome"), cases("confirms", "contradicts", "unsettled")
)
def test_what_a_page_settles_is_found(tools, page, claim, outcome):
    assert found(tools, page, claim).outcome == outcome


@pytest.mark.parametrize(("page", "claim", "outcome"), cases("undecided"))
def test_nothing_is_decided_of_another_subject_place_period_or_unit(tools, page, claim, outcome):
    finding = found(tools, page, claim)
    assert finding is None or finding.outcome == "unsettled"


@pytest.mark.parametrize(("between", "outcome"), [("", "contradicts"), ("[…]\n", None)])
def test_a_speaker_is_not_followed_across_a_gap_in_an_abridged_page(tools, between, outcome):
    said = "We will not close the harbour this winter"
    text = f"Mayor Ilse Tarnwick met the engineers on Monday.\n{between}“{said},” she said."
    finding = check(tools, f'Peder Lunn said: "{said}."', text)
    assert (finding and finding.outcome) == outcome
