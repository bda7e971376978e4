"""Measure how much the data folder grows with each check, on the replayed web.

    python -m benchmarks.disk DATA --searxng http://127.0.0.1:8888 [--every 1]

Afterwards it verifies the trail and replays the last check.
"""

import argparse
import json
import tempfile
from pathlib import Path

import numpy as np

from tests.installation import Installation
from training.files import read


def sizes(home):
    """In bytes: the stored files, all the rest, and the blocks that both take on this disk."""
    paths = {path: path.stat() for path in home.rglob("*")}
    plain = {path: found.st_size for path, found in paths.items() if path.is_file()}
    files = sum(size for path, size in plain.items() if path.is_relative_to(home / "files"))
    blocks = sum(found.st_blocks * 512 for found in paths.values())
    return np.array([files, sum(plain.values()) - files, blocks])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--searxng", required=True)
    parser.add_argument("--every", type=int, default=1, help="take every nth claim")
    options = parser.parse_args()
    claims = [line["claim"] for line in read(options.data / "pages/ct19.jsonl.gz")]
    claims = claims[:: options.every]
    web = {"PROVIDERS": "searxng", "SEARXNG_URL": options.searxng, "ALLOW_NETWORKS": "127.0.0.0/8"}
    with tempfile.TemporaryDirectory() as folder, Installation(folder, **web) as desk:
        desk.run("verify", "--json", claims.pop())  # what any desk stores once is not counted
        before = sizes(desk.home)
        lines = desk.run("verify", "--json", "--file", "-", stdin="\n".join(claims)).stdout
        files, database, blocks = (sizes(desk.home) - before) / len(claims) / 1e6
        checks = [json.loads(line) for line in lines.splitlines()]
        pages = [page for check in checks for page in check["claims"][0]["pages"]]
        print(f"{len(checks)} checks read {sum(p['status'] == 'read' for p in pages)} pages")
        print(f"A check: {files + database:.2f} MB, of which {database:.2f} MB is in the database")
        print(f"In whole blocks of this disk: {blocks:.2f} MB")
        print(desk.run("audit", "verify").stdout, end="")
        print(desk.run("audit", "replay", checks[-1]["id"]).stdout, end="")


if __name__ == "__main__":
    main()
