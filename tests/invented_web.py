"""A small web on loopback, with a SearXNG over it. Every page that a test adds is invented."""

import json
import re
import threading
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

ARTICLE = """<!doctype html><html lang="{language}"><head><meta charset="utf-8">
<title>{title}</title><meta name="author" content="{author}">
<meta property="article:published_time" content="{published}"></head>
<body><article><h1>{title}</h1>{paragraphs}</article></body></html>"""


class InventedWeb:
    """Each site has its own loopback address, so each counts as an origin."""

    def __init__(self):
        self.queries = []  # what the search was asked
        self.before_reply = lambda path: None  # a test may hold replies back here
        self._bodies = {}
        self._indexed = []
        self._sites = {}
        self.searxng_url = self._site(1)

    def add(
        self, title, *paragraphs, site=None, language="en", author="", published="2024-05-02",
        indexed=True,
    ):  # fmt: skip
        """Publish an article and give its URL. A search finds it by any two of its longer words."""
        number = len(self._bodies) + 2
        url = f"{self._site(site or number)}/news/story-{number}"
        self._bodies[url] = ARTICLE.format(
            language=language,
            title=escape(title),
            author=escape(author),
            published=published,
            paragraphs="".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs),
        )
        if indexed:
            result = {"url": url, "title": title, "content": paragraphs[0], "engines": ["invented"]}
            self._indexed.append((_longer_words(" ".join([title, *paragraphs])), result))
        return url

    def add_file(self, name, body):
        """Publish bytes under a wrong type, as many servers do."""
        url = f"{self._site(len(self._bodies) + 2)}/files/{name}"
        self._bodies[url] = body
        return url

    def close(self):
        for server in self._sites.values():
            server.shutdown()
            server.server_close()

    def _search(self, query):
        self.queries.append(query)
        asked = _longer_words(query)
        results = [result for words, result in self._indexed if len(asked & words) >= 2]
        return json.dumps({"results": results, "unresponsive_engines": []})

    def _site(self, number):
        if number not in self._sites:
            server = ThreadingHTTPServer((f"127.0.0.{number}", 0), _Handler)
            server.web = self
            server.handle_error = lambda *_: None  # tests kill their clients
            threading.Thread(target=server.serve_forever, args=[0.1], daemon=True).start()
            self._sites[number] = server
        return "http://{}:{}".format(*self._sites[number].server_address)


def _longer_words(text):
    return set(re.findall(r"\w{5,}", text.lower()))


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._answer(urlsplit(self.path).query)

    def do_POST(self):
        self._answer(self.rfile.read(int(self.headers["Content-Length"])).decode())

    def _answer(self, form):
        web, path = self.server.web, urlsplit(self.path).path
        web.before_reply(path)
        if path == "/search":
            kind, body = "application/json", web._search(parse_qs(form).get("q", [""])[0])
        else:
            url = "http://{}:{}".format(*self.server.server_address) + path
            kind, body = "text/html; charset=utf-8", web._bodies.get(url)
        if body is None:
            self.send_error(404)
            return
        body = body if isinstance(body, bytes) else body.encode()
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass
