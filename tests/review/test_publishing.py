"""Citations, appearances, the readers' version and each claim's ClaimReview. All is invented."""

import json
from datetime import UTC, date, datetime

import pytest
from django.urls import reverse
from lxml import html

from tests.checks.stand_ins import DENIAL
from tests.review.conftest import sign, write
from verification.audit.models import TrailEntry
from verification.checks.access import RefusedError
from verification.checks.edit.additions import add_note
from verification.checks.edit.claims import edit_claims, search_again
from verification.checks.edit.corrections import Change, Kind, correct_page
from verification.checks.edit.deletion import delete_addition
from verification.checks.edit.release import release
from verification.library.models import Entry as LibraryEntry
from verification.review.appearances import save_appearance
from verification.review.citations import cite
from verification.review.erasure import erase_page
from verification.review.forms import WriteUpForm
from verification.review.models import Review
from verification.review.sign_offs import OmissionsError, sign_off, start_correction
from verification.review.write_up import speaker_field

BRIDGE, FERRY = "The Verrow bridge is closed.", "The ferry cost 12 crowns in 2024."
TRANSCRIPT = f"""[00:05] Ana Ruiz: {BRIDGE}
[00:20] Tom Hale: {FERRY}
[00:40] Ana Ruiz: Off the record, Quillfeather told me so."""
RADIO = {"url": "https://radio.example/show", "archive_url": "https://archive.example/show"}
NOTE = "The third pylon has a crack as wide as my hand."


def courier(check, claim=0):
    return check.claims.all()[claim].pages.get(url__contains="courier")


@pytest.fixture
def interview(checked, journalist, work, api_of):
    """Two claims by two speakers, of which the first is cited."""
    check = checked(TRANSCRIPT)
    claims = [
        {"text": text, "start": (start := TRANSCRIPT.index(text)), "end": start + len(text)}
        for text in (BRIDGE, FERRY)
    ]
    url = f"/api/checks/{check.pk}/claims"
    api_of(journalist).post(url, {"claims": claims}, "application/json")
    work()
    marker = cite(journalist, check, courier(check).pk, DENIAL).marker
    summary = f"Buses cross the **bridge**.{marker}\n\nWe found no fares."
    write(journalist, check, headline="The bridge is open", summary=summary)
    return check


@pytest.fixture
def read(fetch):
    def read(check):
        return html.fromstring(fetch(check, "readers-html").decode())

    return read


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


def test_a_confidential_transcript_names_nobody(
    interview, journalist, editor, everything, client_of
):
    preview = client_of(journalist).post(
        f"/review/{interview.pk}/preview/", {"reply_status": "not_asked"}
    )
    assert "Readers are not told who said it" in preview.text
    published = preview.text + everything(sign(editor, interview, ["False", "Unproven"]))
    assert not [word for word in ("Ruiz", "Hale", "Quillfeather") if word in published]


def test_readers_get_the_speakers_whom_the_write_up_names_and_no_other(
    interview, journalist, editor, colleague, api_of, fetch, everything
):
    url, mayor = f"/api/checks/{interview.pk}/review", "The mayor, A. Ruiz"
    for speakers, status in ({"Nobody": "X"}, 422), ({"Ana Ruiz": mayor}, 200):
        body = {"revision": interview.revision, "speakers": speakers}
        assert api_of(journalist).patch(url, body, "application/json").status_code == status
    sign(editor, interview, ["False", "Unproven"])
    assert api_of(colleague).get(url).json()["speakers"] == {}
    later = sign(editor, start_correction(journalist, interview, "A slip."), ["False", "True"])
    assert json.loads(fetch(later, "claimreview"))[0]["itemReviewed"]["author"]["name"] == mayor
    for published in map(everything, (interview, later)):
        assert f"Who said it:</strong> {mayor}" in published
        assert not [word for word in ("Ana Ruiz", "Hale", "Quillfeather") if word in published]


def test_sending_and_signing_each_stop_once_for_a_speaker_who_is_not_named(
    interview, journalist, editor, client_of
):
    write(journalist, interview, ["False", "True"], **{speaker_field("Ana Ruiz"): "Ana Ruiz"})
    url, sent = f"/review/{interview.pk}/write/", {"reply_status": "not_asked", "send": "1"}
    assert "said it: <bdi>Tom Hale<" in client_of(journalist).post(url, sent).text
    client_of(journalist).post(url, sent | {"unnamed": "1"})
    interview.refresh_from_db()
    assert interview.state == "in_review"
    labels = {each.lineage: each.proposed for each in Review.of(interview).claims}
    with pytest.raises(OmissionsError, match=r"told who said it[^“]*“The ferry") as warning:
        sign_off(editor, interview, labels, "", interview.revision, warned="")
    # Mending one omission does not bring back the warning about another.
    write(editor, interview, **{speaker_field("Tom Hale"): "Tom Hale"})
    sign_off(editor, interview, labels, "", interview.revision, warned=warning.value.mark)


