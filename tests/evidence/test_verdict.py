from dataclasses import replace
from datetime import date

import pytest

from tests.evidence.conftest import CLAIM, REPORTS, page, pages
from verification.engine.claims.claim import Claim, Focus
from verification.engine.evidence.desk_input import SourceRating
from verification.engine.evidence.findings import Gap, Mismatch, PageNote, PassageNote
from verification.engine.retrieval.results import Page, PageStatus


def test_the_verdict_rests_on_exact_quotes_from_very_useful_pages(decide):
    found = pages("Rain is expected across the north on Friday.", *REPORTS)
    decided = decide([*found, Page(4, "https://gone.example/", status=PageStatus.NOT_FOUND)])
    assert decided.verdict.label == "supported"
    assert [p.label for p in decided.pages] == ["very_useful"] * 2 + ["not_relevant", None]
    assert {origin.quote_page for origin in decided.verdict.origins} == {2, 3}
    for ranked in decided.pages[:2]:
        [passage] = ranked.passages
        assert (
            found[ranked.search_rank - 1].article.text[passage.start : passage.end] == passage.text
        )
        assert "Oakhaven" in [passage.text[start:end].split()[0] for start, end in passage.names]


def test_one_origin_can_settle_a_claim_and_says_so(decide):
    one_site = [page(n, text, f"https://{n}.port.org/") for n, text in enumerate(REPORTS, 1)]
    verdict = decide(one_site).verdict
    assert (verdict.label, verdict.gaps) == ("supported", (Gap.SECOND_SOURCE,))
    assert [origin.pages for origin in verdict.origins] == [(1, 2)]


def test_without_evidence_the_wording_changes_nothing(decide):
    absurd, plain = (decide([], text).verdict for text in ("The moon is cheese.", "Water is wet."))
    assert absurd == plain
    assert (plain.label, plain.gaps) == ("insufficient", (Gap.NO_PAGES,))


def test_a_wrong_figure_is_shown_beside_the_right_one(decide):
    text = "Repairs to the Oakhaven ferry terminal cost $12 million, the port authority said."
    decided = decide(pages(text), "Repairs to the Oakhaven ferry terminal cost $21 million.")
    assert decided.verdict.label == "refuted"
    assert decided.pages[0].passages[0].mismatch == Mismatch("$21 million", "$12 million")


def test_a_rumour_passed_on_is_not_support(decide):
    decided = decide(pages("Viral posts claim that the Oakhaven ferry terminal has reopened."))
    assert decided.verdict.label == "insufficient"
    assert decided.pages[0].passages[0].stance == "neutral"


def test_a_passage_about_somewhere_else_decides_nothing(decide):
    decided = decide(pages("The Millbrook ferry terminal has not reopened, and is still closed."))
    assert (decided.verdict.label, decided.verdict.origins) == ("insufficient", ())


def test_social_posts_show_spread_and_are_not_support(decide):
    decided = decide([page(1, REPORTS[0], "https://www.facebook.com/someone/posts/1")])
    assert (decided.verdict.label, decided.verdict.gaps) == ("insufficient", (Gap.ONLY_REPEATED,))
    assert decided.pages[0].notes == (PageNote.SOCIAL,)


def test_a_site_rated_low_settles_nothing(decide):
    decided = decide(
        [page(1, REPORTS[0], "https://tall.org/")], ratings={"tall.org": SourceRating(0.1)}
    )
    assert decided.verdict.label == "insufficient"
    assert decided.pages[0].notes == (PageNote.UNRELIABLE,)


def test_quoting_the_speaker_confirms_the_quote_and_not_its_content(decide):
    found = pages(
        "Mayor Lena Forsyth said on Monday that the Oakhaven ferry terminal has reopened."
    )
    claim = Claim("Lena Forsyth said that the Oakhaven ferry terminal has reopened.", "en")
    assert decide(found, claim).verdict.label == "supported"
    content = decide(found, replace(claim, focus=Focus.CONTENT))
    assert content.verdict.label == "insufficient"
    assert content.verdict.attribution.speaker == "Lena Forsyth"
    assert content.pages[0].notes == (PageNote.REPEATS_CLAIMANT,)
    assert content.pages[0].passages[0].note == PassageNote.CLAIMANT


def test_an_article_and_its_copies_are_not_evidence_for_themselves(decide):
    article = " ".join(REPORTS)
    found = [page(1, f"From our partner: {article}"), page(2, REPORTS[0], "https://www.own.org/a/")]
    decided = decide(found, own_text=article, own_url="https://own.org/a?utm_source=x")
    assert decided.verdict.label == "insufficient"
    assert all(PageNote.OWN_ARTICLE in ranked.notes for ranked in decided.pages)


@pytest.mark.parametrize(("exclude", "label"), [(False, "supported"), (True, "insufficient")])
def test_later_evidence_is_marked_and_can_be_left_out(decide, exclude, label):
    found = [page(1, REPORTS[0], published=date(2024, 6, 1))]
    decided = decide(found, Claim(CLAIM, "en", made_on=date(2024, 5, 1)), exclude_later=exclude)
    assert (decided.verdict.label, decided.pages[0].notes) == (label, (PageNote.LATER,))


def test_another_language_is_ranked_with_the_verdict_withheld(decide):
    found = pages("Le terminal du ferry d'Oakhaven a rouvert lundi après des travaux.")
    decided = decide(found, Claim("Le terminal du ferry d'Oakhaven a rouvert.", "fr"))
    assert (decided.verdict.label, decided.verdict.gaps) == ("insufficient", (Gap.LANGUAGE,))
    assert decided.pages[0].label is not None


def test_an_opinion_is_not_checkable(decide):
    verdict = decide(pages(*REPORTS), "I think the Oakhaven ferry terminal is beautiful.").verdict
    assert (verdict.label, verdict.uncheckable) == ("not_checkable", "opinion")


def test_a_debunk_is_read_behind_many_pages_that_repeat_the_claim(decide):
    echoes = [f"The Oakhaven ferry terminal has reopened. Item {n} of the day." for n in range(30)]
    debunk = "The port denied that the Oakhaven terminal has reopened, and called the story false."
    verdict = decide(pages(*echoes, debunk)).verdict
    assert [origin.quote_page for origin in verdict.origins if origin.stance == "refutes"] == [31]
