"""Invented pages."""

from datetime import date

from verification.engine.retrieval.extraction import Unreadable, extract
from verification.engine.retrieval.results import PageStatus

TODAY = date(2026, 3, 1)
HEADLINE = "Marlow bridge reopens after two years of repairs"
STORY = [
    "The bridge over the Marlow river reopened on Monday after two years of repairs, the council "
    "said in a statement that was sent to residents.",
    "Engineers replaced forty cables and the whole of the deck, at a cost of ten million pounds, "
    "which was a little less than had been set aside for the work.",
    "Traders on the east bank said that they had lost a third of their custom while the crossing "
    "was closed, and that two shops had shut for good.",
    "A rumour that the bridge had failed its last inspection is false, according to the report.",
]
MENU = '<div class="top"><a href="/">Home</a> <a href="/news">News</a> <a href="/x">Sport</a></div>'


def paragraphs(lines):
    return "".join(f"<p>{line}</p>" for line in lines)


def page(body, title=HEADLINE, head=""):
    return (
        f"<!doctype html><html><head><title>{title} | The Invented Post</title>{head}</head>"
        f"<body>{MENU}{body}<footer>Copyright The Invented Post</footer></body></html>"
    )


def article(inside="", after="", head="", lines=STORY, top=""):
    story = f"<article><h1>{HEADLINE}</h1>{top}{paragraphs(lines)}{inside}</article>"
    return page(story + after, head=head)


def read(html, url="https://invented-post.example/news/bridge"):
    return extract(html.encode(), "text/html; charset=utf-8", url, TODAY)


def status_of(html, **options):
    try:
        read(html, **options)
    except Unreadable as error:
        return error.status
    return PageStatus.READ
