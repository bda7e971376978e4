"""Find all that the desk holds of a page: other readings, the same words, and near copies."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db import models, transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from verification.checks.images.seen_before import entries_like, pages_like
from verification.checks.models import Check, StoredPage
from verification.checks.store.page_marks import RUN, hashes_in, sketch_of
from verification.checks.store.page_rows import load_articles, snapshots_of
from verification.engine.retrieval.results import LIBRARY
from verification.engine.retrieval.urls import page_key
from verification.engine.text.word_runs import Run, shared_part, word_runs
from verification.engine.text.words import words
from verification.flags.models import Assessment
from verification.library.fulltext import best_documents, query_stems
from verification.library.models import Entry

Holder = StoredPage | Entry | Assessment
HOLDERS: dict[str, type[Holder]] = {"page": StoredPage, "library": Entry, "pasted": Assessment}

_SAME = 0.9  # of the longer text's runs of words
_NEAR = 0.5  # of the shorter text's
_FEWEST_RUNS = 5  # a shorter text is a copy only of its equal
_WORTH_READING = 0.2  # of the shorter sketch; well below `_NEAR`, since a sketch is a sample
_MOST_READINGS = 20  # different texts that others are compared with
_LIBRARY_CANDIDATES = 50
_AT_A_TIME = 500


class Likeness(models.TextChoices):
    ADDRESS = "address", _("The same address")
    WORDS = "words", _("The same words or picture")
    NEAR = "near", _("A near copy")


@dataclass(frozen=True)
class Copy:
    holder: Holder
    likeness: Likeness = Likeness.NEAR

    @property
    def kind(self) -> str:
        return next(kind for kind, model in HOLDERS.items() if isinstance(self.holder, model))

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.holder.pk}"

    @property
    def is_near(self) -> bool:
        """It may be another piece that quotes this one, so it goes only if an admin says so."""
        return self.likeness == Likeness.NEAR


class _Texts:
    def __init__(self, texts: Iterable[str]) -> None:
        self.texts = list(dict.fromkeys(texts))[:_MOST_READINGS]
        self._runs = list(map(_runs, self.texts))

    def likeness(self, text: str) -> Likeness | None:
        other = _runs(text)
        if any(len(own & other) >= _SAME * max(len(own), len(other)) for own in self._runs):
            return Likeness.WORDS
        is_near = any(
            min(len(own), len(other)) >= _FEWEST_RUNS and shared_part(own, other) >= _NEAR
            for own in self._runs
        )
        return Likeness.NEAR if is_near else None


def find_copies(page: StoredPage) -> list[Copy]:
    """The page itself is among them. It reads much, so call it outside a transaction."""
    readings = readings_of([page])
    articles = load_articles(readings)
    texts = _Texts(articles[row.pk].text for row in [page, *readings] if row.pk in articles)
    found = [
        Copy(row, Likeness.ADDRESS if row.url == page.url != "" else Likeness.WORDS)
        for row in readings
    ]
    library = list(_in_library(texts, readings))
    found += [*library, *_pages_like(texts, readings, library), *_pasted(texts)]
    found += _pictures_like(page)
    # An erased page's address goes too, wherever the desk has it.
    certain = [c.holder for c in found if isinstance(c.holder, StoredPage) and not c.is_near]
    found += [Copy(row, Likeness.ADDRESS) for row in readings_of(certain)]
    found += [Copy(entry, Likeness.ADDRESS) for entry in entries_at(addresses_of(certain))]
    best: dict[str, Copy] = {}
    for copy in sorted(found, key=lambda copy: copy.is_near):
        best.setdefault(copy.key, copy)
    return list(best.values())


def going_together(copies: Iterable[Copy]) -> list[list[Copy]]:
    """All readings of an address or a text are erased with any one, so they are one choice."""
    groups: dict[str, list[Copy]] = {}
    for copy in copies:
        row = copy.holder
        shared = isinstance(row, StoredPage) and (page_key(row.url) or row.text_snapshot)
        groups.setdefault(shared or copy.key, []).append(copy)
    return list(groups.values())


def addresses_of(pages: Iterable[StoredPage]) -> set[str]:
    return {page_key(url) for page in pages for url in (page.url, page.served_from) if url}


def readings_of(pages: Sequence[StoredPage], newer_than: int = 0) -> list[StoredPage]:
    """These pages, and all that share an address or a snapshot with one of them."""
    rows, digests = StoredPage.objects.filter(pk__gt=newer_than), snapshots_of(pages)
    addresses = addresses_of(pages)
    ids = [page.pk for page in pages]
    ids += [*_at(rows, "url", addresses), *_at(rows, "served_from", addresses)]
    same = Q(pk__in=ids) | Q(text_snapshot__in=digests) | Q(raw_snapshot__in=digests)
    same |= Q(image_snapshot__in=digests)
    return list(StoredPage.objects.filter(same).select_related("in_check__author").order_by("pk"))


def entries_at(addresses: Collection[str]) -> QuerySet[Entry]:
    imported = Entry.objects.filter(check_id=None)
    return imported.filter(pk__in=_at(imported, "url", addresses))


def checks_of(addresses: Collection[str]) -> set[UUID]:
    """Those that were started on one of them, even if the page could not be read."""
    return {*_at(Check.objects.filter(kind=Check.Kind.URL), "input", addresses)}


def _at(rows: QuerySet[Any], column: str, addresses: Collection[str]) -> list[Any]:
    """The database narrows them down by host, and `page_key` decides."""
    hosts = {address.partition("/")[0].partition("?")[0] for address in addresses}
    on_host = Q(*((f"{column}__icontains", host) for host in hosts), _connector=Q.OR)
    listed = rows.filter(on_host).order_by().values_list("pk", column) if hosts else ()
    return [pk for pk, url in listed if page_key(url) in addresses]


def _pictures_like(page: StoredPage) -> list[Copy]:
    """Resized copies of an image. One that differs in a word looks the same, so they are near."""
    entries = entries_like(page)
    same = (
        Entry.objects.filter(scan__image_hash=page.image_hash, scan__detail=page.traits.detail)
        if page.traits
        else ()
    )
    return [
        *map(Copy, pages_like(page, StoredPage.objects.all())),
        *(Copy(entry, Likeness.WORDS if entry in same else Likeness.NEAR) for entry in entries),
    ]


def _pages_like(
    texts: _Texts, readings: Sequence[StoredPage], library: Sequence[Copy]
) -> Iterator[Copy]:
    if not texts.texts:
        return
    _sketch_older_pages()
    documents = [c.holder for c in library if isinstance(c.holder, Entry) and not c.is_near]
    titles = ({row.title for row in readings} | {entry.title for entry in documents}) - {""}
    alike = Q(pk__in=_sketched_like(texts.texts)) | Q(title__in=titles)
    alike |= Q(provider=LIBRARY, title__in=[document.title for document in documents])
    candidates = StoredPage.objects.filter(alike, erased=False).select_related("in_check__author")
    judged: dict[str, Likeness | None] = {}
    for row in candidates.order_by("pk").iterator():
        if row.text_snapshot not in judged and (article := load_articles([row]).get(row.pk)):
            is_excerpt = row.provider == LIBRARY and any(article.text in d.text for d in documents)
            judged[row.text_snapshot] = (
                Likeness.WORDS if is_excerpt else texts.likeness(article.text)
            )
        if likeness := judged.get(row.text_snapshot):
            yield Copy(row, likeness)


def _sketched_like(texts: Sequence[str]) -> list[int]:
    sketches = [set(hashes_in(sketch_of(text))) for text in texts]
    any_of = set().union(*sketches)
    stored = StoredPage.objects.exclude(sketch=None).order_by().values_list("pk", "sketch")
    return [
        pk
        for pk, sketch in stored.iterator()
        if not any_of.isdisjoint(hashes := hashes_in(bytes(sketch or b"")))
        and any(shared_part(own, set(hashes)) >= _WORTH_READING for own in sketches)
    ]


def _sketch_older_pages() -> None:
    """Pages that an earlier version stored have no sketch. Each gets one, once."""
    without = StoredPage.objects.filter(sketch=None, erased=False).exclude(text_snapshot="")
    done = 0
    while rows := list(without.filter(pk__gt=done).order_by("pk")[:_AT_A_TIME]):
        sketches = {pk: sketch_of(article.text) for pk, article in load_articles(rows).items()}
        with transaction.atomic():
            for pk, sketch in sketches.items():
                without.filter(pk=pk).update(sketch=sketch)
        done = rows[-1].pk


def _in_library(texts: _Texts, readings: Sequence[StoredPage]) -> Iterator[Copy]:
    if not texts.texts:
        return
    ids = best_documents(query_stems(texts.texts[0][:1000]), _LIBRARY_CANDIDATES)
    titles = {row.title for row in readings} - {""}
    likely = (
        Q(pk__in=ids) | Q(kind=Entry.Kind.SAMPLE) | Q(kind=Entry.Kind.DOCUMENT, title__in=titles)
    )
    # Of a long document, a check holds only an excerpt.
    was_read_here = any(row.provider == LIBRARY for row in readings)
    for entry in Entry.objects.filter(likely).iterator():
        is_source = was_read_here and entry.title in (*titles, "") and texts.texts[0] in entry.text
        if likeness := Likeness.WORDS if is_source else texts.likeness(entry.text):
            yield Copy(entry, likeness)


def _pasted(texts: _Texts) -> Iterator[Copy]:
    for pasted in Assessment.objects.iterator() if texts.texts else ():
        if likeness := texts.likeness(pasted.text):
            yield Copy(pasted, likeness)
        elif any(map(texts.likeness, pasted.known)):
            yield Copy(pasted, Likeness.NEAR)


def _runs(text: str) -> set[Run]:
    found = words(text)
    return set(word_runs(found, RUN)) or {tuple(found)}
