"""A whole text, from the paste to its results. All pages are invented."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_checks import check, finished
from tests.browser.test_screens_accessibility import faults_of

COST = "The Osmere tunnel cost 90 million crowns."
PROSE = "The harbour office published its report on Monday, and the council will debate it. " * 3
PASTE = """(box, [plain, html]) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", plain);
  clipboardData.setData("text/html", html);
  box.focus();
  box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""
SELECT = """(line, words) => {
  const start = line.lastChild.data.indexOf(words);
  getSelection().setBaseAndExtent(line.lastChild, start, line.lastChild, start + words.length);
}"""


def test_a_pasted_draft_waits_for_its_claims_to_be_confirmed(page_of, web):
    page, asked = page_of("journalist"), len(web.queries)
    check(page, f"Secret plan\n\n{COST} Work began in 2021.")
    page.get_by_role("checkbox", name=COST).click()
    page.get_by_role("textbox", name="Claim 1").fill("The Osmere tunnel opened in 1998.")
    assert len(web.queries) == asked
    page.get_by_role("button", name="Check these claims").click()
    expect(page.locator("[data-verdict]")).to_be_visible()
    assert "Osmere" in web.queries[asked]
    assert not any("million" in query or "Secret" in query for query in web.queries[asked:])


@pytest.mark.slow
def test_a_new_date_reaches_the_ticked_claims_that_nobody_has_reworded(page_of):
    page = page_of("journalist")
    check(page, f"Tunnel news\n\n{COST} The Osmere ferry carried 9,000 cars last year.")
    first, second = (page.get_by_role("textbox", name=f"Claim {number}") for number in (1, 2))
    first.fill("The tunnel cost 9 crowns.")
    page.click("#open-speaker-")
    page.get_by_label("When it was said").fill("2019-05-03")
    page.get_by_label("When it was said").press("Enter")
    expect(second).to_have_value("The Osmere ferry carried 9,000 cars in 2018.")
    expect(first).to_have_value("The tunnel cost 9 crowns.")


@pytest.mark.slow
def test_links_and_selected_words_go_from_a_rich_paste_to_the_evidence(page_of, web):
    url = web.add("Accounts", COST, PROSE, indexed=False)
    # A script counts the first letter as two. So it would an emoji, but that makes the text a post.
    page, remark = page_of("journalist"), "𠮷 I think that the lido should be shut."
    html = (
        f'<h1 style="color: red">Tunnel</h1><p>The Osmere tunnel <a href="{url}">cost 90\n'
        f"million</a> crowns.</p><p>{remark}</p>"
    )
    box = page.get_by_label("Claim, URL or article")
    box.evaluate(PASTE, [f"Tunnel\n{COST}\n{remark}", html])
    assert f"[cost 90 million]({url})" in box.input_value()
    box.press("Control+Enter")

    page.locator("#text p", has_text="lido").evaluate(SELECT, "the lido should be shut")
    page.get_by_role("button", name="Check the selected words").click()
    page.get_by_role("textbox", name="Claim 2").fill("The Osmere lido is shut.")
    page.reload()
    expect(page.get_by_role("textbox", name="Claim 2")).to_have_value("The Osmere lido is shut.")
    assert faults_of(page, "choosing") == []

    page.get_by_role("button", name="Check these claims").click()
    page.wait_for_selector("#results")
    finished(page)
    expect(page.locator("#claims")).to_contain_text("Its link says it")
    page.get_by_role("link", name="the lido should be shut", exact=True).click()
    expect(page.locator("#evidence h2").first).to_have_text("The Osmere lido is shut.")
    page.get_by_role("link", name="Previous").click()
    expect(page.locator("#evidence [data-finding]")).to_be_visible()
    assert faults_of(page, "results") == []
