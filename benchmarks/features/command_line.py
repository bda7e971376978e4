"""Each job as an operator does it with `factcheck`. A time includes the program's start."""

import json

from benchmarks.features.clock import Clock
from tests.installation import Installation


class CommandLine:
    def __init__(self, room):
        self.room, self.desk, self.clock = room, room.desk, Clock()

    def close(self):
        pass

    def check(self, text=None, file=None, shows=None):
        return json.loads(self._verify(*(["--upload", file] if file else ["--", text])))["id"]

    def confirm(self, check):
        self._verify("--confirm", check)

    def batch(self, claims, file):
        self._verify("--file", file)

    def correct_text(self, check, text):
        self._verify("--correct", check, stdin=text)

    def flags(self, text, known):
        """There is one command for each flag."""
        file = self.room.inputs.records(
            "flags", [{"text": text, "questioned": text, "known": known}]
        )
        with self.clock:
            tasks = ("promotion", "fabrication", "authorship")
            flags = [json.loads(self.desk.run("predict", task, file).stdout) for task in tasks]
        return sum(flag["state"] != "not_assessed" for flag in flags)

    def add_to_library(self, file):
        return self._added("add", file)

    def list_sites(self, file):
        return self._added("list", "popularity", file)

    def match(self, claim, file):
        return len(json.loads(self._run("predict", "matching", file))["matches"])

    def replay(self, check):
        return self._run("audit", "replay", check)

    def verify_trail(self):
        return self._run("audit", "verify")

    def back_up(self, file):
        self._run("backup", file)

    def restore(self, file):
        with Installation(self.desk.folder / "restored") as new, self.clock:
            return new.run("restore", file).stdout

    def learn(self, task):
        file = self.desk.folder / "corrections.jsonl"
        with self.clock:
            file.write_text(self.desk.run("models", "corrections", task).stdout, "utf-8")
            return self.desk.run("train", task, file).stdout.strip()

    def compare(self, model, file):
        return self._run("models", "compare", model, file)

    def evaluate(self, task, file):
        return self._run("evaluate", task, file, "--model", "active")

    def promote(self, model, reason):
        self._run("models", "promote", model, "--reason", reason)

    def dashboard(self):
        return self._run("dashboard")

    def _added(self, *arguments):
        return int(self._run("library", *arguments).split()[0].replace(",", ""))

    def _verify(self, *arguments, stdin=""):
        return self._run("verify", "--json", "--user", self.room.user, *arguments, stdin=stdin)

    def _run(self, *arguments, stdin=""):
        with self.clock:
            return self.desk.run(*arguments, stdin=stdin).stdout
