"""Time whole checks beside the stock pipeline, in one run, on the replayed web.

    python -m benchmarks.speed SHARED [--claims 39]

The two take turns on each claim, with warm encoders and no cached pages. A check is stored, audited
and flagged; the stock pipeline does none of that. Linux only.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from benchmarks.three_ways import on_command_line
from tests.installation import Installation, free_port
from training.files import read

WARM_UP = "أعلنت الولايات المتحدة مكافأة للقبض على مسؤولي حزب الله"
DELAYED_CLAIMS = 10


@contextmanager
def running(*command):
    arguments = [sys.executable, *map(str, command)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(arguments, text=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def desk_on_replay(shared, delay):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    replay = [shared / "tools/replay.py", shared / "data/pages/ct19.jsonl.gz"]
    settings = {"PROVIDERS": "searxng", "SEARXNG_URL": url, "ALLOW_NETWORKS": "127.0.0.0/8"}
    with (
        running(*replay, "--port", port, "--delay", delay) as web,
        tempfile.TemporaryDirectory() as folder,
        Installation(folder, **settings) as desk,
    ):
        web.stdout.readline()
        yield desk, url


def timed(action, *arguments):
    began = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - began


def peak_gigabytes(pid):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1e6


def beside_the_reference(shared, claims):
    with (
        desk_on_replay(shared, 0) as (desk, url),
        running(shared / "tools/reference.py", url, "/dev/stdin") as stock,
    ):

        def reference(claim):
            print(claim, file=stock.stdin, flush=True)
            json.loads(stock.stdout.readline())

        check = on_command_line(desk)
        times = [(check(claim), timed(reference, claim)) for claim in [WARM_UP, *claims]][1:]
        ours, theirs = zip(*times, strict=True)
        print(f"Median check: {median(ours):.2f} s, slowest {max(ours):.2f} s")
        print(f"Median reference: {median(theirs):.2f} s, slowest {max(theirs):.2f} s")
        print(f"Speed-up of the median: {median(theirs) / median(ours):.2f}")
        print(f"Peak memory: {peak_gigabytes(desk.processes[-1].pid):.2f} GB", end="")
        print(f", reference {peak_gigabytes(stock.pid):.2f} GB")
        print(f"Start-up until a check can run: {timed(desk.serve):.1f} s")
        print(f"factcheck --help: {timed(desk.run, '--help'):.2f} s")


def with_slow_replies(shared, claims):
    times = []
    for delay in (0, 0.5):
        with desk_on_replay(shared, delay) as (desk, _):
            check = on_command_line(desk)
            times.append([check(claim) for claim in [WARM_UP, *claims]][1:])
    added = [slow - quick for quick, slow in zip(*times, strict=True)]
    print(f"With replies delayed by 0.5 s: median +{median(added):.2f} s, most +{max(added):.2f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--claims", type=int)
    options = parser.parse_args()
    lines = read(options.shared / "data/pages/ct19.jsonl.gz")[: options.claims]
    claims = [line["claim"] for line in lines]
    with_slow_replies(options.shared, claims[:DELAYED_CLAIMS])
    beside_the_reference(options.shared, claims)


if __name__ == "__main__":
    main()
