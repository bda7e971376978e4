"""Authors, and the writing that an editor has confirmed as theirs."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.db import transaction
from django.db.models import QuerySet

from verification.accounts.models import User
from verification.audit.trail import record
from verification.engine.flags.authorship.prose import MOST_KNOWN
from verification.engine.text.word_runs import shared_part, word_runs
from verification.engine.text.words import words
from verification.library.bylines import byline_key
from verification.library.entries import new_document, store
from verification.library.models import Author, Byline, Entry

_COPY = 0.5  # the share of five-word runs that makes one text a copy of another


def known_writing(byline: str, language: str = "", unlike: str = "") -> list[str]:
    """The newest confirmed samples behind a byline, less any copy of the text `unlike`."""
    samples = Entry.objects.filter(author__bylines__key=byline_key(byline)).order_by("-pk")
    if language:
        samples = samples.filter(language=language)
    texts = list(samples.values_list("text", flat=True)[: 2 * MOST_KNOWN])
    if texts and (own := set(word_runs(words(unlike)))):
        texts = [text for text in texts if shared_part({*word_runs(words(text))}, own) <= _COPY]
    return texts[:MOST_KNOWN]


def confirmed_samples(language: str) -> dict[int, list[str]]:
    """Every author's samples in one language, by the author's id."""
    samples = Entry.objects.filter(kind=Entry.Kind.SAMPLE, language=language).order_by("pk")
    found = defaultdict(list)
    for author, text in samples.values_list("author", "text"):
        found[author].append(text)
    return dict(found)


def unconfirmed(author: Author) -> QuerySet[Entry]:
    """Documents that carry one of the author's bylines."""
    keys = list(author.bylines.values_list("key", flat=True))
    return Entry.objects.filter(kind=Entry.Kind.DOCUMENT, byline_key__in=keys)


@transaction.atomic
def save_author(author: Author, other_bylines: Sequence[str], editor: User) -> None:
    author.save()
    written = {byline_key(name): name for name in [*other_bylines, author.name]}
    author.bylines.all().delete()
    Byline.objects.bulk_create(
        Byline(author=author, written=name, key=key) for key, name in written.items()
    )
    _record("author.saved", author, editor, bylines=list(written.values()))


@transaction.atomic
def remove_author(author: Author, editor: User) -> None:
    _release(author.samples.all())
    _record("author.removed", author, editor)
    author.delete()


@transaction.atomic
def confirm(author: Author, pks: Iterable[int], editor: User) -> int:
    """Make documents samples. From then on they are no longer evidence."""
    documents = Entry.objects.filter(kind=Entry.Kind.DOCUMENT, pk__in=pks)
    if chosen := list(documents.values_list("pk", flat=True)):
        documents.update(kind=Entry.Kind.SAMPLE, author=author)
        _record("author.samples_confirmed", author, editor, chosen)
    return len(chosen)


@transaction.atomic
def add_sample(author: Author, text: str, editor: User) -> bool:
    """Confirm a pasted text. False if it is already a sample."""
    entry = new_document(text, byline=author.name)
    store([entry])
    pks = Entry.objects.filter(key=entry.key).values_list("pk", flat=True)
    return confirm(author, pks, editor) > 0


@transaction.atomic
def withdraw(author: Author, pk: int, editor: User) -> None:
    if _release(author.samples.filter(pk=pk)):
        _record("author.sample_withdrawn", author, editor, [pk])


def _release(samples: QuerySet[Entry]) -> int:
    """An imported sample becomes a document again. A pasted one was never meant as evidence."""
    deleted, _ = samples.filter(job=None).delete()
    return deleted + samples.update(kind=Entry.Kind.DOCUMENT, author=None)


def _record(
    action: str, author: Author, editor: User, entries: Sequence[int] = (), **payload: object
) -> None:
    facts = {"author": author.pk} | ({"entries": list(entries)} if entries else {})
    record(action, actor=editor, facts=facts, payload={"name": author.name, **payload})
