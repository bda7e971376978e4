"""Real processes are killed here, on each stack."""

import json
import threading
from collections import Counter
from contextlib import closing

import pytest

from tests.installation import Installation, wait_for
from tests.invented_web import InventedWeb

CLAIM = "The Orrin Valley reservoir opened in 2019."


@pytest.fixture
def web():
    with closing(InventedWeb()) as web:
        web.add(
            "Orrin Valley reservoir opens",
            "The Orrin Valley reservoir opened in 2019, the water board said in its yearly report.",
            "Engineers needed six years to finish the dam, which now supplies eleven villages and "
            "the farms along the lower river through the driest months of the summer.",
        )
        web.add(
            "Five years of the Orrin Valley reservoir",
            "Since it opened in 2019, the Orrin Valley reservoir has never fallen below half full.",
            "Anglers and walkers have made its northern shore a weekend destination, and the "
            "council plans a second car park there before the end of next year.",
        )
        yield web


@pytest.fixture(params=["sqlite", pytest.param("services", marks=pytest.mark.services)])
def desk(request, tmp_path, web):
    with Installation(tmp_path, web, on_services=request.param == "services") as desk:
        yield desk


@pytest.fixture
def script(desk):
    return Script(desk)


@pytest.fixture
def held_page(web):
    """Pages wait for `held_page.release`; `held_page.asked` says that one is waiting."""

    def hold(path):
        if path != "/search":
            hold.asked.set()
            hold.release.wait(120)

    hold.asked, hold.release = threading.Event(), threading.Event()
    web.before_reply = hold
    yield hold
    hold.release.set()


class Script:
    """A client of the API."""

    def __init__(self, desk, role="journalist"):
        self.desk, self.token = desk, desk.token(role=role)

    def submit(self):
        status, text = self.desk.request("/api/checks", self.token, {"input": CLAIM})
        assert status == 202, text
        return json.loads(text)["id"]

    def read(self, check_id):
        return json.loads(self.desk.request(f"/api/checks/{check_id}", self.token)[1])

    def finish(self, check_id):
        wait_for(lambda: self.read(check_id)["status"] in ("done", "failed"), seconds=240)
        result = self.read(check_id)
        assert result["status"] == "done", result["error"]
        return result

    def assert_as_if_undisturbed(self, *check_ids):
        """The checks end with the result and the entries of one that nothing happened to."""
        results = [self.finish(check_id) for check_id in check_ids]
        calm = self.finish(self.submit())
        assert "read" in {page["status"] for page in calm["claims"][0]["pages"]}
        recorded = self.desk.entries()

        def outline(result):
            [claim] = result["claims"]
            pages = [(page["url"], page["status"], page["label"]) for page in claim["pages"]]
            actions = Counter(action for check, action in recorded if check == result["id"])
            del actions["check.resumed"]
            return claim["verdict"]["label"], pages, actions

        for result in results:
            assert outline(result) == outline(calm)
        self.desk.run("audit", "verify")
