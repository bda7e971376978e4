"""A running desk of one person, and what a job needs to find there before it is timed."""

import secrets
from functools import cached_property

from benchmarks.features.api import Script
from benchmarks.features.command_line import CommandLine
from benchmarks.ways import Api

USER, COLLEAGUE = "ana", "bilal"
DRAFT_WORDS, CLAIMS, FACT_CHECKS = (1_000, 10_000), (5, 50), (200, 2_000)
SET_UP = """
from verification.accounts.models import Desk, User
User.objects.create_user({user!r}, {password!r}, "admin")
desk = Desk.current()
desk.desk_of_one = True
desk.save()
"""
FILL_TRAIL = """
import random, uuid
from verification.audit.snapshots import keep_many
from verification.audit.trail import Event, record_many
for _ in range({entries} // 10):
    check, pages = uuid.uuid4(), [random.randbytes(7_000).hex().encode() for _ in range(10)]
    facts = (dict(snapshots=[digest]) for digest in keep_many(pages))
    record_many(Event("check.step", None, check, one, dict(words="Some.")) for one in facts)
"""


class Newsroom:
    """A job that makes one of these things sets it, so that the later jobs need not make it too."""

    def __init__(self, desk, web_url, inputs, size):
        self.desk, self.web_url, self.inputs = desk, web_url, inputs
        self.size, self.user, self.password = size, USER, secrets.token_hex()
        desk.run("providers")  # any command of ours prepares the data folder
        desk.shell(SET_UP.format(user=USER, password=self.password))
        self.api = Api(desk, USER, "admin")
        self.api(inputs.lines("ticked")[150])  # loads the encoders
        self.script, self._trail_is_filled = Script(self), False

    @cached_property
    def draft(self):
        """The id of a pasted text whose statements have been found."""
        return self.script.check(self.inputs.text("draft", DRAFT_WORDS[self.size]))

    @cached_property
    def checked(self):
        self.script.choose(self.draft, CLAIMS[self.size])
        return self.draft

    @cached_property
    def written_up(self):
        """Each claim is rated, and has a paragraph that cites a page."""
        check, paragraphs = self.api.read(self.checked), []
        path = f"/{self.checked}"
        for claim in check["claims"]:
            pages = [page["id"] for page in claim["pages"] if not page["excluded"]][:1]
            cited = (self.api.send(f"{path}/pages/{page}/cite", {"quote": ""}) for page in pages)
            paragraphs.append(f"**{claim['text']}** {''.join(one['marker'] for one in cited)}")
        for flag in check["flags"]:
            if flag["state"] == "raised":
                self.api.send(f"{path}/flags/{flag['id']}", {"outcome": "confirmed"})
        write_up = {
            "revision": self.api.send(f"{path}/review")["revision"],
            "headline": "What the figures show",
            "summary": "\n\n".join(paragraphs),
            "summary_format": "markdown",
            "proposals": {claim["id"]: "Unproven" for claim in check["claims"]},
        }
        self.api.send(f"{path}/review", write_up, method="PATCH")
        return self.checked

    @cached_property
    def signed(self):
        self.script.sign_off(self.written_up)
        return self.written_up

    @cached_property
    def colleague(self):
        """An editor's client of the API."""
        return Api(self.desk, COLLEAGUE, "editor")

    @cached_property
    def candidate(self):
        """The id of a stance model that has learnt from the signed-off check."""
        assert self.signed
        return CommandLine(self).learn("stance")

    @cached_property
    def fact_checks(self):
        """How many the library holds."""
        self.desk.run("library", "add", self.inputs.fact_checks(count := FACT_CHECKS[self.size]))
        return count

    def fill_trail(self, entries):
        """Add that many entries, and as many snapshots of 14 kB."""
        if not self._trail_is_filled:
            self.desk.shell(FILL_TRAIL.format(entries=entries))
            self._trail_is_filled = True
