"""Every view of a result gives the grounds of its verdict, and an erasure takes their words."""

import json

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.checks.stand_ins import DENIAL, hit
from tests.checks.test_api import post, verify
from tests.checks.test_erasure import everything_stored
from verification.audit.models import TrailEntry
from verification.checks.edit.claims import edit_claims
from verification.engine.evidence.readers import PAIRS

FERRY = "The Ostmere ferry is running."
TWO_PARTS = "The Ostmere ferry is running, and the Verrow bridge is closed to lorries."
BURGLARIES = "There were 486 burglaries in Ostmere in 2024."
TABLE = "Crime in Ostmere\nOffence | 2023 | 2024\nBurglary | 486 | 512\nFraud | 100 | 256"
WORKING = "Row Burglary, column 2024: 512."
UNPROVEN = "It is unclear whether the Verrow bridge is closed."
WORDS = '"The old wall is sinking faster every single year"'
MISQUOTE = f"Ana Ruiz said {WORDS}."
SPEECH = f"{WORDS}, said Peder Lunn."

# A claim, its pages, and some words that only the claim has, then some that only a page has.
CASES = {
    "parts": (TWO_PARTS, [DENIAL, FERRY], "lorries", "it is false"),
    "working": (BURGLARIES, [TABLE], "burglaries", "burglary"),
    "speaker": (MISQUOTE, [SPEECH], "ruiz", "lunn"),
    "closest": (
        "The Verrow bridge is closed to lorries.",
        [UNPROVEN],
        "lorries",
        "unclear whether",
    ),
}
each_case = pytest.mark.parametrize("case", CASES)


@pytest.fixture
def claim_for(provider, reliable):
    """`claim_for(case)` is the case's claim. Search then finds its pages, on reliable sites."""

    def claim_for(case):
        claim, texts, *_ = CASES[case]
        provider.hits = tuple(reliable(f"site{at}", text) for at, text in enumerate(texts))
        return claim

    return claim_for


@pytest.fixture
def cards(client_of, editor):
    """`cards(check)` is the verdict on the result page, and that on the review screen."""

    def cards(check):
        urls = check.get_absolute_url(), f"/review/{check.pk}/"
        pages = (LexborHTMLParser(client_of(editor).get(url).text) for url in urls)
        return [page.css_first("section[data-verdict]") for page in pages]

    return cards


@pytest.fixture
def from_api(api_of, journalist):
    return lambda check: api_of(journalist).get(f"/api/checks/{check.pk}").json()["claims"][0]


def texts(node, selector):
    return [" ".join(found.text().split()) for found in node.css(selector)]


def passages(claim):
    return [passage for page in claim["pages"] for passage in page["passages"]]


def test_each_part_has_its_verdict_and_quote(claim_for, checked, cards, from_api):
    check = checked(claim_for("parts"))
    claim = from_api(check)
    first, second = (part["text"] for part in claim["parts"])
    assert ("ferry" in first, "ferry" in second, "bridge" in second) == (True, False, True)
    assert [part["verdict"]["label"] for part in claim["parts"]] == ["supported", "refuted"]
    assert claim["verdict"]["label"] == "refuted"
    assert {(p["text"], p["stance"], p["part"]) for p in passages(claim)} == {
        (FERRY, "supports", 0),
        (DENIAL, "refutes", 1),
    }
    for card in cards(check):
        assert texts(card, ".parts > li > p") == [f"{first} Supported", f"{second} Refuted"]
        assert texts(card, ".parts blockquote > p") == [FERRY, DENIAL]
    assert f"  Supported: {first}\n  Refuted: {second}\n" in verify(TWO_PARTS)[1]