def test_the_speakers_go_with_an_erased_transcript(interview, journalist, admin):
    write(journalist, interview, **{speaker_field("Ana Ruiz"): "Ana Ruiz"})
    erase_page(interview.pages.articles().get(), admin, "A court order.")
    assert Review.of(interview).speakers == {}
    assert not TrailEntry.objects.get(action="speakers.named").details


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


def test_one_name_is_not_put_to_the_words_of_two_speakers(
    interview, journalist, editor, fetch, read
):
    save_appearance(journalist, interview, RADIO | {"speaker": "Ana Ruiz"})
    write(journalist, interview, ["False"])
    assert "Who said it: Ana Ruiz" in read(interview).text_content()
    sign(editor, interview, ["False", "Unproven"])
    words = read(interview).text_content()
    assert words.count("Ana Ruiz") == 1
    assert words.index("Who said it: Ana Ruiz") < words.index("ferry")
    markups = json.loads(fetch(interview, "claimreview"))
    assert ["Ana Ruiz" in str(each) for each in markups] == [True, False]
    release(journalist, interview.pk, True)
    for name in ("report", "markdown"):
        report = fetch(interview, name).decode()
        assert "Who said it" not in report
        assert report.index("Ana Ruiz") < report.index("ferry") < report.index("Tom Hale")


def test_a_claim_does_not_repeat_the_speaker_who_is_named_beside_it(
    interview, journalist, editor, fetch
):
    release(journalist, interview.pk, True)
    interview.claims.filter(text=BRIDGE).update(text="Ana Ruiz: Our bridge is closed.")
    markup = json.loads(fetch(sign(editor, interview, ["False"]), "claimreview"))
    assert markup["claimReviewed"] == "Our bridge is closed."
    assert markup["itemReviewed"]["author"]["name"] == "Ana Ruiz"


def test_readers_get_the_we_that_was_spoken(checked, journalist, editor, api_of, work, fetch):
    check = checked("[00:05] Ana Ruiz: We built 400 homes in 2024.\n[00:20] Tom Hale: Really?")
    api_of(journalist).post(f"/api/checks/{check.pk}/claims", {}, "application/json")
    work()
    assert check.claims.get().text == "Ana Ruiz built 400 homes in 2024."
    write(journalist, check, summary="Not so.", **{speaker_field("Ana Ruiz"): "The mayor"})
    markup = json.loads(fetch(sign(editor, check), "claimreview"))
    assert markup["claimReviewed"] == "We built 400 homes in 2024."


def test_words_that_are_cited_for_two_claims_are_one_source(interview, journalist, read):
    a, b = (cite(journalist, interview, courier(interview, at).pk, DENIAL).marker for at in (0, 1))
    write(journalist, interview, ["False", "True"], summary=f"Both.{a}{b} One.{b}")
    words = read(interview).text_content()
    assert all(line in words for line in ("Both.[1] One.[1]", "False [1]", "True [1]"))
    assert words.count(DENIAL) == 1


def test_sign_off_warns_of_a_cited_page_that_is_excluded(interview, journalist, editor, work):
    correct_page(
        journalist, interview.pk, courier(interview).pk, [Change(Kind.EXCLUDED, "", "yes")]
    )
    work()
    interview.refresh_from_db()
    labels = {interview.claims.first().lineage: "False"}
    with pytest.raises(OmissionsError, match=r"\[@a\], although the page is excluded"):
        sign_off(editor, interview, labels, "", interview.revision, warned="")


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


def test_a_speaker_who_is_named_for_one_claim_comes_first(checked, journalist, editor, work, fetch):
    check = checked(f"News\n{BRIDGE}\n{FERRY}", claimant="Dana Whitlock")
    edit_claims(journalist, check.pk, [BRIDGE, FERRY], "en", ["searxng"])
    work()
    release(journalist, check.pk, True)
    save_appearance(journalist, check, {"speaker": "Ana Ruiz"})
    save_appearance(
        journalist, check, {"speaker": "Tom Hale", "lineage": check.claims.last().lineage}
    )
    write(journalist, check, summary="Neither holds.")
    markups = json.loads(fetch(sign(editor, check, ["False", "False"]), "claimreview"))
    names = [each["itemReviewed"]["author"]["name"] for each in markups]
    assert names == ["Dana Whitlock", "Tom Hale"]


