"""The readers' version, appearances and each claim's ClaimReview. All is invented."""

import json
from datetime import date

import pytest
from django.urls import reverse
from lxml import html

from tests.checks.stand_ins import DENIAL
from tests.review.conftest import sign, write
from tests.review.interview import BRIDGE, FERRY, RADIO, courier
from verification.checks.edit.claims import edit_claims
from verification.checks.edit.release import release
from verification.library.models import Entry as LibraryEntry
from verification.review.appearances import save_appearance
from verification.review.citations import cite
from verification.review.forms import WriteUpForm
from verification.review.models import Review
from verification.review.sign_offs import OmissionsError, sign_off


def test_the_readers_version(interview, journalist, editor, fetch):
    release(journalist, interview.pk, True)
    write(journalist, interview, reply_status="replied", reply="I *misread* it.")
    save_appearance(journalist, interview, RADIO | {"date": date(2025, 3, 12)})
    sign(editor, interview, ["False", "Unproven"])
    assert [
        line.strip() for line in fetch(interview, "readers-markdown").decode().split("\n\n")
    ] == [
        "# The bridge is open",
        "**When it was said:** 12 March 2025",
        f"**Claim:** {BRIDGE}  \n**Who said it:** Ana Ruiz  \n**Rating: False** \\[1\\]",
        f"**Claim:** {FERRY}  \n**Who said it:** Tom Hale  \n**Rating: Unproven**",
        "---",
        "Buses cross the **bridge**.\\[1\\]",
        "We found no fares.",
        "## Request for comment",
        "We asked for comment and received this reply:",
        "> I \\*misread\\* it.",
        "## Where the claims appeared",
        "- [radio.example](https://radio.example/show), 12 March 2025 "
        "([archived copy](https://archive.example/show))",
        "## Sources",
        "1. [Report by courier](https://courier.example/a), courier.example, 13 March 2025",
        f"> {DENIAL}",
    ]


def test_claims_follow_the_summary_and_a_page_is_described_once(
    interview, journalist, editor, read
):
    first, second, third = (
        cite(journalist, interview, courier(interview, claim).pk, word).marker
        for claim, word in zip((1, 0, 1), DENIAL.split(), strict=False)
    )
    write(journalist, interview, summary=f"Fares.{first} Buses.{second} Fares again.{third}")
    article = read(sign(editor, interview, ["False", "Unproven"]))
    assert article.xpath("p/@id") == ["claim-2", "claim-1"]
    assert article.xpath("p[@id]/sup/a/text()") == ["[1]", "[3]", "[2]"]
    assert article.xpath("p[not(@id)]/sup/a/text()") == ["[1]", "[2]", "[3]"]
    assert article.text_content().count("courier.example") == 1


def test_each_rated_claim_has_a_claim_review(interview, journalist, editor, fetch, read):
    save_appearance(journalist, interview, RADIO)
    ferry = interview.claims.last()
    post = {"url": "https://posts.example/1", "speaker": "T. Hale", "lineage": ferry.lineage}
    save_appearance(journalist, interview, post)
    sign(editor, interview, ["False", "Half true"])
    first, second = json.loads(fetch(interview, "claimreview", url="https://paper.example/b"))
    assert [first["claimReviewed"], second["claimReviewed"]] == [BRIDGE, FERRY]
    assert [each["reviewRating"]["ratingValue"] for each in (first, second)] == [1, 3]
    assert first["itemReviewed"]["appearance"] == [
        {"@type": "CreativeWork", "url": RADIO["url"], "archivedAt": RADIO["archive_url"]}
    ]
    assert len(second["itemReviewed"]["appearance"]) == 2
    assert second["itemReviewed"]["author"]["name"] == "T. Hale"
    assert FERRY in read(interview).get_element_by_id(second["url"].split("#")[1]).text_content()
    assert json.loads(fetch(interview, "claimreview", claim=ferry.pk))["claimReviewed"] == FERRY
    assert dict(LibraryEntry.objects.values_list("rating", "summary")) == {
        "False": "Buses cross the bridge.",
        "Half true": "",
    }


