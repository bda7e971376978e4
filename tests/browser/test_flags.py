from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.flags.deceptions import PAID, with_paid_paragraph
from tests.flags.invented import BY_ANOTHER, TEXTS, pieces


def test_pasted_texts_get_their_flags_from_the_worker(page_of):
    page = page_of("journalist")
    page.get_by_role("link", name="Flags", exact=True).click()
    page.get_by_label("Text", exact=True).fill(TEXTS["sales"]["en"])
    page.get_by_role("button", name="Assess").click()
    expect(page.locator(".card.warn").first).to_contain_text("Promotional tone")

    page.get_by_role("link", name="Edit and assess again").click()
    page.get_by_label("Text", exact=True).fill(BY_ANOTHER)
    page.get_by_text("Compare with the author’s earlier pieces").click()
    page.get_by_label("Other texts by the same author").fill("\n---\n".join(pieces(1)))
    page.get_by_role("button", name="Assess").click()
    expect(page.get_by_role("img", name="This text among the author’s own")).to_be_visible()
    violations = Axe().run(page).response["violations"]
    assert not [fault["id"] for fault in violations if fault["impact"] in ("serious", "critical")]


def test_a_paid_paragraph_is_quoted(page_of):
    page = page_of("journalist")
    page.get_by_role("link", name="Flags", exact=True).click()
    page.get_by_label("Text", exact=True).fill(with_paid_paragraph("en"))
    page.get_by_role("button", name="Assess").click()
    card = page.locator(".card.warn").first
    expect(card).to_contain_text("the rest of the text does not")
    expect(card.locator("blockquote")).to_have_text([PAID["en"]])
