"""Measure extraction: the quality of its text, its speed, and how many real pages it reads.

    python benchmarks/extraction.py DATA [--baseline] [--newspaper FOLDER] [--replay URL]

`--baseline` runs trafilatura beside it. `--newspaper` names `tests/data` in newspaper4k's source.
`--replay` also searches, fetches and extracts each claim's pages from a replay server, as a check
does.
"""

import argparse
import gzip
import json
import mimetypes
import re
import resource
import statistics
import time
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from html import unescape
from pathlib import Path
from typing import Any

from selectolax.lexbor import LexborHTMLParser
from w3lib.encoding import html_to_unicode

from verification.engine.claims.claim import Claim
from verification.engine.retrieval.extraction import extract
from verification.engine.retrieval.extraction.metadata import read_metadata
from verification.engine.retrieval.providers import ProviderSettings, build_provider
from verification.engine.retrieval.queries import make_queries
from verification.engine.retrieval.reader import Reader
from verification.engine.retrieval.results import Unreadable
from verification.engine.retrieval.search import search_all
from verification.engine.retrieval.urls import host_of, site_of

UTF_8 = "text/html; charset=utf-8"
Sample = tuple[str, bytes, str]  # the true text, the page and its address
Extractor = Callable[[bytes, str, str], tuple[str, str]]  # gives the status and the text


def ours(body: bytes, content_type: str, url: str) -> tuple[str, str]:
    try:
        return "read", extract(body, content_type, url, date.today()).text
    except Unreadable as error:
        return error.status, ""


def baseline(body: bytes, content_type: str, url: str) -> tuple[str, str]:
    import trafilatura

    text = trafilatura.extract(body, fast=True, include_comments=False)
    return ("read", text) if text else ("no_text", "")


def shingles(text: str) -> Counter[tuple[str, ...]]:
    words = re.findall(r"\w+", text)
    return Counter(tuple(words[at : at + 4]) for at in range(max(len(words) - 3, bool(words))))


def f1(pairs: Sequence[tuple[str, str]]) -> float:
    """Of the mean precision and the mean recall of runs of four words."""
    precisions, recalls = [], []
    for true, found in (map(shingles, pair) for pair in pairs):
        shared = (true & found).total()
        recalls.append(shared / true.total())
        precisions += [shared / found.total()] if found else []
    return statistics.harmonic_mean([statistics.mean(precisions), statistics.mean(recalls)])


def zyte(folder: Path) -> Iterator[Sample]:
    truth = json.loads((folder / "ground-truth.json").read_text(encoding="utf-8"))
    for name, page in sorted(truth.items()):
        body = gzip.decompress((folder / "html" / f"{name}.html.gz").read_bytes())
        yield page["articleBody"], body, page["url"]


def self_declared(folder: Path, claims: list[dict[str, Any]], half: int) -> Iterator[Sample]:
    """Pages that give their own text in JSON-LD, which is taken out. The halves are by site."""
    files = {p["url"]: p["file"] for c in claims[::-1] for p in c["pages"] if p["file"]}
    for url, name in files.items():
        if zlib.crc32(site_of(host_of(url)).encode()) % 2 != half:
            continue
        body = gzip.decompress((folder / name).read_bytes())
        if len(body) > 1_000_000 or not re.search(rb'"articleBody"\s*:', body):
            continue
        tree = LexborHTMLParser(html_to_unicode("", body)[1])
        declared = read_metadata(tree).body
        truth = LexborHTMLParser(unescape(declared)).text(separator=" ").strip()
        is_opening = truth.endswith(("…", "...")) and len(truth) < 500
        if len(declared) >= 300 and not is_opening and "Ø" not in truth:  # that is garbled Arabic
            for script in tree.css('script[type*="ld+json"]'):
                script.decompose()
            yield truth, (tree.html or "").encode(), url


