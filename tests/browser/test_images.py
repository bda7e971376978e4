"""An invented screenshot, from the paste or the drop to its corrected claim."""

import base64

import pytest
from playwright.sync_api import expect

from tests.browser.test_screens_accessibility import faults_of
from tests.images.conftest import tesseract  # noqa: F401 (fixture)
from tests.images.invented import passed_on, saved, screenshot

POST = "The Osmere lighthouse was dark for three nights in March."
HAND_OVER = """([how, body, type]) => {
  const files = new DataTransfer();
  const bytes = Uint8Array.from(atob(body), (c) => c.charCodeAt(0));
  files.items.add(new File([bytes], "shot", { type }));
  const options = { bubbles: true, clipboardData: files, dataTransfer: files };
  document.body.dispatchEvent(new (how === "paste" ? ClipboardEvent : DragEvent)(how, options));
}"""


def hand_over(page, how, body, kind):
    page.goto("/")
    page.evaluate(HAND_OVER, [how, base64.b64encode(body).decode(), kind])
    expect(page.get_by_alt_text("The chosen image")).to_be_visible()
    page.get_by_role("button", name="Check", exact=True).click()


@pytest.mark.slow
def test_a_pasted_screenshot_is_corrected_and_known_again_when_dropped(page_of, web):
    page, asked = page_of("journalist"), len(web.queries)
    hand_over(page, "paste", saved(screenshot(POST)), "image/png")
    claim = page.get_by_role("textbox", name="Claims to check")
    expect(claim).to_have_value(POST)
    assert not faults_of(page, "image")

    text = page.get_by_label("Its text, as read from the pixels")
    text.fill(text.input_value().replace("three", "four"))
    page.get_by_role("button", name="Check these claims").click()
    expect(page.get_by_text("Save the corrected text first")).to_be_visible()
    page.keyboard.press("Enter")
    expect(claim).to_have_value(POST.replace("three", "four"))

    hand_over(page, "drop", passed_on(screenshot(POST)), "image/jpeg")
    expect(page.locator("#seen-before a")).to_contain_text("four nights")
    assert len(web.queries) == asked
