"""Claims are read as a fact-checker reads them. Every text here is invented."""

from dataclasses import replace

import numpy as np
import pytest

from tests.evidence.conftest import CLAIM, REPORTS, in_library, page, pages
from verification.engine.claims.claim import Claim, Focus
from verification.engine.evidence.desk_input import SourceRating
from verification.engine.evidence.findings import Gap
from verification.engine.evidence.short_texts import judge_together
from verification.engine.exact.findings import Kind

FILLER = "The council also discussed parking charges and the price of school meals.\n"
BUDGET = (
    "Velden's council passed its budget on Tuesday, after a long debate.\n"
    + FILLER * 12
    + "The budget sets aside 40 million euros for schools.\n"
    + FILLER * 12
    + "It also closes the Velden ice rink in June."
)


def stances(decided):
    return {passage.stance for ranked in decided.pages for passage in ranked.passages}


def test_a_question_is_checked_as_its_statement(decide):
    found = in_library("The Lake Alliance does not have its own army. Its members supply troops.")
    assert decide(found, "Does the Lake Alliance have its own army?").verdict.label == "refuted"


def test_sentences_far_apart_are_read_together_and_all_quoted(decide):
    claim = "The budget that Velden's council passed on Tuesday gives schools 40 million euros."
    decided = decide(in_library(BUDGET), claim)
    [origin] = decided.verdict.origins
    quoted = [p.text for p in decided.pages[0].passages if p.stance == "supports"]
    assert (decided.verdict.label, len(origin.also_quoted)) == ("supported", len(quoted) - 1)
    assert any("Tuesday" in text for text in quoted)
    assert any("40 million" in text for text in quoted)
    assert not any("parking" in text for text in quoted)


def test_the_title_says_what_a_sentence_is_about(decide):
    found = in_library("It reopened on Monday after repairs.", title="Oakhaven ferry terminal")
    assert decide(found).verdict.label == "supported"


def test_one_refuted_part_refutes_the_whole_and_says_which(decide):
    claim = "Velden's council passed its budget on Tuesday, and the budget gives schools 90 million euros."  # noqa: E501
    verdict = decide(in_library(BUDGET), claim).verdict
    assert verdict.label == "refuted"
    assert [part.verdict.label for part in verdict.parts] == ["supported", "refuted"]
    assert "90 million" in verdict.parts[1].text


def test_a_part_that_is_not_settled_leaves_the_whole_open(decide):
    claim = "Velden's council passed its budget on Tuesday, and the mayor of Velden has resigned."
    verdict = decide(in_library(BUDGET), claim).verdict
    assert (verdict.label, verdict.gaps) == ("insufficient", (Gap.PARTS_OPEN,))


def test_a_denial_at_the_end_of_a_long_report_is_not_missed(decide):
    text = f"{REPORTS[0]}\n{FILLER * 6000}The Oakhaven ferry terminal has not reopened after all."
    decided = decide(in_library(text))
    assert decided.verdict.label != "supported"
    assert any(passage.start > 400_000 for passage in decided.pages[0].passages)


def test_a_page_that_only_quotes_the_speaker_supports_nothing_in_the_second_language(decide):
    claim = Claim(
        "Lena Forsyth said that the Oakhaven ferry terminal has reopened.",
        "en",
        second_wording="Lena Forsyth dijo que la terminal de Oakhaven ha reabierto.",
        focus=Focus.CONTENT,
    )
    found = in_library("La alcaldesa Lena Forsyth dijo que la terminal de Oakhaven ha reabierto.")
    assert decide(found, claim).verdict.label == "insufficient"
    assert decide(found, replace(claim, focus=Focus.QUOTE)).verdict.label == "supported"


@pytest.mark.parametrize(
    ("text", "claim", "label", "kind"),
    [
        (
            '"We will never sell the harbour to anyone," said Mara Olsen. Tom Reed disagreed.',
            '"We will never sell the harbour to anyone," said Tom Reed.',
            "refuted",
            Kind.SAID_BY_ANOTHER,
        ),
        (
            "Crimes in Velden\nOffence | 2023 | 2024\nBurglaries | 486 | 391\nThefts | 90 | 77",
            "Velden had 486 burglaries in 2024.",
            "refuted",
            Kind.CELL,
        ),
        (
            "Norland joined the Lake Alliance on 4 April 2023. Sudria joined on 7 March 2024.",
            "Norland joined the Lake Alliance before Sudria.",
            "supported",
            Kind.ORDER,
        ),
    ],
)
def test_an_exact_check_overrules_the_readers_and_keeps_its_working(
    decide, text, claim, label, kind
):
    decided = decide(in_library(text), claim)
    assert (decided.verdict.label, decided.pages[0].passages[0].working.kind) == (label, kind)


