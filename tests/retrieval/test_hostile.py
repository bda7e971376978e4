"""Every hostile page in one claim, with the real limits, under a cap on memory."""

import gzip
import subprocess
import sys

import pytest

from tests.retrieval.invented import article, page
from tests.retrieval.test_fetching import endless
from verification.engine.retrieval.outbound import MEGABYTE

PROGRAM = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (2**29, 2**29))
from verification.engine.retrieval.reader import Reader
from verification.engine.retrieval.results import Hit, Query, Search
search = Search("searxng", Query("a claim", "en"), "ok", tuple(map(Hit, sys.argv[1:])))
print(*(page.status for page in Reader(["127.0.0.1"]).read_searches([search], "a claim")))
"""


@pytest.mark.slow
def test_a_claim_that_meets_them_all_still_reads_the_good_page(site):
    bomb = gzip.compress(b" " * 10 * MEGABYTE) * 200
    expected = {
        site.route("/endless", endless(b"\r\n", b"<p>more</p>" * 9000)): "too_large",
        site.route("/drip", endless(b"\r\n", b"a", pause=0.5)): "timed_out",
        site.serve("/bomb", bomb, Content_Encoding="gzip"): "too_large",
        site.serve("/loop", status=302, Location="/loop"): "redirect_loop",
        site.serve("/zip", b"PK\x03\x04" + bomb): "not_a_document",
        site.serve("/nested", page("<div>" * 1_000_000)): "timed_out",
        site.serve("/nul", b"\0" * MEGABYTE): "no_text",
        site.serve("/good", article()): "read",
    }
    command = [sys.executable, "-c", PROGRAM, *expected]
    printed = subprocess.run(command, capture_output=True, text=True, timeout=45, check=True).stdout
    assert printed.split() == list(expected.values())
