from datetime import date

from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from verification.library import authors, imports
from verification.library.entries import new_document
from verification.library.fulltext import with_all_words
from verification.library.importing.changes import CORRECTABLE, merge, undo
from verification.library.models import Author, Entry, Fingerprint, Repeat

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
