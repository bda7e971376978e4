"""Time the same checks through the browser, the API and a warm command line, and weigh them.

    python -m benchmarks.three_ways CLAIMS_FILE --searxng http://127.0.0.1:8888 [--claims 15]

Each time runs from sending the claim to holding the finished result, flags included. The three ways
take turns at going first, because only the first has to write a claim's snapshots.
"""

import argparse
import json
import secrets
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.installation import Installation, wait_for

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# Playwright's own waiting backs off to half a second, which would blur the timing.
APPEARS = """async selector => {
    while (!document.querySelector(selector)) await new Promise(wake => setTimeout(wake, 10));
}"""


def in_browser(desk, playwright, password, firsts):
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
    page = browser.new_page(base_url=desk.url)
    page.goto("/")
    page.fill("[name=username]", "ana")
    page.fill("[name=password]", password)
    page.press("[name=password]", "Enter")
    page.wait_for_url("/")

    def check(claim):
        page.goto("/")
        page.fill("#id_input", claim)
        page.locator("#detected").get_by_text("Detected").wait_for()
        began = time.perf_counter()
        page.press("#id_input", "Control+Enter")
        page.wait_for_url("**/checks/*/", wait_until="commit")
        page.evaluate(APPEARS, ".evidence, [data-verdict]")
        first = time.perf_counter() - began
        page.evaluate(APPEARS, "#live[data-status=done]")
        seconds = time.perf_counter() - began
        firsts.append(first / seconds)
        return seconds

    return check


def over_api(desk):
    token = desk.token()

    def check(claim):
        def is_done():
            return json.loads(desk.request(f"/api/checks/{check_id}", token)[1])["status"] == "done"

        began = time.perf_counter()
        check_id = json.loads(desk.request("/api/checks", token, {"input": claim})[1])["id"]
        wait_for(is_done, pause=0.1)
        return time.perf_counter() - began

    return check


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


def megabytes(paths):
    return sum(path.stat().st_size for path in paths if path.is_file()) / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="one claim on each line")
    parser.add_argument("--searxng", required=True)
    parser.add_argument("--claims", type=int, default=15)
    options = parser.parse_args()
    claims = options.file.read_text().splitlines()[: options.claims + 1]
    web = {"PROVIDERS": "searxng", "SEARXNG_URL": options.searxng, "ALLOW_NETWORKS": "127.0.0.0/8"}
    with (
        tempfile.TemporaryDirectory() as folder,
        Installation(folder, **web) as desk,
        sync_playwright() as playwright,
    ):
        password, firsts = secrets.token_hex(), []
        desk.add_users(password, ana="journalist")
        desk.serve()
        ways = {
            "browser": in_browser(desk, playwright, password, firsts),
            "API": over_api(desk),
            "command line": on_command_line(desk),
        }
        times = {name: [] for name in ways}
        for turn, claim in enumerate(claims):
            for name in ([*ways] * 2)[turn % 3 :][:3]:
                times[name].append(ways[name](claim))
        # The first claim only warms things up.
        medians = {name: median(seconds[1:]) for name, seconds in times.items()}
        for name, seconds in medians.items():
            print(f"{name:<14}{seconds:.2f} s, {seconds / min(medians.values()) - 1:+.0%}")
        print(f"First ranked evidence on screen: at {median(firsts[1:]):.0%} of the check's time")
        snapshots = megabytes((desk.home / "files/snapshots").rglob("*")) / len(claims)
        print(f"Snapshots: {snapshots:.1f} MB a claim")


if __name__ == "__main__":
    main()
