"""Between the engine's pages and ours: a row for the facts, snapshots for the text."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import replace

from verification.audit import snapshots
from verification.audit.erased_marks import are_barred, erasure_marks
from verification.audit.erased_pictures import is_barred_picture
from verification.checks.models import StoredPage
from verification.checks.models.page import SNAPSHOTS
from verification.checks.store.packed_json import adapter, pack
from verification.checks.store.page_marks import sketch_of
from verification.checks.store.spare_snapshots import mark_spare
from verification.engine.images.picture import Traits
from verification.engine.retrieval.results import Article, Download, Page, PageStatus


def fill_rows(pairs: Sequence[tuple[StoredPage, Page]], text_only: Container[int] = ()) -> None:
    """Keep each page's snapshots and describe it in its row. Saving the rows is left to do.

    The pages whose ranks are in `text_only` get no raw copy.
    """
    for row, page in pairs:
        row.url = page.url or row.url
        row.title = row.title or page.title or (page.article.title if page.article else "")
        row.snippet, row.provider, row.status = page.snippet, page.provider, page.status.value

    pairs = _without_erased(pairs)
    read = [(row, page.article) for row, page in pairs if page.article]
    digests = snapshots.keep_many(adapter(Article).dump_json(article) for _, article in read)
    for (row, article), digest in zip(read, digests, strict=True):
        row.author, row.published, row.text_snapshot = article.author, article.published, digest
        row.sketch, row.from_pixels = sketch_of(article.text), article.from_pixels

    served = [(row, page.download) for row, page in pairs if page.download]
    for row, download in served:
        row.served_from = "" if download.url == row.url else download.url
        row.content_type, row.fetched_at = download.content_type, download.fetched_at
    _keep_raw([(row, download) for row, download in served if row.search_rank not in text_only])
    for row, picture in ((row, page.picture) for row, page in pairs if page.picture):
        row.image_snapshot, row.image_hash = snapshots.keep(picture.copy), picture.hash
        row.packed_traits = pack(Traits, picture.traits)
    for row, page in pairs:
        if page.page_images:
            row.image_snapshot = snapshots.keep(page.page_images)
    # A run can be stopped before it saves its rows, and must not leave text that nothing names.
    mark_spare(snapshots_of(row for row, _ in pairs if row.added != StoredPage.Added.NOTE))


def add_raw_copies(rows: Iterable[StoredPage], pages: Sequence[Page]) -> list[StoredPage]:
    """For rows that were filled without. Gives those that now have one, still to be saved."""
    downloads = {page.search_rank: page.download for page in pages}
    served = [(row, download) for row in rows if (download := downloads.get(row.search_rank))]
    _keep_raw(served)
    mark_spare(row.raw_snapshot for row, _ in served)
    return [row for row, _ in served]


def _keep_raw(served: Sequence[tuple[StoredPage, Download]]) -> None:
    digests = snapshots.keep_many(download.body for _, download in served)
    for (row, _download), digest in zip(served, digests, strict=True):
        row.raw_snapshot = digest


def _without_erased(pairs: Sequence[tuple[StoredPage, Page]]) -> list[tuple[StoredPage, Page]]:
    """The web may still serve a page that the desk has had to erase. Its row stays blank."""
    barred = are_barred([_known_by(row, page) for row, page in pairs])
    for (row, page), is_barred in zip(pairs, barred, strict=True):
        if is_barred or (page.picture and is_barred_picture(page.picture.traits.detail)):
            mark_spare(snapshots_of([row]))  # an added file had to be stored to be read
            row.raw_snapshot = ""
            row.blank_out()
    return [(row, page) for row, page in pairs if not row.erased]


def any_erased(pages: Sequence[Page]) -> bool:
    return any(are_barred([_known_by(StoredPage(url=page.url or ""), page) for page in pages]))


def _known_by(row: StoredPage, page: Page) -> set[str]:
    urls = [row.url, page.download.url if page.download else None]
    shown = page.picture.copy if page.picture else page.page_images
    copy = {snapshots.digest_of(shown)} if shown else set()
    if not (article := page.article):
        return copy | erasure_marks(urls, ())
    digest = snapshots.digest_of(adapter(Article).dump_json(article))
    return {digest, *copy, *erasure_marks(urls, [article.text])}


def snapshots_of(rows: Iterable[StoredPage]) -> list[str]:
    return [digest for row in rows for column in SNAPSHOTS if (digest := getattr(row, column))]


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
