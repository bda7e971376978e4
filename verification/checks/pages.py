"""Between the engine's pages and ours: a row for the facts, snapshots for the text."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from verification.audit import snapshots
from verification.audit.models import ErasedSnapshot
from verification.checks.models import StoredPage
from verification.checks.packing import adapter
from verification.engine.retrieval.results import Article, Page, PageStatus


def fill_rows(pairs: Sequence[tuple[StoredPage, Page]]) -> None:
    """Keep each page's snapshots and describe it in its row. Saving the rows is left to do."""
    bodies: list[tuple[StoredPage, str, bytes]] = []
    for row, page in pairs:
        row.url = page.url or row.url
        row.title = row.title or page.title or (page.article.title if page.article else "")
        row.snippet = page.snippet
        row.provider = page.provider
        row.status = page.status.value
        if page.article is None:
            continue
        row.author, row.published = page.article.author, page.article.published
        bodies.append((row, "text_snapshot", adapter(Article).dump_json(page.article)))
        if download := page.download:
            row.served_from = "" if download.url == row.url else download.url
            row.content_type, row.fetched_at = download.content_type[:200], download.fetched_at
            bodies.append((row, "raw_snapshot", download.body))
    digests = snapshots.keep_many([body for _, _, body in bodies])
    for (row, column, _), digest in zip(bodies, digests, strict=True):
        setattr(row, column, digest)
    # The web may still serve a page that the desk has had to erase.
    erased = ErasedSnapshot.objects.in_bulk(digests)
    for row, _page in pairs:
        if row.text_snapshot in erased:
            row.blank_out()


def snapshots_of(rows: Iterable[StoredPage]) -> list[str]:
    return [digest for row in rows for digest in (row.text_snapshot, row.raw_snapshot) if digest]


def load_articles(rows: Iterable[StoredPage], *, corrected: bool = True) -> dict[int, Article]:
    """The text of each read page by row id, with its date and byline as corrected, or as read."""
    read = [row for row in rows if row.is_read]
    bodies = snapshots.load_many({row.text_snapshot for row in read})
    articles = {}
    for row in read:
        if body := bodies.get(row.text_snapshot):
            article: Article = adapter(Article).validate_json(body)
            if corrected:
                article = replace(article, author=row.author, published=row.published)
            articles[row.pk] = article
    return articles


def engine_pages(rows: Sequence[StoredPage], *, corrected: bool = True) -> tuple[Page, ...]:
    """The pages as the engine weighs them. One whose text is gone counts as unread."""
    articles = load_articles(rows, corrected=corrected)
    return tuple(
        Page(
            row.search_rank,
            row.url or None,
            row.title,
            row.snippet,
            row.provider,
            PageStatus.NO_TEXT
            if row.status == PageStatus.READ and row.pk not in articles
            else PageStatus(row.status),
            articles.get(row.pk),
        )
        for row in rows
    )