def test_an_unrated_claim_is_not_published(interview, editor, fetch):
    sign(editor, interview, ["False"])
    assert json.loads(fetch(interview, "claimreview"))["claimReviewed"] == BRIDGE
    assert b"ferry" not in fetch(interview, "readers-html")


def test_a_signed_off_check_is_listed_and_found_under_its_headline(
    interview, editor, colleague, client_of
):
    assert "The bridge is open" not in client_of(editor).get("/checks/").text
    sign(editor, interview, ["False"])
    listing = html.fromstring(client_of(colleague).get("/checks/", {"q": "open"}).text)
    link = listing.get_element_by_id(f"check-{interview.pk}")
    assert link.text_content() == "The bridge is open"
    assert f"What is rated: {BRIDGE}" in link.getparent().getparent().text_content()


def test_an_edit_of_the_claims_says_which_it_changed(
    interview, journalist, editor, colleague, work, client_of
):
    write(journalist, interview, ["False", "True"])
    texts = [BRIDGE.replace("is", "was"), "Nine goats graze on a roof."]
    edit_claims(journalist, interview.pk, texts, "en", ["searxng"])
    work()

    def words(user, url):
        return html.fromstring(client_of(user).get(url).text).text_content()

    assert f"“{FERRY}” has been removed" in words(journalist, interview.get_absolute_url())
    timeline = reverse("audit:timeline", args=[sign(editor, interview).pk])
    changes = "Added: “Nine goats graze on a roof”. Reworded to: “The Verrow bridge was closed”."
    assert f"{changes} Removed: “The ferry cost" in words(journalist, timeline)
    assert f"{changes} Removed: an earlier wording." in words(colleague, timeline)


def test_a_rating_that_was_proposed_for_other_words_says_so(
    interview, journalist, editor, work, client_of
):
    write(journalist, interview, ["False", "True"])
    edit_claims(journalist, interview.pk, [BRIDGE, FERRY.replace("12", "20")], "en", ["searxng"])
    work()
    interview.refresh_from_db()
    assert client_of(journalist).get(interview.get_absolute_url()).text.count("reworded since") == 1
    labels = {each.lineage: each.proposed for each in Review.of(interview).claims}
    with pytest.raises(OmissionsError, match=r"reworded since[^“]*“The ferry cost 20"):
        sign_off(editor, interview, labels, "", interview.revision, warned="")


def test_a_reply_is_never_published_as_no_answer(draft, journalist):
    write(journalist, draft, reply_status="no_answer")
    form = WriteUpForm(Review.of(draft), {"reply_status": "no_answer", "reply": "I misread it."})
    assert form.is_valid()
    assert form.values["reply_status"] == "replied"


def test_an_erased_address_leaves_the_appearances_and_links(draft, journalist, erase, everything):
    page = courier(draft)
    save_appearance(journalist, draft, {"url": page.url})
    write(journalist, draft, summary=f"See [the report]({page.url}) and <{page.url}>.")
    erase(page)
    assert "courier.example" not in everything(draft)


@pytest.mark.parametrize("url", ["javascript:alert(1)", "data:text/html,x", "not a link"])
def test_an_appearance_links_only_to_the_web(draft, journalist, api_of, url):
    for field in ("url", "archive_url"):
        path = f"/api/checks/{draft.pk}/appearances"
        assert api_of(journalist).post(path, {field: url}, "application/json").status_code == 422


def test_a_year_that_the_speaker_did_not_mean_stops_sign_off(
    checked, journalist, editor, work, api_of
):
    check = checked(
        "[00:05] Ana Ruiz: Hello.\n[00:20] Tom Hale: The ferry cost 12 crowns last year."
    )
    url = f"/api/checks/{check.pk}/claims"
    api_of(journalist).post(url, {"statements": [0]}, "application/json")
    work()
    write(journalist, check, summary="It did not.")
    save_appearance(journalist, check, RADIO | {"date": date(2019, 5, 3)})
    check.refresh_from_db()
    labels = {each.lineage: "False" for each in Review.of(check).claims}
    with pytest.raises(OmissionsError, match="counted from another day"):
        sign_off(editor, check, labels, "It did not.", check.revision, warned="")
