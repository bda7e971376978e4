"""Time each feature in the browser, through the API and on the command line. Linux only.

    python -m benchmarks.features FOLDER [FEATURE...] [--ways browser api command]

Each interface gets a new installation for each size, so none finds another's work done, or a page
erased. A time runs from the press, the call or the command's start to its result.
"""

import argparse
import os
import sys
import tempfile
from contextlib import closing, contextmanager, redirect_stdout
from itertools import product
from pathlib import Path
from unittest.mock import patch

from playwright.sync_api import sync_playwright

from benchmarks.features.api import Script
from benchmarks.features.browser import Browser
from benchmarks.features.command_line import CommandLine
from benchmarks.features.inputs import Inputs
from benchmarks.features.newsroom import Newsroom
from benchmarks.features.table import FEATURES
from benchmarks.ways import launch
from benchmarks.webs import desk_on, served
from verification.engine.encoders.store import encoders_folder

WAYS = {"browser": Browser, "api": Script, "command": CommandLine}
SIZES = USUAL, LARGE = 0, 1


@contextmanager
def newsroom(url, inputs, size):
    """Its cache folder is new too, since training keeps the encoders' outputs there."""
    with desk_on(url) as desk:
        desk.settings["ENCODERS"] = encoders_folder()
        with patch.dict(os.environ, XDG_CACHE_HOME=str(desk.folder / "cache")):
            yield Newsroom(desk, url, inputs, size)


def run(room, kind, names):
    with closing(WAYS[kind](room)) as way:
        for name in names:
            FEATURES[name].job(way, room, FEATURES[name].sizes[room.size])
            print(f"{name}, {kind}: {(seconds := way.clock.read()):.2f} s")
            yield (name, kind, room.size), seconds


def measure(shared, names, ways):
    """The seconds of each feature, by its name, the interface and the size."""
    offered = {way: [n for n in names if hasattr(WAYS[way], FEATURES[n].needs)] for way in ways}
    seconds = {}
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        inputs = Inputs(shared / "data", Path(folder), launch(playwright))
        with served(shared, inputs.web()) as url:
            for kind, size in product(filter(offered.get, ways), SIZES):
                with newsroom(url, inputs, size) as room:
                    seconds.update(run(room, kind, offered[kind]))
    return seconds


def print_table(seconds, names):
    print("| Job | Usual size → large | Browser | API | Command line |\n|---|---|---|---|---|")
    for name in names:
        feature = FEATURES[name]
        times = (
            " → ".join(f"{seconds[name, kind, size]:.2f}" for size in SIZES)
            if (name, kind, USUAL) in seconds
            else ""
            for kind in WAYS
        )
        sizes = "{:,} → {:,} {}".format(*feature.sizes, feature.unit)
        print("|", " | ".join([feature.title, sizes, *times]), "|")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, epilog=f"Features: {' '.join(FEATURES)}")
    parser.add_argument("shared", type=Path)
    parser.add_argument("features", nargs="*")
    parser.add_argument("--ways", nargs="+", choices=WAYS, default=WAYS)
    options = parser.parse_intermixed_args()
    if unknown := set(options.features) - set(FEATURES):
        parser.error(f"There is no feature {unknown.pop()}.")
    chosen = [name for name in FEATURES if name in (options.features or FEATURES)]
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every command would compile the source
    with redirect_stdout(sys.stderr):
        measured = measure(options.shared.resolve(), chosen, options.ways)
    print_table(measured, chosen)
