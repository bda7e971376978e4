from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.checks.test_corrections import add, fields_of
from tests.review.conftest import SUMMARY, sign
from verification.accounts.models import User
from verification.checks.access import in_charge
from verification.checks.edit.deletion import delete_check
from verification.checks.edit.release import release
from verification.checks.intake.submissions import Submission, submit
from verification.checks.models import Check, Overlap, Share
from verification.notices.deadlines import set_deadline
from verification.notices.models import Deadline, Notice
from verification.notices.worker import sweep
from verification.review.erasure import erase_page
from verification.review.sign_offs import start_correction
from verification.sharing.shares import NEWSROOM, set_shares


def test_a_reader_gets_the_claims_of_a_pasted_text_and_nothing_else(
    flagged, share, journalist, colleague, client_of, api_of
):
    share(flagged, readers=["Colleague"])
    browser, api, url = client_of(colleague), api_of(colleague), flagged.get_absolute_url()
    replies = [browser.get(place) for place in (url, f"{url}live/", "/checks/", "/notices/")]
    replies += [api.get(f"/api/{place}") for place in ("checks", url[1:-1], "notices")]
    for reply in replies:
        assert "The Verrow bridge is closed." in reply.text
        assert not any(secret in reply.text for secret in ("Bridge news", "boatyard", SUMMARY))

    def found(client, word):
        return client.get(f"/api/checks?q={word}").json()["count"]

    assert (found(api, "ferry"), found(api, "news"), found(api_of(journalist), "news")) == (1, 0, 1)
    assert browser.get(f"{url}pages/{flagged.pages.articles().get().pk}/").status_code == 404
    release(journalist, flagged.pk, True)
    assert found(api, "news") == 1
    assert "Bridge news" in browser.get(url).text


def test_a_coworker_edits_but_discloses_nothing(
    draft, share, journalist, colleague, client_of, work
):
    add(client_of(journalist), draft, "note", title="A neighbour", text="It is open to buses.")
    work()
    share(draft, coworkers=["colleague"])
    browser, note = client_of(colleague), draft.pages.get(added="note")
    assert "A neighbour" in browser.get(draft.get_absolute_url()).text
    url = f"{draft.get_absolute_url()}pages/{note.pk}/correct/"
    assert browser.post(url, fields_of(browser.get(url)) | {"excluded": "on"}).status_code == 200
    refused = browser.post(url, fields_of(browser.get(url)) | {"confidential": ""})
    assert "Only the author or an editor" in refused.text
    assert draft.pages.get(added="note").confidential


def test_sharing_ends_at_sign_off(draft, share, journalist, colleague, editor):
    share(draft, coworkers=["colleague"])
    assert in_charge(colleague, draft)
    assert not in_charge(colleague, sign(editor, draft))
    assert share(draft, newsroom=True).status_code == 409
    correction = start_correction(journalist, draft, "The date was wrong.")
    assert correction not in Check.objects.readable_by(colleague)


def test_the_form_shares_and_takes_back_and_the_trail_says_so(
    draft, journalist, colleague, client_of
):
    author, url = client_of(journalist), f"/sharing/{draft.pk}/"
    assert "can only read" in author.post(url, {"who": "*", "right": "edit"}, follow=True).text
    for who, right in (("*", "read"), ("colleague", "edit"), ("colleague", "edit")):
        author.post(url, {"who": who, "right": right})
    assert client_of(colleague).get("/checks/?shared=on").context["page"].paginator.count == 1
    for who in ("*", "colleague"):
        author.post(f"{url}take-back/", {"who": who})
    assert client_of(colleague).get(draft.get_absolute_url()).status_code == 404
    lines = author.get("/trail/").context["rows"][3::-1]
    assert [line.sentence.replace("<bdi>", "").replace("</bdi>", "") for line, _title in lines] == [
        "journalist shared the check with the whole newsroom, to read.",
        "journalist made colleague a co-worker, who sees all that is confidential.",
        "journalist stopped sharing the check with the whole newsroom.",
        "journalist stopped sharing the check with colleague.",
    ]


def test_a_refused_call_changes_nothing(draft, share, journalist, colleague, notified):
    share(draft, newsroom=True)
    assert "“nobody”" in share(draft, readers=["colleague", "nobody"]).json()["detail"]
    assert share(draft, readers=["colleague", "journalist"]).status_code == 409
    assert draft.shares.get().colleague is NEWSROOM
    post = submit(Submission("Ana Pell sent this 😱 The ferry has sunk."), journalist)
    assert "not settled" in share(post, newsroom=True).json()["detail"]


def test_an_editor_shares_only_for_an_author_who_has_left(draft, journalist, editor):
    with pytest.raises(PermissionDenied):
        set_shares(editor, draft.pk, {NEWSROOM: False})
    journalist.is_active = False
    journalist.save()
    set_shares(editor, draft.pk, {NEWSROOM: False})
    assert draft.shares.exists()


@settings(max_examples=15)
@given(
    newsroom=st.booleans(),
    rights=st.lists(st.sampled_from([None, "readers", "coworkers"]), min_size=2, max_size=2),
)
def test_the_last_call_alone_decides_who_sees_it(
    draft, share, colleague, outsider, newsroom, rights
):
    given = dict(zip((colleague, outsider), rights, strict=True))
    body = {r: [u.username for u in given if given[u] == r] for r in ("readers", "coworkers")}
    assert share(draft, newsroom=newsroom, **body).json() == {"newsroom": newsroom, **body}
    for user, right in given.items():
        assert Check.objects.readable_by(user).count() == bool(newsroom or right)
        assert Check.objects.visible_to(user).exists() == (right == "coworkers")
        assert in_charge(user, draft) == (right == "coworkers")


def test_an_open_page_is_drawn_again_when_its_readers_rights_change(
    draft, share, colleague, client_of
):
    browser, url = client_of(colleague), draft.get_absolute_url()
    steps = [{"coworkers": ["colleague"]}, {"newsroom": True}, {}]
    share(draft, readers=["colleague"])
    for rights in steps:
        asked = {"revision": draft.revision, "frame": browser.get(url).context["frame"]}
        assert browser.get(f"{url}live/", asked).status_code == 204
        share(draft, **rights)
        assert browser.get(f"{url}live/", asked)["HX-Refresh"] == "true"


def test_erasing_the_text_leaves_none_of_it_in_notices_or_hints(
    flagged, share, journalist, colleague, admin, api_of
):
    share(flagged, newsroom=True, coworkers=["colleague"])
    own = submit(Submission("Nobody can cross the river.", "en"), admin)
    Overlap.objects.create(claim=own.claims.get(), shared=flagged.claims.first())
    assert api_of(admin).get(f"/api/checks/{own.pk}/on-it").json()
    erase_page(flagged.pages.articles().get(), admin, "A court order.")
    assert api_of(admin).get(f"/api/checks/{own.pk}/on-it").json() == []
    for user in (colleague, admin):
        assert {n["title"] for n in api_of(user).get("/api/notices").json()["items"]} == {"…"}


def test_deleting_a_check_takes_its_shares_notices_and_deadline(draft, share, journalist):
    share(draft, newsroom=True, coworkers=[User.objects.create_user("ana").username])
    set_deadline(journalist, draft.pk, timezone.now() + timedelta(days=1))
    sweep()
    assert all(model.objects.exists() for model in (Share, Notice, Deadline))
    delete_check(journalist, draft.pk)
    assert not any(model.objects.exists() for model in (Share, Notice, Deadline))