def test_a_reply_is_never_published_as_no_answer(draft, journalist):
    write(journalist, draft, reply_status="no_answer")
    form = WriteUpForm(Review.of(draft), {"reply_status": "no_answer", "reply": "I misread it."})
    assert form.is_valid()
    assert form.values["reply_status"] == "replied"


def test_sign_off_warns_once_of_a_rating_that_cites_nothing(interview, journalist, editor):
    release(journalist, interview.pk, True)
    labels = dict.fromkeys(interview.claims.values_list("lineage", flat=True), "False")
    step = editor, interview, labels, "", interview.revision
    with pytest.raises(OmissionsError, match=r"cites nothing.*ferry") as warning:
        sign_off(*step, warned="")
    assert "bridge" not in str(warning.value)
    sign_off(*step, warned=warning.value.mark)
    assert Review.of(interview).signed_at


def test_citations_are_numbered_as_the_text_holds_them(draft, journalist, read):
    page = courier(draft).pk
    a, b, _unused = (cite(journalist, draft, page, words).marker for words in (DENIAL, "Buses", ""))
    assert cite(journalist, draft, page, DENIAL.replace(" ", "\n ")).marker == a
    write(journalist, draft, summary=f"One{b} two{a} three{b} [@zz]")
    assert "One[1] two[2] three[1] [@zz]" in read(draft).text_content()
    assert read(draft).xpath("ol/li/blockquote/p/text()") == ["Buses", DENIAL]
    with pytest.raises(RefusedError, match="not on the page"):
        cite(journalist, draft, page, "The bridge fell down.")


def test_a_citation_outlasts_a_new_search_a_rewording_and_a_correction(
    interview, journalist, editor, work, read
):
    search_again(journalist, interview.pk, interview.claims.first().pk)
    work()
    edit_claims(journalist, interview.pk, [FERRY, f"{BRIDGE[:-1]} now."], "en", ["searxng"])
    work()
    later = start_correction(journalist, sign(editor, interview, ["Unproven", "False"]), "A slip.")
    sign(editor, later, ["Unproven", "False"])
    Review.objects.filter(pk=later.pk).update(signed_at=datetime(2031, 5, 6, 12, tzinfo=UTC))
    page = read(later)
    assert page.get_element_by_id("claim-2").text_content().endswith("Rating: False [1]")
    assert DENIAL in page.get_element_by_id("source-1").text_content()
    assert page[-1].text_content() == "6 May 2031: A slip."
    assert "has been corrected" in read(interview)[0].text_content()


@pytest.mark.parametrize("fate", ["confidential", "searched again", "deleted", "erased"])
def test_a_withdrawn_source_leaves_its_citation(
    draft, journalist, editor, colleague, work, erase, everything, client_of, api_of, fate
):
    def note():
        return draft.pages.current().get(added="note")

    def mark(was, value):
        correct_page(journalist, draft.pk, note().pk, [Change(Kind.CONFIDENTIAL, was, value)])
        work()

    add_note(journalist, draft.pk, draft.claims.get().pk, "Ostrander", NOTE)
    work()
    with pytest.raises(RefusedError, match="confidential"):
        cite(journalist, draft, note().pk, NOTE)
    mark("yes", "")
    summary = f"It is safe.{cite(journalist, draft, note().pk, NOTE).marker}"
    write(journalist, draft, summary=summary)
    assert NOTE in everything(draft)

    if fate == "searched again":
        search_again(journalist, draft.pk, draft.claims.get().pk)
        work()
    if fate == "deleted":
        delete_addition(journalist, draft.pk, note().pk)
    elif fate == "erased":
        erase(note())
    else:
        mark("", "yes")
    work()
    typed = {"summary": summary, "reply_status": "not_asked"}
    shown = client_of(journalist).post(f"/review/{draft.pk}/preview/", typed).text
    assert "Left out" in shown
    shown += everything(sign(editor, draft, reason="Read."))
    for path in (draft.get_absolute_url(), f"/review/{draft.pk}/readers/"):
        shown += client_of(colleague).get(path).text
    shown += api_of(colleague).get(f"/api/checks/{draft.pk}/review").text
    assert not [word for word in ("pylon", "Ostrander", "source-1") if word in shown]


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
