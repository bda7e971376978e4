"""Which speakers of a transcript readers are told of. All is invented."""

import json

import pytest

from tests.review.conftest import sign, write
from tests.review.interview import BRIDGE, FERRY, RADIO
from verification.audit.models import TrailEntry
from verification.checks.edit.claims import edit_claims
from verification.checks.edit.release import release
from verification.review.appearances import save_appearance
from verification.review.erasure import erase_page
from verification.review.models import Review
from verification.review.sign_offs import OmissionsError, sign_off, start_correction
from verification.review.write_up import speaker_field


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
