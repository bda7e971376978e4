"""Time whole checks on recorded webs.

    python -m benchmarks.speed FOLDER [arabic english ways slow corrections memory] [--claims 39]

The first claim of each run only warms things up. No desk checks a claim twice, so no page and no
output of an encoder is reused.
"""

import argparse
import json
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from itertools import chain, zip_longest
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.ways import Api, in_browser, on_command_line
from benchmarks.webs import arabic_web, claims_of, desk_on, english_web, running, served

MEMORY_CHECKS = 100
PROFILED = 39  # the first English claims guided the profiling, so they are not timed


def timed(action, *arguments):
    began = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - began


def beside_the_reference(shared, web, chosen):
    """The two take turns. A check is stored, audited and flagged; the reference does none of it."""
    with (
        served(shared, web) as url,
        desk_on(url) as desk,
        running(shared / "tools/reference.py", url, "/dev/stdin") as stock,
    ):

        def reference(claim):
            print(claim, file=stock.stdin, flush=True)
            json.loads(stock.stdout.readline())

        check = on_command_line(desk)
        times = [(check(claim), timed(reference, claim)) for claim in claims_of(web)[chosen]]
        ours, theirs = zip(*times[1:], strict=True)
        print(f"Median check: {median(ours):.2f} s, slowest {max(ours):.2f} s")
        print(f"Median reference: {median(theirs):.2f} s, slowest {max(theirs):.2f} s")
        print(f"Speed-up of the median: {median(theirs) / median(ours):.2f}")


def arabic(shared, size):
    beside_the_reference(shared, arabic_web(shared), slice(size))


def english(shared, size):
    with tempfile.TemporaryDirectory() as folder:
        web = english_web(shared, Path(folder), PROFILED + size)
        beside_the_reference(shared, web, slice(PROFILED, None))


def ways(shared, size):
    """Each way has a desk of its own, and runs from sending the claim to holding the result."""
    with served(shared, arabic_web(shared)) as url, sync_playwright() as play, ExitStack() as stack:
        desks, firsts = [stack.enter_context(desk_on(url)) for _ in range(3)], []
        checks = {
            "browser": in_browser(desks[0], play, firsts),
            "API": Api(desks[1]),
            "command line": on_command_line(desks[2]),
        }
        claims = claims_of(arabic_web(shared))[:size]
        times = [[check(claim) for check in checks.values()] for claim in claims][1:]
        medians = [median(column) for column in zip(*times, strict=True)]
        for name, seconds in zip(checks, medians, strict=True):
            print(f"{name}: {seconds:.2f} s, {seconds / medians[-1] - 1:+.0%}")
        print(f"First ranked evidence on screen: at {median(firsts[1:]):.0%} of the check's time")


def slow(shared, size):
    web = arabic_web(shared)
    with (
        served(shared, web) as quick_url,
        served(shared, web, slow=True) as slow_url,
        desk_on(quick_url) as quick_desk,
        desk_on(slow_url) as slow_desk,
    ):
        usual, api, times = Api(quick_desk), Api(slow_desk), []
        for claim in claims_of(web)[:size]:
            seconds, began = usual(claim), time.perf_counter()
            check = api.send("", {"input": claim})
            api.until(
                check, lambda now: any(c["provisional"] or c["verdict"] for c in now["claims"])
            )
            first = time.perf_counter() - began
            api.until_done(check)
            times.append((seconds, first, time.perf_counter() - began))
        medians = (median(column) for column in zip(*times[1:], strict=True))
        print(
            "Usual check: {:.2f} s. With slow pages: first {:.2f} s, final {:.2f} s".format(
                *medians
            )
        )


def corrections(shared, size):
    with served(shared, arabic_web(shared)) as url, desk_on(url) as desk:
        api, times = Api(desk), []
        for claim in claims_of(arabic_web(shared))[:size]:
            began = time.perf_counter()
            check = api.until_done(api.send("", {"input": claim}))
            checked = time.perf_counter()
            page = check["claims"][0]["pages"][0]
            for passage in page["passages"][:1]:
                stance = "supports" if passage["stance"] == "refutes" else "refutes"
                corrected = {"start": passage["start"], "end": passage["end"], "stance": stance}
                path = f"/{check['id']}/pages/{page['id']}"
                api.until_done(api.send(path, {"passages": [corrected]}))
                times.append((checked - began, time.perf_counter() - checked))
        whole, again = (median(column) for column in zip(*times[1:], strict=True))
        print(f"Check: {whole:.2f} s. Correcting a stance: {again:.2f} s, {again / whole:.0%}")


def memory(shared, size):
    """Arabic and English checks in turn, so that every reader is loaded."""
    with tempfile.TemporaryDirectory() as folder:
        webs = arabic_web(shared), english_web(shared, Path(folder), MEMORY_CHECKS)
        both = Path(folder, "both.gz")
        (both.parent / "ct19").symlink_to(webs[0].parent.resolve() / "ct19")
        both.write_bytes(b"".join(web.read_bytes() for web in webs))
        claims = list(filter(None, chain(*zip_longest(*map(claims_of, webs)))))
        with served(shared, both) as url, desk_on(url) as desk:
            check, peak, pool = Api(desk), 0, ThreadPoolExecutor(1)
            for number, claim in enumerate(claims[:MEMORY_CHECKS], 1):
                checking = pool.submit(check, claim)
                while wait([checking], 0.2).not_done:
                    peak = max(peak, gigabytes(desk.processes[-1].pid))
                checking.result()
                peak = max(peak, now := gigabytes(desk.processes[-1].pid))
                if not number % 20:
                    print(f"After {number} checks: {now:.2f} GB, and at most {peak:.2f} GB")


def gigabytes(pid):
    """Of a process and its descendants. Memory that several of them share counts once."""
    own = Path(f"/proc/{pid}/smaps_rollup").read_text().partition("\nPss:")[2].split()[0]
    children = subprocess.run(["pgrep", "-P", str(pid)], capture_output=True, text=True).stdout
    return int(own) * 1024 / 1e9 + sum(map(gigabytes, children.split()))


MEASURES = {f.__name__: f for f in (arabic, english, ways, slow, corrections, memory)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("measures", nargs="*")
    parser.add_argument("--claims", type=int, default=39)
    options = parser.parse_intermixed_args()
    for name in options.measures or MEASURES:
        print(f"== {name}", flush=True)
        MEASURES[name](options.shared, options.claims)
