"""Measure how well and how fast the text of screenshots is read.

    python -m benchmarks.screenshots FOLDER [--part aside] [--baseline] [--errors]

The screenshots are drawn once into FOLDER. That needs Chromium and Debian's fonts-noto-core,
fonts-noto-ui-core, fonts-noto-color-emoji, fonts-roboto-unhinted, fonts-open-sans, fonts-inter,
fonts-liberation, fonts-dejavu-core, fonts-crosextra-carlito, fonts-hosny-amiri, fonts-kacst-one,
fonts-nafees and fonts-sil-scheherazade. `--baseline` runs the `tesseract` program too, told the
language.
"""

import argparse
import os
import re
import subprocess
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean

import numpy as np
from PIL import Image

from benchmarks.screenshot_images import Screenshot, screenshots
from verification.engine.images.doubts import doubtful_figures, sure_part
from verification.engine.images.files import read_image
from verification.engine.images.posts import posts_in
from verification.engine.images.text import read_text
from verification.engine.languages import tables
from verification.engine.text.normalise import clean


def letters_read(truth: str, read: str) -> float:
    """One less the edit distance from the post's letters and digits to the nearest stretch read."""
    wanted = [ord(letter) for letter in truth if letter.isalnum()]
    found = np.array([ord(letter) for letter in read if letter.isalnum()])
    places, row = np.arange(len(found) + 1), np.zeros(len(found) + 1, int)
    for count, letter in enumerate(wanted, 1):
        row = np.concatenate([[count], np.minimum(row[1:] + 1, row[:-1] + (found != letter))])
        row = np.minimum.accumulate(row - places) + places
    return float(1 - row.min() / len(wanted))


def figures(text: str) -> Counter[str]:
    return Counter(re.findall(r"\d(?:[\d.,]*\d)?", clean(text)))


def cpu_seconds() -> float:
    return sum(os.times()[:4])


def measure(shot: Screenshot, baseline: bool, errors: bool) -> dict[str, float]:
    started = cpu_seconds()
    text = read_image(shot.path.read_bytes()).text
    row, trusted = {"CPU s": cpu_seconds() - started}, bool(text)
    # A refused text counts as wholly unread, but it is worth knowing how bad it was.
    row["letters"] = letters_read(shot.text, text)
    text = text or read_text(Image.open(shot.path)).text
    row["letters if never refused"] = letters_read(shot.text, text)
    post = "\n".join(posts_in(text))
    sure, true = figures(sure_part(post)), figures(shot.text)
    same = min(letters_read(post or "x", shot.text), letters_read(shot.text, post))
    row |= {
        "trusted": trusted,
        "only the post": trusted and same >= row["letters"] - 0.04,
        "figures": true.total(),
        "sure, right": (sure & true).total() * trusted,
        "sure, wrong": (sure - true).total() * trusted,
        "doubtful": len(doubtful_figures(post)) * trusted,
    }
    if errors and (row["letters"] < 0.97 or row["sure, wrong"] or not row["only the post"]):
        print(shot.path.name, shot.typeface, shot.scale, f"{row['letters']:.2f}", repr(post))
    if baseline:
        model, started = tables(shot.kind[:2])["screenshot"]["tesseract"], cpu_seconds()
        command = ["tesseract", shot.path, "-", "-l", model]
        plain = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        row |= {"plain CPU s": cpu_seconds() - started, "plain": letters_read(shot.text, plain)}
    return row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--part", choices=["tuning", "aside"], default="tuning")
    parser.add_argument("--baseline", action="store_true")
    parser.add_argument("--errors", action="store_true", help="print what was misread")
    options = parser.parse_args()
    os.environ["OMP_THREAD_LIMIT"] = "1"
    options.folder.mkdir(parents=True, exist_ok=True)
    rows, shots = defaultdict(list), screenshots(options.folder, options.part)
    read_image(shots[-1].path.read_bytes())  # loads the models, as a desk does once
    for shot in shots:
        rows[shot.kind].append(measure(shot, options.baseline, options.errors))
    for kind, measured in rows.items():
        columns = {name: [row[name] for row in measured] for name in measured[0]}
        shown = (
            f"{name} {mean(values):.3f}"
            if isinstance(values[0], float)
            else f"{name} {sum(values)}"
            for name, values in columns.items()
        )
        print(f"{kind} ({len(measured)}):", "; ".join(shown))


if __name__ == "__main__":
    main()
