import json
import os
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

import pytest

from verification.engine.retrieval.reader import Reader


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        parts = urlsplit(self.path)
        self.fields = dict(parse_qsl(parts.query))
        self.server.requests.append(self)
        with suppress(OSError):  # the client may hang up
            self.server.routes.get(unquote(parts.path), lambda _: self.reply(status=404))(self)

    def reply(self, body=b"", status=200, **headers):
        if isinstance(body, dict):
            body = json.dumps(body)
        self.send_response(status)
        for name, value in {"Content_Type": "text/html; charset=utf-8", **headers}.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body.encode() if isinstance(body, str) else body)

    def log_message(self, *args):
        pass


class Site(ThreadingHTTPServer):
    """A server on loopback whose answers each test sets."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.routes, self.requests = {}, []
        self.url = f"http://127.0.0.1:{self.server_port}"

    def route(self, path, answer):
        self.routes[path] = answer
        return self.url + path

    def serve(self, path, *args, **headers):
        return self.route(path, lambda request: request.reply(*args, **headers))

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.005], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()


@pytest.fixture(autouse=True)
def no_proxy_of_this_machine(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture
def site():
    with Site() as server:
        yield server


@pytest.fixture(scope="package")
def reader():
    reader = Reader(["127.0.0.1/32"], "desk@invented.example")
    yield reader
    reader.close()
