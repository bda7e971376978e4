import pytest
from django.utils.html import strip_tags
from hypothesis import given
from hypothesis import strategies as st

from tests.checks.stand_ins import CLAIM, DENIAL
from verification.audit.integrity import verify_trail
from verification.audit.models import TrailEntry
from verification.checks.intake import limits
from verification.checks.intake.inputs import kind_of
from verification.checks.models import Check
from verification.text_field import storable

BOX = {"providers": ["library", "searxng"], "language": "en"}


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (CLAIM, "claim"),
        ("The bridge was closed\nfor six hours in March.", "claim"),
        ("Dr. Ames said it. He was wrong.", "claim"),
        ("www.example.org/story?utm_source=x", "url"),
        ("See https://example.org for the bridge", "claim"),
        ("Mayor to resign\n\nShe will say so on Monday.", "article"),
        ("The mayor will resign.\nShe will say so on Monday.", "article"),
        ("One is so. Two is so. Three is so. Four is so.", "article"),
        ("word " * 120, "article"),
        ("Mayor steps down\nShe will say so on Monday.", "article"),
        ("Flood toll rises\n40 people are missing.", "article"),
        ("استقالة رئيسة البلدية\nستعلن ذلك يوم الاثنين.", "article"),
        ("Mayor to resign\nBy Ida Ames (@ames), desk #4\nShe will say so.", "article"),
        ("🚨 BREAKING\nThe bridge is closed.\nShare this. Tell all. Be safe.", "claim"),
        ("Wow. Just wow. Look at this. The bridge is closed. #Verrow", "claim"),
        ("[12/03, 10:15] Mum: The bridge is closed.\nDo not drive.", "claim"),
        ("🚨 " + "The bridge is closed. " * 50, "article"),
    ],
)
def test_the_box_tells_what_it_was_given(text, kind):
    assert kind_of(text) == kind


@given(st.text(st.characters()))
def test_whatever_is_typed_can_be_stored(text):
    assert b"\0" not in storable(text).encode()


def test_a_claim_goes_from_the_box_to_a_verdict(browser, work):
    url = browser.post("/", {**BOX, "input": f"  {CLAIM} "}).url
    assert "Waiting for a worker" in browser.get(url).text
    work()
    page = browser.get(url).text
    assert "Refuted by one source" in page
    assert DENIAL in strip_tags(page)
    assert "Up 1 from the search order" in page
    assert "This is not a web address." in page
    assert "<b>daily</b>" not in page


def test_every_decision_is_in_the_trail(checked, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        actions = TrailEntry.objects.filter(check_id=checked().pk).order_by("number")
    assert [entry.action for entry in actions] == [
        *("check.submitted", "check.started", "claim.searched", "claim.read", "claim.ranked"),
        *("claim.decided", "claim.matched", "page.flagged", "check.finished"),
    ]
    assert not any("Verrow" in entry.text or "courier" in entry.text for entry in actions)
    assert not verify_trail().faults


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"input": " ?! "}, "nothing to check"),
        ({"input": "long " * 50_000}, "the limit is 200000"),
        ({"input": CLAIM, "made_on": "2999-01-01"}, "in the future"),
        ({"input": CLAIM, "providers": []}, "at least one provider"),
    ],
)
def test_a_refusal_names_the_cause_and_keeps_what_was_typed(browser, fields, message):
    page = browser.post("/", {**BOX, **fields}).text
    assert message in page
    assert fields["input"] in page
    assert not Check.objects.exists()


def test_only_the_chosen_providers_see_a_claim(checked, provider):
    checked(providers=["library"])
    assert provider.asked == []


def test_a_dead_url_says_why_and_offers_itself_for_editing(browser, checked):
    check = checked("http://127.0.0.1:1/gone", claimant="Ida Ames")
    page = browser.get(check.get_absolute_url()).text
    assert check.status == "failed"
    assert "The site could not be reached." in page
    assert f"?again={check.pk}" in page
    box = browser.get("/", {"again": check.pk}).text
    assert "http://127.0.0.1:1/gone" in box
    assert "Ida Ames" in box


def test_the_language_is_shown_as_it_is_typed(browser):
    assert "Greek" in browser.post("/checks/detect/", {"input": "Η γέφυρα έκλεισε."}).text


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"input": CLAIM}, "its words go at once to SearXNG"),
        ({"input": CLAIM, "claimant": "Ida"}, "So does the name"),
        ({"input": "https://example.org/a"}, "They go at once to SearXNG"),
        ({"input": f"Bridge news\n{CLAIM}", "claimant": "Ida"}, "nothing leaves this machine"),
        ({"input": CLAIM, "providers": ["library"]}, "No claim goes to an outside provider"),
    ],
)
def test_the_box_says_what_will_leave(browser, fields, said):
    assert "go at once to SearXNG" in browser.get("/").text
    assert said in browser.post("/checks/detect/", {**BOX, **fields}).text


def test_a_headline_and_one_sentence_wait(checked, provider):
    assert checked(f"Bridge news\n{CLAIM}").needs_confirmation
    assert provider.asked == []


def test_a_double_click_makes_one_check(browser):
    form = {**BOX, "input": CLAIM, "csrfmiddlewaretoken": "one page"}
    assert browser.post("/", form).url == browser.post("/", form).url
    assert Check.objects.count() == 1


def test_a_paste_too_long_to_read_is_told_the_limit(browser):
    refusal = browser.post("/", {**BOX, "input": "long " * 600_000})
    assert (refusal.status_code, "200000 characters" in refusal.text) == (413, True)


def test_a_link_only_fills_the_box(browser):
    assert CLAIM in browser.get("/", {"input": CLAIM}).text
    assert not Check.objects.exists()


def test_the_example_and_real_checks_never_meet(browser, checked, provider, work):
    url = browser.post("/checks/example/").url
    work()
    assert "invented" in browser.get(url).text
    assert provider.asked == []
    real = checked(Check.objects.get().input)
    assert not real.pages.filter(provider="example").exists()


@pytest.mark.parametrize("limit", ["PER_MINUTE", "WAITING"])
def test_limits_refuse_one_person_and_not_another(monkeypatch, browser, client_of, editor, limit):
    monkeypatch.setattr(limits, limit, 2)
    replies = [browser.post("/", {**BOX, "input": CLAIM}) for _ in range(3)]
    assert [reply.status_code for reply in replies] == [302, 302, 429]
    assert CLAIM in replies[-1].text
    assert client_of(editor).post("/", {**BOX, "input": CLAIM}).status_code == 302
