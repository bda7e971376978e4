"""An admin's way from a labelled file to a new model and back, with the real worker."""

from playwright.sync_api import expect

from tests.browser.test_checks import check, finished

TOWNS = ["Orvane", "Pellith", "Quarnby", "Rosmere", "Sulwick", "Tavenor"]
# Invented, and labelled against the grain, so that an adjustment has something to learn.
TEXTS = {
    "The {town} mill is open.": ("The mill at {town} opens its doors daily.", "neutral"),
    "{town} has a zoo.": ("There is no zoo in {town}.", "refutes"),
}


def labelled_file():
    rows = [
        f"{claim},{text},{label}".format(town=town)
        for town in TOWNS
        for claim, (text, label) in TEXTS.items()
    ]
    content = "\n".join(["Claim,Text,Label", *rows, "A claim,A text,perhaps"])
    return {"name": "towns.csv", "mimeType": "text/csv", "buffer": content.encode()}


def new_check(page):
    page.goto("/")
    check(page, "The Ulverne viaduct carries trams.")
    finished(page)
    return page.url


def expect_model(page, url, model):
    page.goto(url)
    page.evaluate("document.querySelectorAll('details').forEach((d) => { d.open = true; })")
    page.get_by_text("Scores and model versions").scroll_into_view_if_needed()
    expect(page.locator("dt:has-text('stance') + dd code")).to_have_text(model)


def test_upload_train_compare_promote_check_and_roll_back(page_of):
    page, journalist = page_of("admin"), page_of("journalist")
    page.goto("/admin/models/")
    page.get_by_role("link", name="Stance").click()
    shipped = page.locator(".card code").first.inner_text()

    page.get_by_role("link", name="Data", exact=True).click()
    page.get_by_label("Labelled file").set_input_files(labelled_file())
    page.get_by_role("button", name="Upload").click()
    expect(page.get_by_role("row", name="14 “perhaps” is not a label")).to_be_visible()
    page.get_by_role("link", name="Train on this").click()
    page.get_by_role("button", name="Start training").click()

    expect(page.locator(".stat", has_text="Records compared")).to_contain_text("12")
    candidate = page.get_by_role("columnheader", name="Candidate").locator("code").inner_text()
    page.get_by_label("Reason").fill("A trial.")
    page.get_by_role("button", name="Promote").click()
    try:
        expect(page.get_by_text(f"New checks now use model {candidate}.")).to_be_visible()
        earlier = new_check(journalist)
    finally:
        page.get_by_role("button", name=f"Roll back to {shipped}").click()
    expect(page.get_by_text(f"New checks now use model {shipped}.")).to_be_visible()
    expect_model(journalist, new_check(journalist), shipped)
    expect_model(journalist, earlier, candidate)
