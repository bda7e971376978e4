from playwright.sync_api import expect

from tests.conftest import PASSWORD


def test_an_admin_adds_a_colleague_who_chooses_a_password_and_uses_a_token(desk, page_of, new_page):
    admin = page_of("admin")
    admin.goto("/accounts/users/")
    admin.get_by_label("User name").fill("Samira")
    admin.get_by_role("button", name="Add").click()
    link = admin.locator("#secret").input_value()

    page = new_page()
    page.goto(link)
    page.fill("[name=new_password1]", PASSWORD)
    page.fill("[name=new_password2]", PASSWORD)
    page.get_by_role("button", name="Save").click()
    page.wait_for_url(f"{desk.url}/")
    page.goto(f"{desk.url}/accounts/profile/")
    page.get_by_label("What it is for").fill("the morning batch")
    page.get_by_role("button", name="New API token").click()
    token = page.locator("#secret").input_value()
    assert desk.request("/api/checks", token)[0] == 200

    page.get_by_role("button", name="Done").click()
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Revoke").click()
    expect(page.get_by_text("The token no longer works.")).to_be_visible()
    assert desk.request("/api/checks", token)[0] == 401


def test_the_api_reference_runs_under_the_strict_policy(page_of):
    page = page_of("journalist")
    page.goto("/api/docs")
    page.locator(".opblock-post [data-path='/api/checks']").click()
    expect(page.get_by_role("button", name="Try it out")).to_be_visible()
