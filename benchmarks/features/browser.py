"""Each job as a person does it in Chromium. Filling in a form is not timed."""

import re

from benchmarks.features.api import PUBLISHED_AT
from benchmarks.features.clock import Clock
from benchmarks.ways import sign_in

DONE = "body:has(#live[data-status=done])"
TICK_FIRST = """(boxes, count) => {
    const ticked = box => box.getAttribute("aria-checked") === "true";
    boxes.slice(count).filter(ticked).forEach(box => box.click());
    boxes.slice(0, count).filter(box => !ticked(box)).forEach(box => box.click());
}"""
UNFOLD = "part => { while (part = part.parentElement.closest('details')) part.open = true; }"


class Browser:
    def __init__(self, room):
        self.clock = Clock()
        # The desk's content policy would refuse the script that watches for a result.
        self.page = page = room.inputs.chromium.new_page(base_url=room.desk.url, bypass_csp=True)
        page.set_default_timeout(150_000)
        page.on("dialog", lambda question: question.accept())
        sign_in(page, room.user, room.password)

    def close(self):
        self.page.close()

    def check(self, text=None, file=None, shows=None):
        self.page.goto("/")
        if file:
            self.page.set_input_files("#box [type=file]", file)
        else:
            with self.page.expect_response("**/detect/"):
                self.page.fill("#id_input", text)
        self._press("#box button.primary", shows or DONE)
        return self._check_id()

    def confirm(self, check):
        self.page.goto(f"/checks/{check}/")
        self._press("#confirm", f"{DONE} #results")

    def choose(self, check, count):
        self.page.goto(f"/checks/{check}/")
        self.page.locator("#text [role=checkbox]").evaluate_all(TICK_FIRST, count)
        self._press("#confirm", f"{DONE} #results")

    def batch(self, claims, file):
        self.page.goto("/checks/batch/")
        self.page.set_input_files("[type=file]", file)
        self._press("#start", f"#batch-progress[value='{len(claims)}']")

    def attach(self, check, file):
        self.page.goto(f"/checks/{check}/")
        self.page.click("[id^=open-file-]")
        self.page.set_input_files("[id^=file-] [type=file]", file)
        self._press("[id^=file-] button.primary", f"{DONE} [id^=requests-] .badge.good")

    def exclude(self, check, page):
        self.page.goto(f"/checks/{check}/")
        self.page.locator("#claims a.claim").first.click()
        self.page.locator(f"#open-correct-{page}").evaluate(UNFOLD)
        self.page.check(f"#correct-{page} [name=excluded]")
        self._press(f"#correct-{page} button.primary", f"{DONE} [id^=corrections-]")

    def flags(self, text, known):
        self.page.goto("/flags/")
        self.page.fill("[name=text]", text)
        self.page.click("#authorship summary")
        self.page.fill("[name=known]", "\n---\n".join(known))
        self._press("main button.primary", "[aria-live] section.card")
        return self.page.locator("[aria-live] section.card", has_not_text="Not assessed").count()

    def review(self, check):
        self._open(f"/review/{check}/")
        return self.page.locator("#decision .rating-row").count()

    def sign_off(self, check):
        self.page.goto(f"/review/{check}/")
        self.page.fill("#decision [name=reason]", "As proposed.")
        signed = "body:not(:has(#decision))"
        self._press("[name=sign_off]", f"{signed} main, #omissions")
        if self.page.locator("#omissions").count():
            self.clock.read()  # a warning is not the sign-off
            self._press("[name=sign_off]", f"{signed} main")

    def export(self, check, name):
        if name == "readers-html":
            self._open(f"/review/{check}/readers/")
            return self.page.input_value("#readers-html").encode()
        self.page.goto(f"/checks/{check}/")
        if name == "claimreview":
            self.page.get_by_label("Address of the published").fill(PUBLISHED_AT)
        button = self.page.locator(f"[href$='/export/{name}/'], [action$='/export/{name}/'] button")
        with self.clock:
            with self.page.expect_download() as started:
                button.dispatch_event("click")
            return started.value.path().read_bytes()

    def new_version(self, check, note):
        self.page.goto(f"/checks/{check}/")
        self.page.get_by_text("Start a correction").click()
        self.page.get_by_label("What is being corrected").fill(note)
        self._press("[action$='/correct/'] button", f"{DONE} #choose")
        return self._check_id()

    def correct_text(self, check, text):
        self.page.goto(f"/checks/{check}/")
        before = self.page.locator(".exhibit").get_attribute("id")
        self.page.fill("#image-text", text)
        self._press("#save-image-text", f"{DONE} .exhibit:not(#{before})")

    def share(self, check, colleague):
        self.page.goto(f"/checks/{check}/")
        self.page.locator("#share-who").evaluate(UNFOLD)
        self.page.select_option("#share-who", colleague)
        self._press("#share-it button.primary", "#sharing .list")

    def on_it(self, claim):
        """The time includes the half second for which the box waits for more typing."""
        self.page.goto("/")
        with self.clock:
            self.page.fill("#id_input", claim)
            self._await("#on-it li")
        return self.page.locator("#on-it li").count()

    def notices(self):
        self._open("/notices/")
        return self.page.locator(".notices > li").count()

    def erase(self, check, page, reason):
        with self.clock:
            self.page.goto(f"/checks/{check}/pages/{page}/erase/")
            self.page.fill("[name=reason]", reason)
            self._click("button.danger", "#went")
        return self.page.locator("#went li").count()

    def compare(self, model, file):
        self.page.goto("/admin/models/stance/data/")
        self.page.set_input_files("[type=file]", file)
        self._click("main button.primary", "[action$='/delete/']")
        self._show_model(model)
        self._press("[action$='/compare/'] button", "h2.headline")
        return self.page.inner_text("main")

    def promote(self, model, reason):
        self._show_model(model)
        self.page.fill("[action$='/promote/'] [name=reason]", reason)
        self._press("[action$='/promote/'] button", "main:not(:has([action$='/promote/']))")

    def add_to_library(self, file):
        self.page.goto("/library/imports/")
        self.page.set_input_files("[type=file]", file)
        with self.clock:
            self._click("main button.primary", "main form.stack")  # the preview
            self._click("main button.primary", "main a.primary")
        return self._added()

    def list_sites(self, file):
        self.page.goto("/library/sites/popularity/")
        self.page.set_input_files("[type=file]", file)
        self._press("main button.primary", "main .card .badge.good")
        return self._added()

    def search(self, words):
        self._open(f"/library/?q={words}")
        return self.page.locator("main .list > li").count()

    def match(self, claim, file):
        self.check(claim)
        return self.page.locator(".card:has(> h2:text('Checked before?')) li").count()

    def show_trail(self):
        self._open("/trail/")
        return self.page.locator("main a[href^='/trail/']").count()

    def learn(self, task):
        self.page.goto(f"/admin/models/{task}/corrections/")
        self.page.get_by_role("link", name="Train on this").click()
        self._press("main button.primary", "h2.headline")
        return self.page.get_by_role("columnheader", name="Candidate").locator("code").inner_text()

    def dashboard(self):
        self._open("/admin/")
        return self.page.inner_text("main")

    def _show_model(self, model):
        self.page.goto("/admin/models/stance/")
        self.page.locator(f"a[href^='/admin/versions/{model}']").first.click()

    def _added(self):
        return int(self.page.locator(".stat strong").first.inner_text().replace(",", ""))

    def _check_id(self):
        return re.search("/checks/([^/]+)", self.page.url)[1]

    def _open(self, path):
        with self.clock:
            assert self.page.goto(path).ok

    def _press(self, button, result):
        self.page.wait_for_selector(button)
        with self.clock:
            self._click(button, result)

    def _click(self, button, result):
        """Playwright's own click and its waiting have pauses, which would blur the timing."""
        self.page.locator(button).first.dispatch_event("click")
        self._await(result)

    def _await(self, result):
        self.page.wait_for_function("s => document.querySelector(s)", arg=result, polling=25)
