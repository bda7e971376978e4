"""A journalist's way through a check, with the real worker and encoders. All pages are invented."""

import threading

from playwright.sync_api import expect

from tests.conftest import PASSWORD

CLAIM = "The Tarnwick lighthouse was demolished in 2023."
REPORTS = {
    "Tarnwick lighthouse still stands": (
        "The Tarnwick lighthouse was not demolished in 2023. It is still standing, and its lamp "
        "is lit every night.",
        "Our reporter climbed the tower on Tuesday with its keeper, who has worked there for "
        "nineteen years and laughed at the story.",
    ),
    "Coast guard denies demolition story": (
        "Reports that the Tarnwick lighthouse was demolished in 2023 are false, the coast guard "
        "said: the building is intact and in service.",
        "Only a disused fuel shed on the quay was pulled down that year, after a winter gale had "
        "torn off most of its roof.",
    ),
    "Heritage grant for a landmark": (
        "The Tarnwick lighthouse has never been demolished, and it welcomed visitors throughout "
        "2023 and 2024.",
        "A grant will now pay for new railings and a small exhibition about the wrecks that led "
        "to its construction.",
    ),
}


def check(page, text):
    page.get_by_label("Claim, URL or article").fill(text)
    page.get_by_role("button", name="Check", exact=True).click()


def finished(page):
    expect(page.locator("#live")).to_have_attribute("data-status", "done")


def test_from_first_run_to_a_verdict_and_a_correction(new_desk, new_page, web):
    for title, paragraphs in REPORTS.items():
        web.add(title, *paragraphs)
    page = new_page()
    page.goto(new_desk.first_run_link)
    for name, value in {
        "username": "ana",
        "name": "Test desk",
        "contact": "desk@example.org",
    }.items():
        page.fill(f"[name={name}]", value)
    for name in ("password1", "password2"):
        page.fill(f"[name={name}]", PASSWORD)
    page.get_by_role("button", name="Create the admin").click()
    page.get_by_role("link", name="Check a claim").click()

    seen = threading.Event()  # pages are held back until the searches are on screen
    web.before_reply = lambda path: path.startswith("/news/") and seen.wait(8)
    check(page, CLAIM)
    expect(page.locator(".steps .current")).to_have_text("Reading and ranking pages")
    seen.set()
    finished(page)
    verdict = page.locator("[data-verdict]")
    expect(verdict).to_have_attribute("data-verdict", "refuted")
    expect(verdict).to_contain_text("Tarnwick lighthouse")

    page.get_by_text("Write an interview note").click()
    page.get_by_label("What they said").fill("Half a thought")
    first = page.locator(".evidence > li").first
    first.get_by_text("Correct or exclude").click()
    first.get_by_label("Exclude this").check()
    first.get_by_role("button", name="Save and recompute").click()
    page.get_by_label("What they said").focus()
    expect(verdict).to_contain_text("The first answer was: Refuted")
    finished(page)
    expect(page.get_by_label("What they said")).to_have_value("Half a thought")
    expect(page.get_by_label("What they said")).to_be_focused()
    new_desk.run("audit", "verify")
    new_desk.run("audit", "replay", page.url.split("/")[-2])


def test_the_folded_pages_arrive_when_opened_and_then_stay(page_of, web):
    for number in range(14):
        web.add(
            f"Ormsby ferry, part {number}", f"The Ormsby ferry carried {number + 2} goats. " * 9
        )
    page, seen = page_of("journalist"), threading.Event()
    at_once, web.before_reply = web.before_reply, lambda path: seen.wait(8)
    check(page, "The Ormsby ferry was sold to a museum.")
    expect(page.locator(".steps")).to_be_visible()
    seen.set()
    web.before_reply = at_once
    finished(page)
    fold = page.locator("details[id^=others-]")
    assert not fold.locator("li").count()
    fold.locator("summary").press("Enter")
    expect(fold.locator("li").first).to_be_visible()
    expect(fold.locator("summary").first).to_be_focused()

    fold.get_by_text("Correct or exclude").last.click()
    fold.get_by_label("Exclude this").check()
    first = page.locator(".evidence > li").first
    first.get_by_text("Correct or exclude").click()
    first.get_by_label("Exclude this").check()
    first.get_by_role("button", name="Save and recompute").click()
    expect(page.locator("[data-verdict]")).to_contain_text("The first answer was")
    expect(fold.get_by_label("Exclude this")).to_be_checked()


def test_the_example_is_refuted_without_a_search_outside(page_of, web):
    page, asked = page_of("journalist"), len(web.queries)
    page.get_by_role("button", name="Try an example").click()
    finished(page)
    expect(page.locator("[data-verdict]")).to_have_attribute("data-verdict", "refuted")
    assert len(web.queries) == asked


def test_the_bookmarklet_only_fills_the_box(page_of):
    page = page_of("journalist")
    script = page.locator("#bookmarklet").get_attribute("href").removeprefix("javascript:")
    page.locator("h1").select_text()
    with page.context.expect_page() as opened:
        page.evaluate(script)
    expect(opened.value.get_by_label("Claim, URL or article")).to_have_value(
        "What do you want to check?"
    )
    expect(opened.value.locator("#detected")).to_contain_text("English")


def test_only_a_real_failure_says_that_a_request_did_not_go_through(page_of):
    page, held = page_of("journalist"), []
    box, warning = page.get_by_label("Claim, URL or article"), page.locator("#request-failed")
    page.route("**/detect/", lambda route: held.append(route))
    for text in ("The lido", "The lido is shut."):  # the second request replaces the first
        with page.expect_request("**/detect/"):
            box.fill(text)
    assert warning.is_hidden()
    page.route("**/detect/", lambda route: route.abort())
    box.fill("The lido is open.")
    expect(warning).to_be_visible()
