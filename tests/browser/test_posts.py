from playwright.sync_api import expect

from tests.browser.test_checks import check, finished

POST = (
    "Good morning all 🙏\nIs it true that the Orlen ferry was SOLD in 2023??\nPlease share #Orlen"
)


def test_a_post_is_shown_beside_its_core_claim_which_can_be_edited(page_of):
    page = page_of("journalist")
    check(page, POST)
    finished(page)
    expect(page.locator("h1")).to_have_text("The Orlen ferry was sold in 2023.")
    expect(page.locator("#as-typed")).to_contain_text("Please share #Orlen")
    page.get_by_text("Edit the claims, language or providers").click()
    page.locator("#live textarea").first.fill("FACT: the Orlen ferry was sold.")
    page.get_by_role("button", name="Check these claims").click()
    expect(page.locator("h1")).to_have_text("FACT: the Orlen ferry was sold.")
    finished(page)
    expect(page.locator("h1")).to_have_text("FACT: the Orlen ferry was sold.")