def newspaper(folder: Path) -> Iterator[Sample]:
    for text in sorted(folder.glob("txt/*.txt")):
        page, truth = folder / "html" / f"{text.stem}.html", text.read_text(encoding="utf-8")
        if page.exists() and truth.strip() and "nlp" not in text.stem:
            yield truth, page.read_bytes(), f"https://news.example/a/{text.stem}"


def report_quality(name: str, samples: Sequence[Sample], extractor: Extractor) -> None:
    started = time.process_time()
    pairs = [(true, extractor(body, UTF_8, url)[1]) for true, body, url in samples]
    rate = len(pairs) / (time.process_time() - started)
    halved = sum(2 * (shingles(a) & shingles(b)).total() < shingles(a).total() for a, b in pairs)
    print(f"  {name}: body F1 {f1(pairs):.3f} on {len(pairs)} pages", end="")
    print(f", of which {halved} lose half their body; {rate:.0f} pages a CPU-second")


def report_recorded(folder: Path, claims: list[dict[str, Any]], extractor: Extractor) -> None:
    pages = [page for claim in claims for page in claim["pages"]]
    seconds, statuses, lost = [], Counter[str](), 0
    for page in pages:
        status = "not_recorded"
        if page["file"]:
            body = gzip.decompress((folder / page["file"]).read_bytes())
            content_type = mimetypes.guess_type(page["file"])[0] or "text/html"
            started = time.process_time()
            status, _ = extractor(body, content_type, page["url"])
            seconds.append(time.process_time() - started)
            lost += status != "read" and page["label"] == "useful"
        statuses[str(status)] += 1
    useful = sum(page["label"] == "useful" and bool(page["file"]) for page in pages)
    print(f"  pages a CPU-second: {len(seconds) / sum(seconds):.0f}")
    print(
        f"  a page: median {statistics.median(seconds) * 1000:.1f} ms, worst {max(seconds):.2f} s"
    )
    print(f"  read: {statuses['read'] / len(pages):.1%} of {len(pages)} {dict(statuses)}")
    print(f"  useful pages unread: {lost} of {useful}")


def cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def report_replay(url: str, claims: list[dict[str, Any]]) -> None:
    provider = build_provider("searxng", ProviderSettings(searxng_url=url))
    reader = Reader(["127.0.0.0/8"])
    reader.warm()
    seconds, read, cpu = [], [], cpu_seconds()
    for record in claims:
        started = time.perf_counter()
        claim = Claim(record["claim"], record["lang"])
        pages = list(reader.read_searches(search_all(make_queries(claim), [provider]), claim.text))
        seconds.append(time.perf_counter() - started)
        read += [bool(page.article) for page in pages]
    reader.close()  # a child's time is counted once it has ended
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024
    print(f"replay: {statistics.mean(read):.1%} of {len(read)} pages read")
    print(f"  a claim: median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s")
    print(f"  CPU-seconds a claim: {(cpu_seconds() - cpu) / len(claims):.2f}")
    print(f"  largest extraction process: {peak} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--baseline", action="store_true")
    parser.add_argument("--newspaper", type=Path, metavar="FOLDER")
    parser.add_argument("--replay", metavar="URL")
    options = parser.parse_args()
    with gzip.open(options.data / "pages/ct19.jsonl.gz", "rt", encoding="utf-8") as lines:
        claims = [json.loads(line) for line in lines]
    if options.replay:
        report_replay(options.replay, claims)
    sets = {
        "Zyte": list(zyte(options.data / "extraction")),
        "JSON-LD, first half": list(self_declared(options.data / "pages", claims, 0)),
        "JSON-LD, set aside": list(self_declared(options.data / "pages", claims, 1)),
    }
    if options.newspaper:
        sets["newspaper4k"] = list(newspaper(options.newspaper))
    for extractor in (ours, baseline) if options.baseline else (ours,):
        print(f"{extractor.__name__}:")
        for name, samples in sets.items():
            report_quality(name, samples, extractor)
        report_recorded(options.data / "pages", claims, extractor)


if __name__ == "__main__":
    main()