@pytest.mark.parametrize(
    ("text", "gap"),
    [
        ("The cause of the fire at the Velden mill is still unknown.", Gap.UNPROVEN),
        ("There is no proof that a faulty boiler caused the Velden mill fire.", Gap.UNPROVEN),
        ("Police are investigating whether a faulty boiler caused the Velden fire.", Gap.UNPROVEN),
        ("Campaigners say that a faulty boiler caused the Velden mill fire.", Gap.ONLY_ALLEGED),
        ("The union alleges that a faulty boiler caused the Velden mill fire.", Gap.ONLY_ALLEGED),
    ],
)
def test_unproven_is_not_false_and_says_why(decide, text, gap):
    verdict = decide(in_library(text), "A faulty boiler caused the Velden mill fire.").verdict
    assert (verdict.label, verdict.gaps, verdict.origins) == ("insufficient", (gap,), ())
    assert (verdict.closest.quote_page, verdict.closest.quote_start) == (1, 0)


def test_no_reader_contradicts_the_order_of_two_dates(decide):
    dated = "Norland joined the Lake Alliance on 4 April 2023. Sudria joined on 7 March 2024."
    undated = "Sudria has become a member of the Lake Alliance, which Norland also wanted to join."
    claim = "Sudria joined the Lake Alliance before Norland."
    verdict = decide(
        [*in_library(dated), replace(in_library(undated)[0], search_rank=2)], claim
    ).verdict
    assert (verdict.label, len(verdict.origins)) == ("refuted", 1)


def test_one_article_is_never_on_both_sides(decide):
    text = f"{REPORTS[0]}\n{FILLER * 20}The Oakhaven ferry terminal has not reopened."
    decided = decide(in_library(text))
    assert len({origin.stance for origin in decided.verdict.origins}) < 2
    assert not {"supports", "refutes"} <= stances(decided)


def test_a_page_that_takes_a_side_is_labelled_as_of_use(decide):
    decided = decide(pages(BUDGET), "The Velden ice rink is closing in June.")
    assert (stances(decided) - {"neutral"}, decided.pages[0].label) == ({"supports"}, "very_useful")


def test_a_reliable_page_is_taken_at_its_word_where_an_unknown_one_is_not(decide):
    rumours = [f"A rumour about the Oakhaven ferry terminal went viral on {n} May." for n in "12"]
    unpunctuated = f"home news sport {CLAIM[:-1].lower()} " + "more stories from our partners " * 9
    assert decide(pages(unpunctuated)).verdict.gaps == (Gap.UNVOUCHED,)
    found = [page(1, REPORTS[0], "https://port.org/"), *(page(2 + n, rumours[n]) for n in (0, 1))]
    assert decide(found, ratings={"port.org": SourceRating(0.9)}).verdict.label == "supported"


def test_short_notes_that_settle_a_claim_only_together_are_all_quoted(decide):
    notes = ["Mara Olsen is the mayor of Velden.", "Mara Olsen resigned on Friday."]
    found = [*in_library(notes[0]), replace(in_library(notes[1])[0], search_rank=2)]
    verdict = decide(found, "The mayor of Velden resigned on Friday.").verdict
    assert (verdict.label, verdict.joined, len(verdict.origins)) == ("supported", True, 2)


def test_a_note_that_states_the_claim_is_not_turned_by_a_joint_reading(decide, monkeypatch):
    def against(*given):
        return [replace(each, chances=np.array([0, 1.0, 0])) for each in judge_together(*given)]

    monkeypatch.setattr("verification.engine.evidence.verdict.sides.judge_together", against)
    notes = ["The Velden bridge was closed after 11 days.", "The Velden bridge remains open."]
    found = [*in_library(notes[0]), replace(in_library(notes[1])[0], search_rank=2)]
    decided = decide(found, notes[0])
    stances = {page.search_rank: page.passages[0].stance for page in decided.pages}
    assert (decided.verdict.label, stances) == ("conflicting", {1: "supports", 2: "refutes"})


@pytest.mark.parametrize("cost", [84, 120])
def test_a_page_without_the_speaker_cannot_tell_what_they_said(decide, cost):
    found = in_library("The Marlow Bridge cost 84 million dollars, the agency said in its review.")
    text = f"Martin Reyes said the Marlow Bridge cost {cost} million dollars."
    assert decide(found, text).verdict.label == "insufficient"
    content = decide(found, Claim(text, "en", focus=Focus.CONTENT))
    assert content.verdict.label == ("supported" if cost == 84 else "refuted")


