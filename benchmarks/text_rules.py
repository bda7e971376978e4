"""How often the rules in `engine/text` and `engine/claims` fire on real text, and their speed.

Usage: python benchmarks/text_rules.py DATA_FOLDER
"""

import gzip
import json
import sys
import time
from collections import Counter
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any

from scipy.stats import binomtest

from verification.engine.claims.core import core_claim
from verification.engine.claims.kinds import uncheckable
from verification.engine.claims.parts import split_parts
from verification.engine.text.language import detect_language
from verification.engine.text.names.tagger import find_names, missing_names
from verification.engine.text.normalise import normalise, tidy
from verification.engine.text.quantities.agreement import compare_quantities
from verification.engine.text.sentences import split_sentences
from verification.engine.text.words import keywords, words
from verification.engine.tools import shipped_tools

PASSAGE = 700  # characters from the start of a text, about as many as a check compares
PAGE = 5000
SHORT = 9


def records(data: Path, pattern: str) -> Iterator[dict[str, Any]]:
    for path in sorted(data.glob(f"{pattern}.jsonl.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            yield from map(json.loads, lines)


def share(count: int, total: int) -> str:
    low, high = binomtest(count, total).proportion_ci(method="wilson")
    return f"{count} of {total}, {count / total:.2%} ({low:.2%} to {high:.2%})"


def stances(data: Path) -> None:
    pairs = [(r["lang"], r["claim"], r["text"], r["label"]) for r in records(data, "stance/*")]
    for record in [*records(data, "verdict/baly"), *records(data, "verdict/climate_fever")]:
        pairs += [
            (record["lang"], record["claim"], e["text"], e["stance"]) for e in record["evidence"]
        ]
    names = cache(partial(find_names, model=shipped_tools().models["entities"]))
    fired: Counter[tuple[str, str]] = Counter()
    for language, claim, text, gold in pairs:
        found = compare_quantities(claim, language, text[:PASSAGE], language)
        fired["a figure differs", gold] += found.agreement == "differs"
        absent = missing_names(names(claim, language), text[:PAGE], language)
        fired["a name is missing", gold] += bool(absent)
    totals = Counter(gold for *_, gold in pairs)
    for (rule, gold), count in sorted(fired.items()):
        print(f"{rule}, on gold {gold}: {share(count, totals[gold])}")


def claims(data: Path) -> None:
    real = [*records(data, "verdict/*"), *records(data, "pages/*")]
    settled = [r for r in real if r.get("label", "refuted") in ("supported", "refuted")]
    kinds = Counter(uncheckable(r["claim"], r["lang"]) for r in settled)
    for kind in filter(None, kinds):
        print(f"true-or-false claims called {kind}: {share(kinds[kind], len(settled))}")
    right = sum(detect_language(r["claim"]) == r["lang"] for r in real)
    print(f"language detected: {share(right, len(real))}")
    short = [r for r in real if len(r["claim"].split()) <= SHORT]
    right = sum(detect_language(r["claim"]) == r["lang"] for r in short)
    print(f"language detected in claims of up to {SHORT} words: {share(right, len(short))}")


def cores(data: Path) -> None:
    """Fact-checkers have worded these claims already, so few of them should lose a word."""
    real, tools = list(records(data, "verdict/*")), shipped_tools()
    start = time.process_time()
    found = [(r, core_claim(r["claim"], r["lang"], tools)) for r in real]
    print(f"core claim: {1000 * (time.process_time() - start) / len(real):.1f} CPU-ms a claim")
    cut = sum(len(words(core)) < len(words(r["claim"])) for r, core in found)
    print(f"rated claims that lose a word: {share(cut, len(real))}")
    split = sum(bool(split_parts(core, r["lang"])) for r, core in found)
    print(f"rated claims split into parts: {share(split, len(real))}")


def speed(data: Path) -> None:
    for language, name in (("ar", "baly"), ("en", "averitec")):
        texts = (e["text"] for r in records(data, f"verdict/{name}") for e in r["evidence"])
        text = "\n".join(texts).encode()[:400_000].decode(errors="ignore")
        for step in (normalise, tidy, keywords, split_sentences):
            start = time.process_time()
            step(text, *([language] if step in (keywords, split_sentences) else []))
            print(f"{step.__name__}, 400 kB of {language}: {time.process_time() - start:.3f} CPU-s")


if __name__ == "__main__":
    for measure in (speed, claims, cores, stances):
        measure(Path(sys.argv[1]))
