"""Recorded webs on loopback for timing checks, served by FOLDER/tools/replay.py. Linux only."""

import gzip
import html
import runpy
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from zlib import crc32

from tests.installation import Installation, free_port
from training.files import read, write
from verification.engine.text.words import keywords

ENGLISH_PAGES = 40
SLOW_SECONDS = 8


@contextmanager
def running(*command):
    arguments = [sys.executable, *map(str, command)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(arguments, text=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def arabic_web(shared):
    """39 real claims, each with about 44 pages that a search engine gave for it."""
    return shared / "data/pages/ct19.jsonl.gz"


def english_web(shared, folder, size):
    """Claims about real news, each with its article and the 39 real pages that match it best."""
    data = shared / "data"
    articles = {article["id"]: article for article in read(data / "desk/articles.jsonl.gz")}
    english = (line for line in read(data / "desk/claims.jsonl.gz") if line["lang"] == "en")
    claims = sorted(english, key=lambda line: crc32(line["id"].encode()))[:size]
    pages = [gzip.decompress(path.read_bytes()) for path in sorted(data.glob("extraction/html/*"))]
    words = {page: set(keywords(page.decode(errors="ignore"), "en")) for page in pages}

    def results(claim):
        article, wanted = articles[claim["group"]], set(keywords(claim["core"], "en"))
        paragraphs = "".join(f"<p>{html.escape(line)}</p>" for line in article["text"].split("\n"))
        own = f"<meta charset=utf-8><title>{html.escape(article['title'])}</title>{paragraphs}"
        others = sorted(pages, key=lambda page: -len(wanted & words[page]))
        for rank, page in enumerate([own.encode(), *others][:ENGLISH_PAGES], 1):
            name = f"{claim['id']}-{rank}.html.gz"
            # Trailing dots make each claim's copy a new text, so that no cache of the desk helps.
            ending = b"." * (1 + claims.index(claim)) + b"</p>"
            (folder / name).write_bytes(gzip.compress(page.replace(b"</p>", ending, 30), 1))
            listed = {"url": f"https://site-{rank}.example/", "title": "", "snippet": ""}
            yield {"id": name, "file": name, "rank": rank, **listed}

    path = folder / "english.jsonl"
    write(path, ({"claim": claim["core"], "pages": list(results(claim))} for claim in claims))
    path.with_suffix(".gz").write_bytes(gzip.compress(path.read_bytes()))
    return path.with_suffix(".gz")


def claims_of(web):
    return [line["claim"] for line in read(web)]


@contextmanager
def served(shared, web, slow=False):
    """The address of its search. With `slow`, one page in ten takes eight seconds to arrive."""
    port = free_port()
    with running("-m", __name__, shared, web, port, int(slow)) as server:
        server.stdout.readline()
        yield f"http://127.0.0.1:{port}"


@contextmanager
def desk_on(url):
    settings = {"PROVIDERS": "searxng", "SEARXNG_URL": url, "ALLOW_NETWORKS": "127.0.0.0/8"}
    with tempfile.TemporaryDirectory() as folder, Installation(folder, **settings) as desk:
        yield desk


def _serve(shared, web, port, slow):
    servers = runpy.run_path(f"{shared}/tools/replay.py")["serve"](Path(web), int(port))
    handler = servers[0].RequestHandlerClass
    at_once = handler.answer

    def answer(request, form):
        if int(slow) and "search" not in request.path and not crc32(request.path.encode()) % 10:
            time.sleep(SLOW_SECONDS)
        at_once(request, form)

    handler.answer = answer
    print("ready", flush=True)
    threading.Event().wait()


if __name__ == "__main__":
    _serve(*sys.argv[1:])
