"""What is typed survives, "Saved" is true, and a double click acts once."""

from itertools import count

import pytest
from playwright.sync_api import expect

from tests.conftest import PASSWORD

NUMBERS = count(1)
POLL = "htmx.trigger(document.body, 'check-changed')"  # what an open page does every ten seconds


def start_check(page):
    """With the library alone, which is empty, so that the check is quick."""
    claim = f"The Tollan ferry carried {next(NUMBERS)}07 goats."
    page.fill("[name=input]", claim)
    page.locator("#options summary").click()
    page.uncheck("[name=providers][value=searxng]")
    page.get_by_role("button", name="Check", exact=True).dblclick()
    expect(page.locator("#live[data-status=done]")).to_be_visible()
    expect(page.locator("#review")).to_be_visible()
    return claim


def sign_in(page, name):
    page.fill("[name=username]", name)
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()


@pytest.fixture
def author(page_of):
    page = page_of("journalist")
    start_check(page)
    return page


def test_the_write_up_is_called_saved_only_while_it_is(page_of):
    page = page_of("journalist")
    claim = start_check(page)
    summary, saved = page.get_by_label("Summary"), page.locator("#review").get_by_text("Saved.")
    summary.fill("First words.")
    summary.blur()
    expect(saved).to_be_visible()

    page.context.set_offline(True)
    summary.fill("Words written on the train.")
    page.click("#save-write-up")
    expect(page.locator("#request-failed")).to_be_visible()
    page.context.set_offline(False)
    with page.expect_response("**/panel/*"):
        page.evaluate(POLL)
    expect(page.locator("#request-failed")).to_be_visible()
    expect(saved).to_be_hidden()

    page.reload()
    expect(summary).to_have_value("Words written on the train.")
    expect(page.locator("#saved").get_by_text("Not saved yet")).to_be_visible()
    page.click("#save-write-up")
    expect(saved).to_be_visible()

    page.goto("/")
    expect(page.get_by_role("link", name=claim)).to_have_count(1)
    expect(page.locator("[name=input]")).to_have_value("")


def test_an_author_and_an_editor_at_work_on_one_check(author, page_of):
    editor, summary = page_of("editor"), author.get_by_label("Summary")
    summary.fill("No goats were carried.")
    press(author, "Send to review")

    # The editor's comment, rating and reason outlast a refusal, Save and Send back.
    editor.goto(author.url.replace("/checks/", "/review/"))
    comment, reason = editor.get_by_label("Comment", exact=True), editor.get_by_label("Reason")
    comment.fill("Half a thought")
    press(editor, "Sign off")
    expect(editor.locator("#refusal")).to_contain_text("Choose a rating")
    editor.get_by_label("Mostly false").check()
    reason.fill("Ask the harbour.")
    summary.fill("The author’s words.")
    editor.get_by_label("Summary").fill("The editor’s words.")
    press(editor, "Save")
    expect(editor.get_by_text("Saved.", exact=True)).to_be_visible()
    expect(editor.get_by_label("Mostly false")).to_be_checked()
    expect(comment).to_have_value("Half a thought")
    with editor.expect_navigation():
        editor.get_by_role("button", name="Send back").dblclick()

    # The author's panel follows, with their text and caret, and the clash is not skipped.
    summary.evaluate("field => field.setSelectionRange(4, 4)")
    author.evaluate(POLL)
    expect(author.locator("#review .card-header")).to_contain_text("Sent back")
    expect(author.locator("#comments li")).to_have_count(1)
    author.keyboard.type("own ")
    expect(summary).to_have_value("The own author’s words.")
    author.click("#save-write-up")
    expect(author.locator("#refusal")).to_contain_text("The editor’s words.")
    summary.fill("Words from both.")
    author.get_by_role("button", name="Save mine").click(delay=150)
    expect(author.locator("#review").get_by_text("Saved.")).to_be_visible()

    # Text whose form is taken away by the sign-off can still be copied.
    summary.fill("A late idea.")
    editor.goto(author.url.replace("/checks/", "/review/"))
    expect(editor.get_by_label("Summary")).to_have_value("Words from both.")
    expect(comment).to_have_value("Half a thought")
    editor.get_by_label("Unproven").check()
    press(editor, "Sign off")
    press(editor, "Sign off anyway")
    author.evaluate(POLL)
    expect(author.locator("#rating")).to_have_text("Unproven")
    expect(author.locator("#stray-text")).to_contain_text("A late idea.")


def test_a_note_outlasts_the_session_but_not_a_sign_out(desk, new_page):
    page = new_page(base_url=desk.url)
    page.goto("/")
    sign_in(page, "journalist")
    start_check(page)
    note = page.get_by_label("What they said")
    page.get_by_text("Write an interview note").click()
    note.fill("The harbour master, off the record")

    page.context.clear_cookies(name="sessionid")
    page.evaluate(POLL)
    page.get_by_role("link", name="Sign in again").click()
    sign_in(page, "journalist")
    expect(note).to_have_value("The harbour master, off the record")

    # It also follows its claim to a new wording.
    page.get_by_text("Edit the claims, language").click()
    page.get_by_label("Claims to check").fill("The Tollan ferry carried no goats.")
    page.get_by_role("button", name="Check these claims").click()
    expect(page.locator("h1")).to_have_text("The Tollan ferry carried no goats.")
    expect(page.locator("#live[data-status=done]")).to_be_visible()
    expect(note).to_have_value("The harbour master, off the record")

    other_tab = page.context.new_page()
    other_tab.goto("/")
    press(other_tab, "Sign out")
    expect(page.locator("[name=username]")).to_be_visible()
    assert "harbour" not in page.evaluate("JSON.stringify([sessionStorage, localStorage])")

    # Nor does the next user find it when the session has merely ended.
    other_tab.close()
    page.goto("/")
    sign_in(page, "journalist")
    page.fill("[name=input]", "A draft about the harbour")
    page.context.clear_cookies(name="sessionid")
    page.reload()
    sign_in(page, "colleague")
    expect(page.locator("[name=input]")).to_have_value("")
    assert "harbour" not in page.evaluate("JSON.stringify([sessionStorage, localStorage])")
