import json
from datetime import date

import pytest

from tests.retrieval.invented import STORY, article, read

THIRD_OF_MAY = date(2024, 5, 3)


def json_ld(**fields):
    data = json.dumps({"@type": "NewsArticle", **fields})
    return f'<script type="application/ld+json">{data}</script>'


@pytest.mark.parametrize(
    "parts",
    [
        {"head": json_ld(datePublished="2024-05-03T23:00:00-05:00", dateModified="2025-01-01")},
        {"head": '<meta property="article:published_time" content="2024-05-03T10:00:00Z">'},
        {"head": '<meta name="pubdate" content="Fri, 03 May 2024 10:00:00 GMT">'},
        {"top": '<time datetime="2024-05-03">Friday</time>'},
        {"top": '<div><span class="date">May 3, 2024</span></div>'},
        {"top": "<p>الجمعة ٣ مايو ٢٠٢٤</p>"},
        {"top": "<p>3 مئی 2024</p>"},
        {"top": "<p>3 de mayo de 2024</p>"},
        {"top": "<p>3 Μαΐου 2024</p>"},
        {"top": "<p>3 May 2024</p>", "head": json_ld(datePublished="2031-01-01")},
    ],
)
def test_the_date_is_read_as_declared_or_shown(parts):
    assert read(article(**parts)).published == THIRD_OF_MAY


@pytest.mark.parametrize(
    "parts",
    [
        {"head": json_ld(datePublished="2031-01-01")},
        {"head": json_ld(datePublished="1970-01-01T00:00:00Z")},
        {"head": '<script>var config = {"datePublished": "2019-02-03"};</script>'},
        {"top": "<p>03/05/2024</p>"},  # March or May
        {
            "lines": [
                "The first bridge on this spot was opened on 3 May 1998, by the mayor.",
                *STORY,
            ]
        },
        {"after": '<aside><time datetime="2025-02-02">2 February</time></aside>'},
    ],
)
def test_a_doubtful_date_is_no_date(parts):
    assert read(article(**parts)).published is None


@pytest.mark.parametrize(
    ("parts", "author"),
    [
        ({"head": json_ld(author=[{"name": "Ada Vale"}, "Bo Reed"])}, "Ada Vale, Bo Reed"),
        ({"head": '<meta name="author" content="Ada Vale">'}, "Ada Vale"),
        ({"top": "<p>By Ada Vale | 3 May 2024</p>"}, "Ada Vale"),
        ({"top": '<div><a rel="author" href="/ada">Ada Vale</a></div>'}, "Ada Vale"),
        ({"top": "<p>بقلم: سلمى الوادي</p>"}, "سلمى الوادي"),
        ({"head": json_ld(author={"@type": "Organization", "name": "Reuters"})}, "Reuters"),
        ({"head": json_ld(author="Daily Marlow", publisher={"name": "Daily Marlow"})}, ""),
        ({"head": '<meta name="author" content="The Invented Post">'}, ""),
        ({"head": '<meta name="author" content="Invented Post Staff">'}, ""),
        ({"head": '<meta name="author" content="invented-post.example">'}, ""),
        ({"head": '<meta property="article:author" content="https://a.example/ada">'}, ""),
        ({"head": json_ld(author="The Invented Post"), "top": "<p>By Ada Vale</p>"}, "Ada Vale"),
    ],
)
def test_the_author_is_never_the_publisher(parts, author):
    assert read(article(**parts)).author == author


@pytest.mark.parametrize(
    "data",
    [
        '{"@type": "NewsArticle", "author": ',
        "[" * 5000,
        "null",
        '{"@type": ["NewsArticle", 4], "author": [[null]], "datePublished": {}, "@graph": 7}',
        '{"@type": "NewsArticle", "@id": [], "headline": 3, "author": {"@id": {}, "name": []}}',
    ],
    ids=lambda data: data[:30],
)
def test_broken_json_ld_costs_nothing_else(data):
    head = f'<script type="application/ld+json">{data}</script><meta name="author" content="Ada">'
    found = read(article(head=head))
    assert (found.text, found.author) == ("\n".join(STORY), "Ada")


def test_labels_are_what_the_page_calls_itself():
    top = '<span class="badge">Sponsored content</span><div class="ad">Advertisement</div>'
    labels = read(article(top=top, head=json_ld(articleSection="Partners"))).labels
    assert labels == ("NewsArticle", "Partners", "Sponsored content")
