"""How well a text's statements are found, and how often it is wrongly said to contradict itself.

python -m benchmarks.drafts DATA [--set-aside]

`statements.tsv` holds model-labelled sentences of public texts, as offsets. `checkable` ones give a
figure, a date, a quotation, a name, a superlative or a cause, and `other` ones are greetings,
questions and opinions. Each is judged within its text, and is offered if half of it is highlighted.
`--set-aside` measures the texts that guided no choice. The part `seen` was set aside once, and is
now counted with the rest.
"""

import csv
import random
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from unittest.mock import patch
from zlib import crc32

from benchmarks.desk import share
from training.files import Line, read
from verification.engine.drafts.outline import Clashing, Outline
from verification.engine.drafts.reading import read_text
from verification.engine.drafts.statements import Sentence, is_statement
from verification.engine.retrieval.results import Article
from verification.engine.tools import Tools, shipped_tools

IS_FINAL = "--set-aside" in sys.argv
CONTEXT = 300  # characters that are read after a text's last labelled sentence
DIGITS = re.compile(r"(?<![\d.,])[1-9]\d{1,2}(?![\d.,]?\d)")
WAYS = {
    "as shipped": is_statement,
    # This chance is just enough for a sentence with a sign, and too little for any other.
    "rules alone": lambda one, language: is_statement(replace(one, chance=0.1), language),
    "model alone": lambda one, language: one.chance >= 0.5,
    "model alone, from 0.15": lambda one, language: one.chance >= 0.15,
}


@cache
def texts(data: Path, name: str) -> dict[str, Line]:
    return {line["id"]: line for line in read(data / f"{name}.jsonl.gz")}


def outline_of(text: str, language: str, tools: Tools, title: str = "") -> Outline:
    return read_text(Article(text, title), language, tools)[0]


def sentences_of(text: str, language: str, tools: Tools) -> list[Sentence]:
    with patch("verification.engine.drafts.reading.is_statement", return_value=False) as asked:
        outline_of(text, language, tools)
    return [call.args[0] for call in asked.call_args_list]


def statements(data: Path, tools: Tools) -> None:
    labelled, offered = defaultdict(list), defaultdict(list)
    with Path(__file__).with_name("statements.tsv").open(encoding="utf-8") as labels:
        for row in csv.DictReader(labels, delimiter="\t"):
            if (row["part"] == "set-aside") == IS_FINAL:
                sentence = int(row["start"]), int(row["end"]), row["label"]
                labelled[row["set"], row["id"]].append(sentence)
    for (name, key), sentences in labelled.items():
        line = texts(data, name)[key]
        text = (line.get("text") or line["questioned"])[: max(sentences)[1] + CONTEXT]
        candidates = sentences_of(text, line["lang"], tools)
        for way, offers in WAYS.items():
            found = [one for one in candidates if offers(one, line["lang"])]
            for start, end, label in sentences:
                covered = sum(max(0, min(end, one.end) - max(start, one.start)) for one in found)
                for language in ("all", line["lang"]) if offers is is_statement else ("all",):
                    offered[way, label, language].append(2 * covered >= end - start)
    for (way, label, language), hits in sorted(offered.items()):
        share(f"{way}: offered of the {label}, {language}", hits)


def with_slips(line: Line) -> Iterator[tuple[Clashing, Article]]:
    """A figure of the headline that the text gives too, changed; a full name, once misspelt."""
    article = Article(line["text"], line.get("title", ""))
    if (figure := DIGITS.search(article.title)) and figure[0] in DIGITS.findall(article.text):
        title = DIGITS.sub(str(int(figure[0]) * 3), article.title, 1)
        yield Clashing.FIGURES, replace(article, title=title)
    names = re.findall(r"\b[A-Z][a-z]+ ([A-Z][a-z]{5,})\b", article.text)
    recurring = [n for n in names if article.text.count(n) > 2 and n.lower() not in article.text]
    if recurring:
        name = random.Random(line["id"]).choice(recurring)
        before, _, after = article.text.rpartition(name)
        yield Clashing.SPELLINGS, replace(article, text=f"{before}{name[:3]}{name[2:]}{after}")


def clashes(data: Path, tools: Tools) -> None:
    alarms, caught = defaultdict(list), defaultdict(list)
    for line in texts(data, "desk/articles").values():
        if (crc32(line["id"].encode()) % 3 == 0) == IS_FINAL:
            outline = outline_of(line["text"], line["lang"], tools, line.get("title", ""))
            for kind in Clashing:
                alarms[kind].append(any(clash.kind is kind for clash in outline.clashes))
            for kind, article in with_slips(line):
                found = read_text(article, line["lang"], tools)[0].clashes
                counts = [sum(c.kind is kind for c in each) for each in (found, outline.clashes)]
                caught[kind].append(counts[0] > counts[1])
    for kind in Clashing:
        share(f"published articles with an alarm, {kind}", alarms[kind])
        share(f"planted slips found, {kind}", caught[kind])


if __name__ == "__main__":
    for measure in (statements, clashes):
        measure(Path(sys.argv[1]), shipped_tools())
