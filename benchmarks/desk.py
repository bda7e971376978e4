"""Check claims about real news through `factcheck verify`, with the articles in the library.

python -m benchmarks.desk DATA [--set-aside]

A third of the articles' claims are set aside, and guide no choice. `--set-aside` measures those.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from training.desk_claims import decides, desk_claims
from training.files import Line, read

SIDES = ("supported", "refuted")
USEFUL = ("useful", "very_useful")


def verify(articles: Path, claims: list[Line]) -> list[Line]:
    """The first claim of each check, as JSON."""
    with tempfile.TemporaryDirectory() as home:
        settings = os.environ | {"FACTCHECK_HOME": home, "FACTCHECK_PROVIDERS": "library"}
        listed = Path(home, "claims.txt")
        listed.write_text("".join(f"{' '.join(c['claim'].split())}\n" for c in claims), "utf-8")
        for arguments in (["library", "add", articles], ["verify", "--json", "--file", listed]):
            command = [sys.executable, "-m", "factcheck", *arguments]
            done = subprocess.run(command, env=settings, stdout=subprocess.PIPE, check=True)
    nothing = {"verdict": {"label": "insufficient"}, "pages": []}
    return [(json.loads(line)["claims"] or [nothing])[0] for line in done.stdout.splitlines()]


def share(name: str, hits: list[bool]) -> None:
    print(f"{name}: {sum(hits)} of {len(hits)} ({sum(hits) / max(len(hits), 1):.0%})")


def report(claims: list[Line], results: list[Line], urls: dict[str, str]) -> None:
    for claim, result in zip(claims, results, strict=True):
        label = result["verdict"]["label"]
        claim["answer"] = label if label in SIDES else "insufficient"
        claim["right"], claim["pages"] = claim["answer"] == claim["label"], result["pages"]
    for field in ("lang", "kind"):
        for value in sorted({claim[field] for claim in claims}):
            share(f"right, {value}", [c["right"] for c in claims if c[field] == value])
    share("verdicts that are right", [c["right"] for c in claims if c["answer"] in SIDES])
    share("true claims confirmed", [c["right"] for c in claims if c["label"] == "supported"])
    report_labels([claim for claim in claims if claim["label"] in SIDES], urls)
    others = [page for c in claims for page in c["pages"] if page["label"] not in USEFUL]
    share(
        "pages of no use that take a side",
        [any(passage["stance"] != "neutral" for passage in page["passages"]) for page in others],
    )


def report_labels(claims: list[Line], urls: dict[str, str]) -> None:
    """How the article that settles each claim, and its deciding sentences, were shown."""
    for claim in claims:
        own = [page for page in claim["pages"] if page["url"] == urls[claim["group"]]]
        claim["first"] = bool(own) and own[0] is claim["pages"][0]
        claim["useful"] = any(page["label"] in USEFUL for page in own)
        passages = (p for page in own for p in page["passages"] if p["label"] == "useful")
        claim["deciding"] = [decides(claim, passage["text"]) for passage in passages]
    share("settling articles ranked first", [claim["first"] for claim in claims])
    share("settling articles labelled useful", [claim["useful"] for claim in claims])
    for language in sorted({claim["lang"] for claim in claims}):
        found = [claim["deciding"] for claim in claims if claim["lang"] == language]
        share(f"a deciding sentence is in a useful passage, {language}", list(map(any, found)))
    share("its useful passages that decide", [hit for c in claims for hit in c["deciding"]])


def main(data: Path, set_aside: bool) -> None:
    articles = data / "desk/articles.jsonl.gz"
    claims = desk_claims(data, set_aside)
    report(claims, verify(articles, claims), {a["id"]: a["url"] for a in read(articles)})


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--set-aside" in sys.argv)