def test_a_screenshot_settles_nothing_and_a_scanned_document_does(decide):
    image = decide(in_library(REPORTS[0], from_pixels=True, is_image=True))
    assert (image.verdict.label, image.pages[0].notes) == ("insufficient", ("image",))
    assert decide(in_library(REPORTS[0], from_pixels=True)).verdict.label == "supported"


def test_the_verdict_names_the_readers_of_its_language(decide):
    english = decide(pages(REPORTS[0])).verdict.readers
    greek = decide(
        pages("Το λιμάνι άνοιξε."), Claim("Το λιμάνι άνοιξε ξανά.", "el")
    ).verdict.readers
    assert len(english) == len(greek) == 2
    assert not set(english) & set(greek)


def test_a_table_about_something_else_takes_no_side(decide):
    table = "Pupils in Velden schools\nSchool | 2022 | 2023\nNorthgate | 820 | 1025"
    assert stances(decide(in_library(table), "Velden had 486 burglaries in 2023.")) <= {"neutral"}


def test_a_page_about_a_similar_event_does_not_contest_the_one_about_this(decide):
    texts = [
        "A fire destroyed the Velden paper mill on Sunday night, and nobody was hurt.",
        "Two people were hurt when a bus overturned in Velden." + f"\n{FILLER}" * 12,
    ]
    found = [replace(in_library(text)[0], search_rank=n) for n, text in enumerate(texts, 1)]
    verdict = decide(found, "Nobody was hurt in Sunday's fire at the Velden paper mill.").verdict
    assert (verdict.label, [origin.quote_page for origin in verdict.origins]) == ("supported", [1])


@pytest.mark.parametrize(
    ("claim", "text", "label"),
    [
        ("The Velden ferry sank in 2019.", "The Velden ferry was sold in 2021.", "insufficient"),
        ("Tom Reed was arrested.", "Tom Reed visited a hospital on Monday.", "insufficient"),
        ("The Velden ferry was sold in 2019.", "The Velden ferry was sold in 2021.", "refuted"),
        ("Tom Reed was convicted.", "Tom Reed was acquitted by a jury on Monday.", "refuted"),
    ],
)
def test_something_else_that_happened_to_the_subject_refutes_nothing(decide, claim, text, label):
    assert decide(in_library(text), claim).verdict.label == label


@pytest.mark.parametrize(
    ("claim", "label"),
    [
        ("The Velden ferry carried 410,000 passengers last year.", "insufficient"),
        ("Velden council will spend 12 million euros on schools this year.", "insufficient"),
        ("Mayor Tom Reed closed the old fish market in Velden on Saturday.", "insufficient"),
        ("Trams in Velden carried only 410,000 passengers last year.", "refuted"),
        ("Velden council will pay 12 million euros for new sewers this year.", "refuted"),
        ("Mayor Tom Reed closed the new swimming pool in Velden on Saturday.", "refuted"),
    ],
)
def test_another_story_from_the_same_town_refutes_nothing(decide, claim, label):
    texts = [
        "Trams in Velden carried 2.1 million passengers last year, the transport office said.",
        "Velden council will spend 3 million euros on sewers this year. Work begins in May.",
        "Mayor Tom Reed opened the new swimming pool in Velden on Saturday. Entry is free.",
    ]
    found = [replace(in_library(text)[0], search_rank=n) for n, text in enumerate(texts, 1)]
    assert decide(found, claim).verdict.label == label


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Forty people were arrested in Velden, protest organisers said.", "insufficient"),
        ("Twelve people were arrested in Velden, officers said.", "refuted"),
        ("Forty people were arrested in Velden, police said.", "supported"),
    ],
)
def test_the_same_words_from_another_source_refute_nothing(decide, text, label):
    claim = "Police said that 40 people were arrested in Velden."
    assert decide(in_library(text), claim).verdict.label == label


def test_quoted_words_without_their_speaker_do_not_show_who_said_them(decide):
    text = f"Tom Reed was at the protest.\n{FILLER * 3}My ancestors fought and died on these lands."
    claim = 'Tom Reed said at the protest: "My ancestors fought and died on these lands."'
    assert decide(in_library(text), claim).verdict.label == "insufficient"


def test_reading_stops_at_two_origins_that_agree_but_not_before_a_denial(decide):
    agreeing = [
        f"{REPORTS[n % 2]}\n" + f"Line {n} runs to pier {n}{n} daily. " * 40 for n in range(5)
    ]
    assert len(decide(pages(*agreeing)).verdict.origins) == 2
    denial = "It is false that the Oakhaven ferry terminal has reopened."
    assert "refutes" in stances(decide(pages(*agreeing, denial)))
