"""axe-core on every screen that links lead to: wide and light, then phone-sized and dark.

This file sorts last, so with `-m browser` it also meets the imports, jobs and comparisons that the
other tests leave on the shared desk.
"""

import re
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import resolve
from playwright.sync_api import expect

from tests.browser.test_review import ADVERT, download

DOWNLOADS = {
    "checks:image",
    "checks:scanned_page",
    "review:export",
    "console:export",
    "console:corrections",
    "api:openapi-json",
}
# Every page of these is opened, because each links to different screens.
VARIED = {"checks:detail", "console:task", "console:version", "console:data"}
EXPECTED = {
    *("checks:new", "checks:list", "checks:detail", "checks:snapshot", "checks:batch"),
    *("review:queue", "review:screen", "review:scale", "flags:new", "audit:trail", "audit:entry"),
    *("library:index", "library:entry", "library:imports", "library:authors", "library:sites"),
    *("console:dashboard", "console:models", "console:task", "console:version"),
    *("console:providers", "accounts:users", "accounts:user", "accounts:desk", "accounts:profile"),
}
OPEN_ALL = "document.querySelectorAll('details').forEach((details) => { details.open = true; })"
OVERFLOW = "document.documentElement.scrollWidth - innerWidth"
LINKS = "[...document.querySelectorAll('a[href^=\"/\"]')].map((a) => a.pathname)"


def screen_of(link):
    return resolve(link).view_name


def faults_of(page, name):
    page.set_viewport_size({"width": 1280, "height": 800})  # a phone hides a draft's evidence
    page.evaluate(OPEN_ALL)
    # Some parts are fetched only when they scroll into view.
    for part in page.locator("[hx-trigger^=intersect]").all():
        part.scroll_into_view_if_needed()
        expect(part.locator(".spinner")).to_have_count(0, timeout=20_000)
    expect(page.locator("[hx-get] > .spinner")).to_have_count(0, timeout=20_000)
    faults = []
    for scheme, width, rules in (("light", 1280, {}), ("dark", 360, {"runOnly": ["wcag2aa"]})):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 800})
        results = Axe().run(page, options={"resultTypes": ["violations"], **rules})
        faults += [
            f"{name}, {scheme}: {fault['id']} at {fault['nodes'][0]['html'][:150]}"
            for fault in results.response["violations"]
            if fault["impact"] in ("serious", "critical")
        ]
        if page.evaluate(OVERFLOW) > 0:
            faults.append(f"{name}: scrolls sideways at {width} px")
    return faults


@pytest.mark.slow
def test_no_screen_has_a_serious_fault(page_of, new_page, desk, web, tmp_path):
    claim = "The Tarnwick lido has been shut since Easter."
    web.add("Tarnwick lido is open", "The Tarnwick lido has not been shut since Easter. " * 6)
    (tmp_path / "lido.txt").write_text("An invented note on the history of the Tarnwick lido.")
    desk.run("library", "add", tmp_path / "lido.txt")
    writer = page_of("journalist")
    pitch = [ADVERT[0], claim, *ADVERT[2:]]
    writer.fill("[name=input]", web.add("Swim at home", *pitch, indexed=False))
    writer.press("[name=input]", "Control+Enter")
    expect(writer.locator("#article .badge.warn").first).to_be_visible()
    expect(writer.get_by_label("Summary")).to_be_visible()
    expect(writer.locator("#live[data-status=done]")).to_be_visible()

    page, faults = page_of("admin"), []
    page.goto("/library/authors/")
    page.locator("form.card [name=name]").fill("Odile Tarnwick")
    page.locator("form.card [name=name]").press("Enter")
    page.wait_for_url(re.compile(r"/authors/\d+/"))
    waiting, audited = [urlsplit(writer.url).path, "/"], set()
    for path in waiting:
        assert page.goto(path).ok, path
        name = screen_of(path) + (", signed off" if page.locator("#rating").count() else "")
        if name not in audited:
            audited.add(name)
            faults += faults_of(page, name)
        for link in page.evaluate(LINKS):
            found = screen_of(link)
            if (
                found not in DOWNLOADS | ({*map(screen_of, waiting)} - VARIED)
                and link not in waiting
            ):
                waiting.append(link)

    page.goto("/no-such-page/")
    faults += faults_of(page, "not found")
    stranger = new_page(locale="ur")
    stranger.goto(desk.url)
    faults += faults_of(stranger, "sign-in, in Urdu")
    stranger.goto("about:blank")
    stranger.set_content(download(writer, "link", "Report"))
    faults += faults_of(stranger, "report")
    print("Audited:", *sorted(audited))
    assert faults == []
    assert audited >= EXPECTED
