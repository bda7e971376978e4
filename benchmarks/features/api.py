"""Each job as a script does it through the HTTP API."""

import json

from benchmarks.features.clock import Clock
from tests.installation import wait_for

PUBLISHED_AT = "https://paper.example/figures"


class Script:
    def __init__(self, room):
        self.api, self.clock = room.api, Clock()

    def close(self):
        pass

    def check(self, text=None, file=None, shows=None):
        return self._finish("", text and {"input": text}, file=file)

    def confirm(self, check):
        claims = [claim["text"] for claim in self.api.read(check)["claims"]]
        self._finish(f"/{check}/claims", {"claims": claims})

    def choose(self, check, count):
        self._finish(f"/{check}/claims", {"statements": list(range(count))})

    def batch(self, claims, file):
        with self.clock:
            for check in [self.api.send("", {"input": claim}) for claim in claims]:
                self.api.until_done(check)

    def attach(self, check, file):
        claim = self.api.read(check)["claims"][0]
        self._finish(f"/{check}/claims/{claim['id']}/files", file=file)

    def exclude(self, check, page):
        self._finish(f"/{check}/pages/{page}", {"excluded": True})

    def flags(self, text, known):
        def assessed():
            now = json.loads(self.api.call(f"/flags/{queued['id']}"))
            return now["status"] != "queued" and now

        with self.clock:
            queued = json.loads(self.api.call("/flags", {"text": text, "known": known}))
            flags = wait_for(assessed, pause=0.1)["flags"]
        return sum(flag["state"] != "not_assessed" for flag in flags)

    def review(self, check):
        with self.clock:
            return len(self.api.send(f"/{check}/review")["ratings"])

    def sign_off(self, check):
        review = self.api.send(f"/{check}/review")
        ratings = {rated["claim_id"]: rated["proposed"] for rated in review["ratings"]}
        decision = {"revision": review["revision"], "ratings": ratings, "reason": "As proposed."}
        with self.clock:
            self.api.send(f"/{check}/sign-off", decision)

    def export(self, check, name):
        query = f"?url={PUBLISHED_AT}" if name == "claimreview" else ""
        with self.clock:
            return self.api.call(f"/checks/{check}/export/{name}{query}")

    def new_version(self, check, note):
        with self.clock:
            return self.api.send(f"/{check}/versions", {"note": note})["id"]

    def correct_text(self, check, text):
        self._finish(f"/{check}/pages/{self.api.read(check)['image']['page']}/text", {"text": text})

    def share(self, check, colleague):
        with self.clock:
            self.api.send(f"/{check}/shares", {"readers": [colleague]}, method="PUT")

    def on_it(self, claim):
        with self.clock:
            return len(json.loads(self.api.call("/on-it", {"input": claim})))

    def notices(self):
        with self.clock:
            return len(json.loads(self.api.call("/notices"))["items"])

    def erase(self, check, page, reason):
        with self.clock:
            self.api.send(f"/{check}/pages/{page}/copies")
            return len(self.api.send(f"/{check}/pages/{page}/erase", {"reason": reason})["pages"])

    def _finish(self, path, body=None, **options):
        with self.clock:
            return self.api.until_done(self.api.send(path, body, **options))["id"]
