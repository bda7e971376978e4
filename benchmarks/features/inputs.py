"""Texts and files of a given size, made from the public data. They are the same in every run."""

import csv
import gzip
import random
import textwrap
from functools import cached_property
from html import escape
from itertools import accumulate, cycle
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tests.files.office import docx, xlsx
from tests.images.invented import passed_on, saved, scan
from tests.invented_web import ARTICLE
from training.files import read, write
from verification.engine.text.words import keywords

HITS, SCANNED_WORDS = 20, 100
LINKED_WORDS = (500, 5_000)
# Each text takes its lines from its own hundred stories, and the rest of the stories are the web.
TEXTS = ("link", "draft", "ticked", "batch", "file")
STORIES_A_TEXT = 100
SEARCHED_LINES = 200


def leading(lines, words):
    """The first lines that together have that many words."""
    totals = accumulate(len(line.split()) for line in lines)
    return lines[: 1 + next(at for at, total in enumerate(totals) if total >= words)]


def as_html(lines):
    body = "".join(f"<p>{escape(line)}</p>" for line in lines)
    title = escape(textwrap.shorten(lines[0], 70, placeholder=""))
    return ARTICLE.format(language="en", title=title, author="", published="", paragraphs=body)


class Inputs:
    def __init__(self, data, folder, chromium):
        self.data, self.folder, self.chromium = data, folder, chromium
        self.stories = read(data / "library/reuters.jsonl.gz")
        self.stories = random.Random(0).sample(self.stories, len(self.stories))

    def lines(self, name):
        stories = self.stories[TEXTS.index(name) * STORIES_A_TEXT :][:STORIES_A_TEXT]
        return [line for story in stories for line in story["text"].splitlines() if line.strip()]

    def text(self, name, words):
        return "\n\n".join(leading(self.lines(name), words))

    def claims(self, count):
        lines = self.lines("batch")[:SEARCHED_LINES]
        return [line for line in lines if line.count(".") == 1 and '"' not in line][-count:]

    def transcript(self, words):
        articles = [a for a in read(self.data / "desk/articles.jsonl.gz") if a["lang"] == "ar"]
        lines = [line for article in articles for line in article["text"].splitlines() if line]
        turns = enumerate(zip(cycle(["سلمى حداد", "كريم منصور"]), leading(lines, words)))
        return "\n".join(f"[{at // 60:02}:{at % 60:02}] {who}: {line}" for at, (who, line) in turns)

    def known_texts(self):
        author = self.stories[0]["author"]
        return [story["text"] for story in self.stories[1:] if story["author"] == author][-10:]

    def web(self):
        """A recorded web in which a search for a line of a text gives the most similar stories."""
        others = self.stories[len(TEXTS) * STORIES_A_TEXT :]
        words = {story["id"]: set(keywords(story["text"], "en")) for story in others}
        bodies = {story["id"]: story["text"].strip().splitlines() for story in others}
        bodies |= {f"link-{size}": leading(self.lines("link"), size) for size in LINKED_WORDS}
        for name, lines in bodies.items():
            self._file(f"{name}.html.gz", gzip.compress(as_html(lines).encode(), 1))

        def listed(name, rank=1):
            shown = {"title": bodies[name][0][:70], "snippet": bodies[name][0], "rank": rank}
            return {"id": name, "file": f"{name}.html.gz", "url": f"//{name}.example/", **shown}

        def results(line):
            wanted = set(keywords(line, "en"))
            best = sorted(words, key=lambda name: -len(wanted & words[name]))[:HITS]
            return {"claim": line, "pages": [listed(name, at) for at, name in enumerate(best, 1)]}

        searched = [line for name in TEXTS[:-1] for line in self.lines(name)[:SEARCHED_LINES]]
        linked = {"claim": "", "pages": [listed(f"link-{size}") for size in LINKED_WORDS]}
        path = self.records("web", [*map(results, searched), linked])
        return self._file("web.jsonl.gz", gzip.compress(path.read_bytes(), 1))

    def screenshot(self, words, is_copy=False):
        """A phone's screen that is as tall as its text. A copy is as a messaging app sends it."""
        text = textwrap.fill(" ".join(self.text("file", words).split()[:words]), 52)
        picture = Image.new("RGB", (1170, 300 + 56 * text.count("\n")), "white")
        font = ImageFont.load_default(40)
        ImageDraw.Draw(picture).multiline_text((40, 100), text, "black", font, spacing=16)
        if is_copy:
            return self._file("copy.jpg", passed_on(picture, width=800, quality=70))
        return self._file("screenshot.png", saved(picture))

    def scan(self, pages):
        words = self.text("file", pages * SCANNED_WORDS).split()
        texts = (words[at * SCANNED_WORDS :][:SCANNED_WORDS] for at in range(pages))
        return self._file("scan.pdf", scan(*map(" ".join, texts)))

    def pdf(self, words):
        with self.chromium.new_page() as page:
            page.set_content(as_html(leading(self.lines("file"), words)))
            return self._file("report.pdf", page.pdf())

    def docx(self, words):
        lines = leading(self.lines("file")[::-1], words)
        body = "".join(f"<w:p><w:r><w:t>{escape(line)}</w:t></w:r></w:p>" for line in lines)
        return self._file("report.docx", docx(body))

    def xlsx(self, rows):
        chance = random.Random(0)
        sales = [
            [f"Branch {at // 10}", 1990 + at % 10, *chance.sample(range(100, 90_000), 3)]
            for at in range(rows)
        ]
        headings = ["Branch", "Year", "Sales", "Profit", "Staff"]
        return self._file("figures.xlsx", xlsx(Sales=[headings, *sales]))

    def batch(self, count):
        return self._table("batch.csv", [{"claim": claim} for claim in self.claims(count)])

    @cached_property
    def _fact_checks(self):
        return read(self.data / "library/snopes.jsonl.gz")

    def fact_checks(self, count):
        return self._table("fact-checks.csv", self._fact_checks[:count])

    def repeated_claim(self):
        return f"I just heard this: {self._fact_checks[0]['claim']}"

    def documents(self, count):
        return self.records("documents", self.stories[:count])

    def sites(self, count):
        lines = (self.data / "sources/tranco_top_50k.csv").read_bytes().splitlines(keepends=True)
        return self._file("sites.csv", b"".join(lines[:count]))

    def stances(self, count):
        """Invented cases, on which no model was trained."""
        cases = read(Path(__file__).parents[1] / "neighbour_cases.jsonl")
        return self.records("stances", random.Random(0).sample(cases, count))

    def records(self, name, records):
        write(path := self.folder / f"{name}.jsonl", records)
        return path

    def _table(self, name, rows):
        with (path := self.folder / name).open("w", newline="", encoding="utf-8") as file:
            table = csv.DictWriter(file, rows[0], extrasaction="ignore")
            table.writeheader()
            table.writerows(rows)
        return path

    def _file(self, name, content):
        (path := self.folder / name).write_bytes(content)
        return path
