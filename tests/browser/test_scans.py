"""An invented scan, from its upload to its corrected statements."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_screens_accessibility import faults_of
from tests.images.conftest import tesseract  # noqa: F401 (fixture)
from tests.images.invented import scan

LETTER = "The Osmere lighthouse was dark for three nights in March."


@pytest.mark.slow
def test_a_scan_is_corrected_beside_its_pages(page_of, web):
    page, asked = page_of("journalist"), len(web.queries)
    file = {"name": "letter.pdf", "mimeType": "application/pdf", "buffer": scan(LETTER)}
    page.set_input_files("[type=file]", file)
    page.get_by_role("button", name="Check", exact=True).click()
    claim = page.locator("#ticked textarea")
    expect(claim).to_have_value(LETTER)
    expect(page.get_by_alt_text("Page 1.")).to_be_visible()
    assert not faults_of(page, "scan")
    page.set_viewport_size({"width": 380, "height": 800})
    parts = page.locator("#the-image"), page.get_by_alt_text("Page 1."), page.locator("#image-text")
    tops = [part.bounding_box()["y"] for part in (*parts, page.locator("#text"))]
    assert tops == sorted(tops)

    claim.fill("A wording for the old text.")
    page.get_by_label("Its text, as read from the pixels").fill(LETTER.replace("three", "four"))
    page.locator("#confirm").click()
    expect(page.get_by_text("Save the corrected text first")).to_be_visible()
    page.keyboard.press("Enter")
    expect(claim).to_have_value(LETTER.replace("three", "four"))
    assert len(web.queries) == asked
