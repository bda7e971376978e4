"""The three ways to check a claim. Each gives a function from a claim to the seconds it took."""

import json
import secrets
import shutil
import subprocess
import time

import urllib3

from tests.installation import wait_for

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# Playwright's own waiting backs off to half a second, which would blur the timing.
APPEARS = """selector => new Promise(done => {
    const look = () => document.querySelector(selector) && done();
    new MutationObserver(look).observe(document, {childList: true, subtree: true});
    look();
})"""


def launch(playwright):
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    return playwright.chromium.launch(executable_path=program, args=QUIET)


def sign_in(page, user, password):
    page.goto("/")
    page.fill("[name=username]", user)
    page.fill("[name=password]", password)
    page.press("[name=password]", "Enter")
    page.wait_for_url("/")


def in_browser(desk, playwright, firsts):
    """`firsts` gets the share of each check's time that passed before evidence was on screen."""
    password = secrets.token_hex()
    desk.add_users(password, ana="journalist")
    desk.serve()
    page = launch(playwright).new_page(base_url=desk.url)
    sign_in(page, "ana", password)

    def check(claim):
        page.goto("/")
        page.fill("#id_input", claim)
        page.locator("#detected").get_by_text("Detected").wait_for()
        began = time.perf_counter()
        page.press("#id_input", "Control+Enter")
        page.wait_for_url("**/checks/*/", wait_until="commit")
        page.evaluate(APPEARS, "[data-preview], .evidence, [data-verdict]")
        first = time.perf_counter() - began
        page.evaluate(APPEARS, "#live[data-status=done]")
        seconds = time.perf_counter() - began
        firsts.append(first / seconds)
        page.goto("about:blank")  # or it would go on drawing while another way is timed
        return seconds

    return check


class Api:
    """The first client of a desk starts it."""

    def __init__(self, desk, user="script", role="journalist"):
        self.desk, self.token = desk, desk.token(user, role)
        if not desk.is_healthy():
            desk.serve()

    def __call__(self, claim):
        began = time.perf_counter()
        self.until_done(self.send("", {"input": claim}))
        return time.perf_counter() - began

    def call(self, path, body=None, file=None, method=None):
        content = {"fields": {"file": (file.name, file.read_bytes())}} if file else {"json": body}
        method = method or ("POST" if body or file else "GET")
        headers = {"Authorization": f"Bearer {self.token}"}
        url = f"{self.desk.url}/api{path}"
        answer = urllib3.request(method, url, headers=headers, timeout=90, **content)
        assert answer.status < 300, answer.data
        return answer.data

    def send(self, path, body=None, **options):
        return json.loads(self.call(f"/checks{path}", body, **options))

    def read(self, check):
        return self.send(f"/{check}")

    def until(self, check, holds):
        return wait_for(lambda: holds(now := self.send(f"/{check['id']}")) and now, pause=0.1)

    def until_done(self, check):
        path = f"/{check['id']}"
        wait_for(lambda: self.send(f"{path}/status")["status"] in ("done", "failed"), pause=0.1)
        result = self.send(path)
        assert result["status"] == "done", result["error"]
        return result


def on_command_line(desk):
    process = subprocess.Popen(
        [*desk.command, "verify", "--json", "--file", "-"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env=desk._environment({}),
        start_new_session=True,
    )
    desk.processes.append(process)

    def check(claim):
        began = time.perf_counter()
        print(claim, file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["status"] == "done"
        return time.perf_counter() - began

    return check
