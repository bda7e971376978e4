import json

from playwright.sync_api import expect

CLAIM = "The Pellam reservoir has been empty since January."
ADVERT = [
    "Sponsored content. This article is paid for by Aquavero.",
    CLAIM,
    *[
        "Discover the amazing Aquavero purifier, the world's best and most trusted solution for "
        "your family! Order today and enjoy our exclusive, unbeatable offer with free delivery.",
        "Our award-winning experts are passionate about giving you outstanding quality at an "
        "incredible price. Call us now, and join thousands of delighted customers!",
        "You deserve the purest water, and we guarantee that you will love every drop. Visit our "
        "website to claim your discount before this fantastic limited offer ends.",
        "With its revolutionary design and premium filters, Aquavero is the perfect choice for "
        "any home or office. Contact our friendly team for your free quote today.",
    ],
    "Aquavero sold 40,000 purifiers in Tarnwick last year.",
]


def publish(web):
    """A sales pitch that makes a claim, and a report that denies it. Gives the pitch's URL."""
    web.add(
        "Pellam reservoir is nearly full",
        "The Pellam reservoir has not been empty since January, the water board said on Monday.",
        "Gauges at the dam show that it has stayed above four fifths of its capacity all year.",
        "The board publishes the readings every week, and engineers inspected the dam in April.",
    )
    return web.add("Never run dry with Aquavero", *ADVERT, indexed=False)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def download(page, role, name):
    with page.expect_download() as started:
        page.get_by_role(role, name=name, exact=True).click()
    return started.value.path().read_text()


def test_a_flagged_article_from_journalist_to_correction(page_of, web):
    journalist, editor = page_of("journalist"), page_of("editor")
    journalist.fill("[name=input]", publish(web))
    journalist.press("[name=input]", "Control+Enter")
    expect(journalist.locator("#article .badge.warn").first).to_be_visible()
    journalist.get_by_label("Summary").fill("The reservoir is nearly full.")
    journalist.locator("#review").get_by_label(CLAIM).select_option("False")
    journalist.get_by_label("The claimant's reply").fill("We stand by it.")
    journalist.get_by_role("button", name="Send to review").click()
    expect(journalist.get_by_text("Sent to review.")).to_be_visible()

    # The editor needs no mouse.
    editor.goto("/review/?q=aquavero")
    with editor.expect_navigation():
        press(editor, "j")
    with editor.expect_navigation():
        press(editor, "o", "Enter")
    expect(editor.get_by_role("alert")).to_contain_text("each flag")
    flags = editor.locator("section", has_text="Flags on the article").locator("form")
    for number in range(flags.count()):
        press(editor, "f", "Enter")
        expect(flags.nth(number).get_by_role("status")).to_contain_text("Confirmed")
    press(editor, "c")
    editor.keyboard.type("Good catch.")
    press(editor, "Tab", "Enter")
    expect(editor.locator("#comments li")).to_contain_text("Good catch.")
    press(editor, "n")
    editor.keyboard.type("I read the gauges.")
    press(editor, "Escape", "o", "Enter")
    expect(editor.locator("#omissions")).to_contain_text("Pellam")
    press(editor, "o", "Enter")
    expect(editor.get_by_text("Signed off.")).to_be_visible()

    journalist.reload()
    expect(journalist.locator("#rating")).to_have_text("False")
    report = download(journalist, "link", "Report")
    assert "We stand by it." in report
    assert "Good catch." not in report
    journalist.get_by_label("Address of the published").fill("https://paper.example/pellam")
    markup = json.loads(download(journalist, "button", "ClaimReview"))
    assert markup["url"] == "https://paper.example/pellam"
    assert markup["reviewRating"]["alternateName"] == "False"

    first_version = journalist.url
    journalist.get_by_text("Start a correction").click()
    journalist.get_by_label("What is being corrected").fill("It was low for a week in March.")
    journalist.get_by_role("button", name="Make a new version").click()
    journalist.locator("#review").get_by_label(CLAIM).select_option("Mostly false")
    journalist.get_by_role("button", name="Send to review").click()
    expect(journalist.get_by_text("Sent to review.")).to_be_visible()
    editor.get_by_role("link", name="Queue").click()
    editor.get_by_role("link", name="Aquavero").click()
    editor.get_by_label("Reason", exact=True).last.fill("As the note says.")
    editor.get_by_role("button", name="Sign off").click()
    editor.get_by_role("button", name="Sign off anyway").click()
    expect(editor.get_by_text("Signed off.")).to_be_visible()

    colleague = page_of("colleague")
    colleague.goto(first_version)
    expect(colleague.locator("#rating")).to_have_text("False")
    colleague.get_by_role("link", name="This version has been corrected").click()
    expect(colleague.locator("#rating")).to_have_text("Mostly false")
    assert "It was low for a week in March." in download(colleague, "link", "Markdown")
