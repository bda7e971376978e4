"""What leaves the desk is said first, and what it holds can be removed. All pages are invented."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_checks import check, finished
from tests.installation import wait_for

CLAIM = "The Ostmere tram was scrapped in 2022."
REPORT = "The Ostmere tram was not scrapped in 2022, and it still runs along the quay every hour. "


def test_the_box_says_what_will_leave(page_of):
    page = page_of("journalist")
    said = page.locator("#detected")
    expect(said).to_contain_text("go at once to SearXNG")
    page.fill("[name=input]", f"Tram news\n{CLAIM}")
    expect(said).to_contain_text("nothing leaves this machine")
    page.fill("[name=input]", CLAIM)
    expect(said).to_contain_text("its words go at once to SearXNG")
    page.locator("#options summary").click()
    page.get_by_label("SearXNG").uncheck()
    expect(said).to_contain_text("No claim goes to an outside provider")


def test_a_batch_runs_by_the_columns_on_screen(page_of, web, tmp_path):
    (tips := tmp_path / "tips.csv").write_text(
        f"Claim to check,Tipster,Phone\n{CLAIM},Ida Quillon,07700 900123\n,Bo,07700 900124\n"
    )
    page = page_of("colleague")
    page.goto("/checks/batch/")
    page.set_input_files("[name=file]", tips)
    expect(page.get_by_label("Claim to check", exact=True)).to_have_value("input")
    page.get_by_label("Phone", exact=True).select_option("input")
    expect(page.get_by_text("Choose one column for the claims")).to_be_visible()
    page.get_by_label("Phone", exact=True).select_option("")
    expect(page.get_by_text("Checks to start: 1.")).to_be_visible()
    page.get_by_role("button", name="Check", exact=True).dblclick()
    expect(page.get_by_role("link", name=CLAIM)).to_have_count(1)
    page.get_by_role("link", name=CLAIM).click()
    finished(page)
    assert not any("07700" in query or "Quillon" in query for query in web.queries)


def test_an_admin_erases_a_page_and_the_author_deletes_the_check(page_of, web, desk):
    web.add("Ostmere tram runs on", REPORT * 4)
    web.add("Ostmere tram: the story again", f"{REPORT * 4} Tickets cost two crowns on board.")
    author, admin = page_of("journalist"), page_of("admin")
    for page in (author, admin):
        page.on("dialog", lambda dialog: dialog.accept())
    check(author, f"🚨 {CLAIM} Share this!!")
    finished(author)

    admin.goto(author.url)
    admin.locator(".evidence > li", has_text="tram runs on").get_by_text("Snapshot").click()
    admin.get_by_role("link", name="Erase this text").click()
    expect(admin.get_by_role("checkbox")).to_have_count(1)
    admin.get_by_label("Reason").fill("A court order")
    admin.get_by_role("button", name="Erase").click()
    expect(admin.locator("#left")).to_contain_text("the story again")
    expect(admin.locator("#left")).to_contain_text("names of files in the library’s list")
    admin.goto("/admin/storage/")
    expect(admin.locator(".stat").first).to_contain_text("B")

    author.reload()
    expect(author.locator("#live")).not_to_contain_text("tram runs on")
    author.get_by_role("button", name="Delete this check").click()
    expect(author.get_by_text("The check is deleted.")).to_be_visible()
    desk.run("audit", "verify")


@pytest.mark.slow
def test_raw_copies_go_once_an_admin_has_chosen(page_of, web, desk):
    web.add("Orlen ferry timetable", "The Orlen ferry never stopped running in 2021. " * 5)
    web.add("Gardening", "Sow beans once frost has stopped. Give them running water. " * 5)
    author, admin = page_of("journalist"), page_of("admin")

    def snapshots():
        return len(list(desk.home.rglob("*.zst")))

    def keep_for(days, every_copy=True):
        admin.get_by_label("not relevant too").set_checked(every_copy)
        admin.get_by_label("Days for which").fill(days)
        admin.once("dialog", lambda dialog: dialog.accept())
        admin.get_by_role("button", name="Save").click()
        expect(admin.get_by_text("Saved.")).to_be_visible()

    admin.goto("/admin/storage/")
    keep_for("")  # or the page on gardening would have no raw copy to lose
    check(author, "The Orlen ferry stopped running in 2021.")
    finished(author)
    before = snapshots()
    keep_for("0")
    wait_for(lambda: snapshots() < before)
    keep_for("", every_copy=False)
    desk.run("audit", "verify")
    desk.run("audit", "replay", author.url.split("/")[-2])
