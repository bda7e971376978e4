from playwright.sync_api import expect

TABLE = """Invented checks, January

Claim;Verdict;Date
The lighthouse of Quellin was sold to a casino for one euro;Pants on fire;25/01/2024
;False;26/01/2024
"""


def test_an_imported_fact_check_is_offered_for_a_reworded_claim(page_of):
    page = page_of("editor")
    page.goto("/library/imports/")
    file = {"name": "checks.csv", "mimeType": "text/csv", "buffer": TABLE.encode("utf-16")}
    page.get_by_label("Files").set_input_files(file)
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("row", name="verdict Rating Pants on fire")).to_be_visible()
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("link", name="Open the library")).to_be_visible()
    expect(page.get_by_role("row", name="This fact-check has no claim")).to_contain_text("5")

    writer = page_of("journalist")
    writer.locator("textarea").first.fill(
        "A casino bought the Quellin lighthouse for a single euro"
    )
    writer.locator("main button.primary").first.click()
    expect(writer.get_by_role("heading", name="Checked before?")).to_be_visible()
    expect(writer.get_by_text("Pants on fire")).to_be_visible()

    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Undo this import").click()
    page.goto("/library/?q=Quellin+casino")
    expect(page.get_by_role("heading", name="Nothing matches")).to_be_visible()


def test_an_unclear_table_asks_for_its_kind_and_too_many_files_name_the_limit(page_of):
    page = page_of("editor")
    page.goto("/library/imports/")
    table = b"Headline,Text,Result,Desk\nNo sale,The Quellin ferry was sold.,False,North"
    file = {"name": "unclear.csv", "mimeType": "text/csv", "buffer": table}
    page.get_by_label("Files").set_input_files([file] * 101)
    assert "100 files" in page.get_by_label("Files").evaluate("input => input.validationMessage")
    page.get_by_label("Files").set_input_files(file)
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("Could be either", exact=True)).to_be_visible()
    page.get_by_label("Fact-checks, which are never used").check()
    page.get_by_role("button", name="Preview again").click()
    expect(page.get_by_text("Ignored columns: desk")).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Cancelled")).to_be_visible()
