"""Time twenty claims of one text against twenty checks, and the screens of a very long text.

python -m benchmarks.long_texts FOLDER [together | apart | screens] [--delays]

The web is ct19's 1,700 Arabic pages on loopback, and a search gives the 20 whose titles and
snippets best match its words. The article itself is left out, as a draft would be. Linux only.
With `--delays`, a search takes a second, and a page takes from 0.2 to 2 seconds to arrive.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from unittest.mock import patch
from zlib import crc32

from benchmarks.extraction import cpu_seconds
from benchmarks.webs import running
from tests.installation import free_port
from training.files import read
from verification.engine.encoders.inference import Encoders
from verification.engine.retrieval.fetch import fetch
from verification.engine.retrieval.results import Hit, Search, SearchStatus
from verification.engine.text.words import keywords

ARTICLE = "ar-30"
CLAIMS, HITS, LONG_WORDS = 20, 20, 15_000
SAME_TITLE = 30  # characters
DELAYS = "--delays" in sys.argv


@dataclass
class RecordedWeb:
    pages: list
    name: str = "searxng"
    outside: bool = True
    asked: list = field(default_factory=list)

    def search(self, query):
        self.asked.append(query)
        time.sleep(DELAYS)
        wanted = set(keywords(query.text, "ar"))
        best = sorted(self.pages, key=lambda page: -len(wanted & page[0]))[:HITS]
        return Search(self.name, query, SearchStatus.OK, tuple(hit for _, hit in best))


def delayed_fetch(client, url, *arguments):
    time.sleep(DELAYS * 0.2 * (1 + crc32(url.rpartition("/")[2].encode()) % 10))
    return fetch(client, url, *arguments)


@contextmanager
def recorded_web(shared, unpublished):
    port, recorded = free_port(), shared / "data/pages/ct19.jsonl.gz"
    found = [page for claim in read(recorded) for page in claim["pages"] if page["file"]]
    found = [page for page in found if page["title"][:SAME_TITLE] != unpublished[:SAME_TITLE]]
    web = RecordedWeb(
        [
            (
                set(keywords(f"{page['title']} {page['snippet']}", "ar")),
                Hit(f"http://127.0.0.{2 + at % 63}:{port}/{page['id']}", page["title"]),
            )
            for at, page in enumerate(found)
        ]
    )
    providers = "verification.accounts.outside_providers.outside_providers"
    with (
        running(shared / "tools/replay.py", recorded, "--port", port) as server,
        patch(providers, lambda names: [web for _ in names]),
        patch("verification.engine.retrieval.reader.fetch", delayed_fetch),
    ):
        server.stdout.readline()
        yield web


@contextmanager
def timing(name):
    from verification.checks.run.page_reader import close_reader

    passes, infer = [], Encoders._infer

    def timed(*arguments):
        before, output = time.thread_time(), infer(*arguments)
        passes.append(time.thread_time() - before)
        return output

    close_reader()  # the extractors' CPU is counted once they have ended
    began, used = time.perf_counter(), cpu_seconds()
    with patch.object(Encoders, "_infer", timed):
        yield
    close_reader()
    seconds, cpu = time.perf_counter() - began, cpu_seconds() - used
    encoders = f"{len(passes)} passes of the encoders took {sum(passes):.2f} s"
    print(f"{name}: {seconds:.2f} s, and {cpu:.2f} s of CPU, of which {encoders}", flush=True)


def checked(text, user):
    from verification.checks.intake.submissions import Submission, submit
    from verification.checks.run.runner import run_check

    check = submit(Submission(text, providers=["searxng"]), user, here=True)
    run_check(check.pk)
    check.refresh_from_db()
    return check


def confirm(check, user, count):
    from verification.checks.edit.claims import set_claims
    from verification.checks.forms.statements import chosen_form
    from verification.checks.run import queue
    from verification.checks.run.runner import run_check

    form = chosen_form(check, statements=range(count))
    set_claims(user, check, *form.question(), choice=form.choice())
    queue.resume(check, here=True)
    run_check(check.pk)


def together(articles, web, user):
    with timing(f"{CLAIMS} claims of one text"):
        draft = checked(articles[ARTICLE]["text"], user)
        confirm(draft, user, CLAIMS)
    report(web, [draft])


def apart(articles, web, user):
    from verification.checks.forms.statements import chosen_form

    draft = checked(articles[ARTICLE]["text"], user)
    claims = chosen_form(draft, statements=range(CLAIMS)).cleaned_data["claims"]
    with timing(f"{CLAIMS} checks"):
        checks = [checked(claim, user) for claim in claims]
    report(web, checks)


def report(web, checks):
    urls = {url for check in checks for url in check.pages.current().values_list("url", flat=True)}
    verdicts = [claim.verdict for check in checks for claim in check.claims.all()]
    print(f"searches: {len(web.asked)}; pages: {len(urls)}; verdicts: {' '.join(verdicts)}")


def screens(articles, web, user):
    from django.test import Client

    from verification.accounts.tokens import issue_token

    lines = (line for a in articles.values() if a["lang"] == "ar" for line in a["text"].split("\n"))
    text = ""
    for line in lines:
        text += f"{line}\n" if len(text.split()) < LONG_WORDS else ""
    with timing(f"Finding the statements of {len(text.split())} words"):
        check = checked(text, user)
    client = Client(
        SERVER_NAME="localhost", headers={"Authorization": f"Bearer {issue_token(user, 'timing')}"}
    )
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")

    def open_page(name, path):
        assert client.get(path).status_code == 200
        with timing(name):
            client.get(path)

    open_page("The screen for choosing", check.get_absolute_url())
    with timing("Checking 50 of them"):
        confirm(check, user, 50)
    open_page("The results", check.get_absolute_url())
    open_page("A redraw", f"{check.get_absolute_url()}live/")
    open_page("The API's result", f"/api/checks/{check.pk}")


MEASURES = {"together": together, "apart": apart, "screens": screens}


def main(shared, name):
    with tempfile.TemporaryDirectory() as home:
        settings = {"HOME": home, "PROVIDERS": "library,searxng", "ALLOW_NETWORKS": "127.0.0.0/8"}
        os.environ |= {f"FACTCHECK_{name}": value for name, value in settings.items()}
        import factcheck.wsgi  # noqa: F401 (it prepares the data folder)
        from verification.accounts.models import User

        articles = {a["id"]: a for a in read(shared / "data/desk/articles.jsonl.gz")}
        user = User.objects.create_user("timing")
        with recorded_web(shared, articles[ARTICLE]["title"]) as web:
            checked(articles["ar-0"]["title"], user)  # loads the encoders
            web.asked.clear()
            MEASURES[name](articles, web, user)


if __name__ == "__main__":
    if MEASURES.keys() & sys.argv[2:]:
        main(Path(sys.argv[1]), sys.argv[2])
    else:  # each in a process of its own, or one would find the other's work done
        for name in MEASURES:
            command = [sys.executable, "-m", __spec__.name, sys.argv[1], name, *sys.argv[2:]]
            subprocess.run(command, check=True)
