"""From a pasted transcript to the readers' version. All people and pages are invented."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.test_review import download
from tests.browser.test_screens_accessibility import OVERFLOW, faults_of
from tests.browser.test_typed_text import POLL, press, start_check

COUNT = "Wexmoor council built 240 homes in 2024, according to the statistics office."
TRANSCRIPT = """[00:05] Tom Hale: Good evening, and welcome.
[00:20] Ana Ruiz: Wexmoor council built 400 homes in 2024.
[00:40] Tom Hale: And what about the parks?
[01:10] Ana Ruiz: Wexmoor has 9,000 street trees."""
PROSE = "The office counts a home once it has been connected to the water supply. " * 4
WORDS = "built 240 homes in 2024"
SELECT = """(passage, words) => {
  getSelection().collapse(passage, 0);
  window.find(words);
}"""
CATCH_COPY = """addEventListener("copy", ({ clipboardData }) => {
  window.copied = clipboardData.getData("text/html");
})"""


def test_a_transcript_goes_from_the_paste_to_the_readers_version(page_of, web):
    web.add("Wexmoor council's homes", COUNT, PROSE)
    page = page_of("journalist", viewport={"width": 380, "height": 800})
    page.fill("[name=input]", TRANSCRIPT)
    page.press("[name=input]", "Control+Enter")
    page.get_by_role("button", name="Check these claims (2)").click()
    expect(page.locator("#claims tbody tr")).to_have_count(2)
    expect(page.locator("#claims")).not_to_contain_text("No verdict yet")
    page.get_by_role("link", name="Open the editor").click()

    summary, preview = page.get_by_label("Summary"), page.locator("#preview")
    page.get_by_label("Headline").fill("Wexmoor built 240 homes, not 400")
    summary.fill("The count is **240**. We found no count of trees. <script>alert(1)</script>")
    summary.evaluate("(field) => field.setSelectionRange(21, 21)")
    page.get_by_role("button", name="Passages to cite").click()
    passage = page.locator("#passages .quote", has_text=COUNT).first
    expect(passage).to_be_in_viewport()  # on a phone too, without leaving the summary
    passage.locator("p").evaluate(SELECT, WORDS)
    passage.get_by_role("button", name="Cite").click()
    page.get_by_role("button", name="Preview").click()
    expect(preview).to_contain_text("The count is 240.[1] We found no count of trees. <script>")
    summary.focus()
    expect(preview).to_be_hidden()
    page.get_by_role("button", name="Rate the rest").click()
    expect(page.locator("#saved").get_by_text("Saved.")).to_be_visible()
    page.get_by_label("9,000 street trees").select_option("Unproven")

    expect(preview).to_contain_text("Readers are not told who said it")
    page.get_by_label("Link", exact=True).fill("https://radio.example/show")
    page.get_by_role("button", name="Add this appearance").click()
    expect(preview).to_contain_text("radio.example")
    page.get_by_role("button", name="Send to review").click()
    page.locator("#unnamed").get_by_role("button", name="Name them as the text does").click()
    expect(preview).to_contain_text("Who said it: Ana Ruiz")
    expect(page.locator("#unnamed")).to_have_count(0)
    assert page.evaluate(OVERFLOW) <= 0
    press(page, "Send to review")

    editor = page_of("editor")
    editor.goto(page.url.removesuffix("write-up/"))
    expect(editor.locator("#decision")).to_contain_text("radio.example")
    press(editor, "Sign off")
    expect(editor.locator("#omissions")).to_contain_text("street trees")
    press(editor, "Sign off anyway")

    page.get_by_role("link", name="Readers’ version").first.click()
    page.evaluate(CATCH_COPY)
    page.get_by_role("button", name="Copy as formatted text").click()
    copied = page.evaluate("window.copied")
    assert "<h1>Wexmoor built 240 homes, not 400</h1>" in copied
    assert f"<blockquote><p>{WORDS}</p>" in copied
    assert "evidence" not in copied
    page.click("#claim-review summary")
    markups = json.loads(download(page, "button", "ClaimReview"))
    assert [each["reviewRating"]["alternateName"] for each in markups] == ["False", "Unproven"]


@pytest.mark.slow
def test_the_editor_loses_nothing(page_of):
    page, editor = page_of("journalist"), page_of("editor")
    start_check(page)
    page.get_by_role("link", name="Open the editor").click()
    summary, headline = page.get_by_label("Summary"), page.get_by_label("Headline")
    summary.fill("First words.")
    page.get_by_label("Who said it").fill("The ferryman")
    expect(page.locator("#saved").get_by_text("Saved.")).to_be_visible()

    # A co-worker's change arrives beside an appearance that is still being typed.
    editor.goto(page.url)
    editor.get_by_label("Headline").fill("No goats")
    editor.click("#save-write-up")
    expect(editor.locator("#saved").get_by_text("Saved.")).to_be_visible()
    page.evaluate(POLL)
    expect(headline).to_have_value("No goats")
    expect(page.locator("#preview")).to_contain_text("No goats")
    summary.fill("Second words.")
    page.reload()
    expect(page.locator("#preview")).to_contain_text("Second words.")
    expect(page.get_by_label("Who said it")).to_have_value("The ferryman")
    assert faults_of(page, "write-up") == []

    summary.fill("Words that came too late.")
    editor.goto(page.url.removesuffix("write-up/"))
    editor.get_by_label("Unproven").check()
    press(editor, "Sign off")
    press(editor, "Sign off anyway")
    page.reload()
    expect(page.locator("#stray-text")).to_contain_text("Words that came too late.")
    expect(page.locator("#stray-text")).to_contain_text("The ferryman")


@pytest.mark.slow
def test_the_preview_shows_the_text_that_is_being_written(page_of):
    page = page_of("journalist", viewport={"width": 1000, "height": 440})
    start_check(page)
    page.get_by_role("link", name="Open the editor").click()
    page.get_by_label("Summary").fill("First words.")
    expect(page.locator("#preview").get_by_text("First words.")).to_be_in_viewport()