@pytest.mark.parametrize(
    ("case", "working"),
    [
        ("working", WORKING),
        ("speaker", "These words appear here, said by Peder Lunn, not Ana Ruiz."),
    ],
)
def test_an_exact_check_shows_its_working(claim_for, checked, cards, from_api, case, working):
    check = checked(claim_for(case))
    assert check.verdict == "refuted"
    assert [texts(card, ".working") for card in cards(check)] == [[working]] * 2
    assert [p["working"] for p in passages(from_api(check)) if p["working"]] == [working]
    assert working in verify(check.input)[1]


def test_the_closest_passage_is_shown_when_nothing_is_settled(claim_for, checked, cards, from_api):
    check, why = checked(claim_for("closest")), "unknown or unproven"
    for card in cards(check):
        assert card.attrs["data-verdict"] == "insufficient"
        assert texts(card, "h3") == ["The closest passage"]
        assert texts(card, "blockquote > p") == [UNPROVEN]
        assert why in card.text()
    assert [(p["text"], p["stance"]) for p in passages(from_api(check))] == [(UNPROVEN, "neutral")]
    printed = verify(check.input)[1]
    assert f"Closest: “{UNPROVEN}”" in printed
    assert why in printed


@pytest.mark.parametrize(("stance", "verdict"), [("supports", "supported"), ("refutes", "refuted")])
def test_a_verdict_that_a_correction_decided_has_no_track_record_or_chance(
    checked, provider, cards, api_of, journalist, work, stance, verdict
):
    def figures(card):
        return [words in card.text() for words in ("this verdict", "Estimated chance")]

    assert [figures(card) for card in cards(checked())] == [[True, True]] * 2
    provider.hits = (hit("courier", UNPROVEN),)
    check = checked()
    passage = {"start": 0, "end": len(UNPROVEN), "stance": stance}
    post(api_of(journalist), f"/{check.pk}/pages/{check.pages.get().pk}", passages=[passage])
    work()
    for card in cards(check):
        assert (card.attrs["data-verdict"], figures(card)) == (verdict, [False, False])
    facts = TrailEntry.objects.get(action="claim.recomputed").facts
    assert (facts["by_correction"], facts["track_record"]) == (True, None)


def test_the_trail_names_the_readers(checked):
    checked()
    readers = TrailEntry.objects.get(action="claim.decided").facts["readers"]
    assert readers == [reader.identity for reader in PAIRS["english"]]


@each_case
def test_the_facts_that_cannot_be_erased_hold_no_words(claim_for, checked, case):
    check = checked(claim_for(case))
    entries = TrailEntry.objects.filter(check_id=check.pk)
    assert entries.filter(action="claim.decided").exists()
    facts = json.dumps([entry.facts for entry in entries]).lower()
    telling = [
        "verrow",
        "bridge",
        "ostmere",
        "ferry",
        "burglar",
        "ruiz",
        "lunn",
        "sinking",
        "unclear",
        "site0",
    ]
    assert [word for word in telling if word in facts] == []


@each_case
def test_an_erased_page_leaves_no_words_in_the_grounds(
    claim_for, checked, cards, from_api, erase, case
):
    check, words = checked(claim_for(case)), CASES[case][3]

    def holders():
        places = [*(card.text() for card in cards(check)), str(from_api(check))]
        return [words in text.lower() for text in (*places, everything_stored())]

    assert holders() == [True] * 4
    erase(check.pages.get(search_rank=1))
    assert holders() == [False] * 4


@each_case
def test_an_erased_claim_leaves_no_words_in_the_grounds(
    claim_for, checked, cards, from_api, erase, journalist, work, case
):
    claim, words = claim_for(case), CASES[case][2]
    check = checked(f"Harbour news\n{claim}\nMore follows.")
    edit_claims(journalist, check.pk, [claim], "en", ["searxng"])
    work()

    def holders():
        places = [*(card.parent.text() for card in cards(check)), str(from_api(check))]
        return [words in text.lower() for text in (*places, everything_stored())]

    assert all(holders()[2:])
    erase(check.pages.articles().get())
    assert holders() == [False] * 4
