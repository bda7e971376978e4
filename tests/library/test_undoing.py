from datetime import UTC, date, datetime
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection, transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from verification.library import authors, imports
from verification.library.entries import new_document
from verification.library.fulltext import with_all_words
from verification.library.importing.changes import CORRECTABLE, merge, undo
from verification.library.models import Author, Entry, Fingerprint, Import, Repeat

TEXT = "The harbour of Velmora opened in 1921."
DETAILS = st.fixed_dictionaries(
    {
        "byline": st.sampled_from(["", "Ana Pell", "Bo Tarn"]),
        "published": st.sampled_from([None, date(2024, 5, 2), date(2024, 2, 5)]),
    }
)
FILES = st.lists(
    st.dictionaries(st.sampled_from(["One.", "Two."]), DETAILS), min_size=1, max_size=4
)


def imported(file):
    job = imports.start_here("a.csv", "entries").job
    merge([new_document(text, "en", **details) for text, details in file.items()], job)
    return job


def library():
    return list(Entry.objects.order_by("text").values("text", "byline_key", "terms", *CORRECTABLE))


@given(files=FILES, data=st.data())
@settings(max_examples=60)
def test_undoing_in_any_order_leaves_what_the_other_imports_would_have_made(editor, files, data):
    left = dict(enumerate(files))
    order, expected = data.draw(st.permutations(list(left))), []
    for number in order:
        del left[number]
        with transaction.atomic():
            for file in left.values():
                imported(file)
            expected.append(library())
            transaction.set_rollback(True)
    jobs = [imported(file) for file in files]
    for number, wanted in zip(order, expected, strict=True):
        undo(jobs[number], editor)
        assert library() == wanted
    assert not Repeat.objects.exists()


def test_a_corrected_date_byline_and_link_are_taken(add):
    add("a.csv", f"text,date,byline,link\n{TEXT},2024-02-05,Ana Pel,example.org/a")
    job = add("b.csv", f"text,date,byline,link\n{TEXT},2024-05-02,Ana Pell,example.org/b")
    entry = with_all_words(Entry.objects.all(), "Pell").get()
    assert (job.updated, entry.published) == (1, date(2024, 5, 2))
    assert entry.url == "https://example.org/b"


def test_an_overwritten_rating_comes_back_and_the_import_reads_as_undone(add, editor, client_of):
    add("a.csv", "claim,rating,link,title\nIt was sold.,False,example.org/a,No sale")
    first = Fingerprint.objects.get().pk
    job = add("b.csv", "claim,rating,link,title\nIt was sold.,True,example.org/a,A sale")
    assert Fingerprint.objects.get().pk > first
    page = client_of(editor).post(f"{job.get_absolute_url()}undo/", follow=True).text
    assert Fingerprint.objects.get().entry.rating == "False"
    assert "earlier details again: 1." in page
    assert "was undone on" in page
    assert "Undo this import" not in page


def test_a_confirmed_sample_stays_and_the_editor_is_told(add, editor, client_of):
    job = add("a.txt", TEXT)
    author = Author.objects.create(name="Ana Pell")
    authors.confirm(author, [Entry.objects.get().pk], editor)
    page = client_of(editor).post(f"{job.get_absolute_url()}undo/", follow=True).text
    assert "confirmed author samples: 1." in page
    assert author.samples.get().text == TEXT


def links():
    return sorted(Entry.objects.values_list("url", flat=True))


@pytest.mark.parametrize(
    ("columns", "first", "second", "entries"),
    [
        ("rating,link", "False,a-news.org/chekc", "False,a-news.org/check", 1),
        ("rating,link", "False,", "False,a-news.org/check", 1),
        ("rating,date", "False,2024-02-05", "False,2024-05-02", 1),
        ("id,rating,link", "7,False,a-nwes.org/1", "7,True,a-news.org/1", 1),
        ("rating,link", "False,a-news.org/1", "False,b-news.org/1", 2),
        ("rating,link", "False,a-news.org/1", "True,a-news.org/2", 2),
        ("date,link", "2020-01-31,a-news.org/1", "2024-01-31,a-news.org/2", 2),
        ("id,publisher,link", "1,Courier,a-news.org/1", "1,Herald,b-news.org/1", 2),
    ],
)
def test_a_corrected_fact_check_is_told_from_a_second_one(
    add, editor, columns, first, second, entries
):
    add("a.csv", f"claim,{columns}\nIt was sold.,{first}")
    before = list(Entry.objects.values("key", *CORRECTABLE))
    job = add("b.csv", f"claim,{columns}\nIt was sold.,{second}")
    assert (Entry.objects.count(), job.updated) == (entries, 2 - entries)
    assert add("b.csv", f"claim,{columns}\nIt was sold.,{second}").known == 1
    for later in Import.objects.filter(name="b.csv"):
        undo(later, editor)
    assert list(Entry.objects.values("key", *CORRECTABLE)) == before


@pytest.mark.parametrize("rows_in_a_batch", [1, 1000])
def test_a_file_that_holds_both_links_keeps_both(add, monkeypatch, rows_in_a_batch):
    monkeypatch.setattr("verification.library.importing.importer._BATCH_ROWS", rows_in_a_batch)
    add("a.csv", "claim,link\nIt was sold.,a-news.org/1")
    add("b.csv", "claim,link\nIt was sold.,a-news.org/2\nIt was sold.,a-news.org/1")
    assert links() == ["https://a-news.org/1", "https://a-news.org/2"]


def test_an_import_of_the_first_release_says_what_undoing_cannot_do(add, editor, client_of):
    first = add("a.csv", "claim,rating,link\nIt was sold.,False,example.org/a")
    second = add("b.csv", "claim,rating,link\nIt was sold.,True,example.org/a\nIt sank.,False,")
    browser = client_of(editor)
    assert "0.1.0" not in browser.get(first.get_absolute_url()).text
    Repeat.objects.all().delete()
    Import.objects.update(started_at=datetime(2020, 1, 1, tzinfo=UTC))
    migration = import_module("verification.library.migrations.0005_corrected_links")
    migration.mark_early_imports(apps, SimpleNamespace(connection=connection))
    assert "removes those too" in browser.get(first.get_absolute_url()).text
    assert "overwrote: 1." in browser.get(second.get_absolute_url()).text
    page = browser.post(f"{second.get_absolute_url()}undo/", follow=True).text
    assert "except for the ratings" in page
