import pytest

from verification.audit.models import TrailEntry
from verification.library.authors import confirmed_samples, known_writing
from verification.library.bylines import byline_key
from verification.library.models import Author, Entry

PIECE = "The council of Velmora met on Monday and argued for hours about the harbour's dues. " * 3


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("Ana Ruiz", "By ANA RUÍZ, Staff Writer"),
        ("Ana Ruiz", "Ruiz, Ana"),
        ("Ana Ruiz", "Por: Ana Ruiz (Madrid)"),
        ("Νίκος Λαζάρου", "Γράφει ο ΝΙΚΟΣ ΛΑΖΑΡΟΥ"),
        ("أحمد عبد الله", "بقلم: احمد عبدالله"),
        ("علی کریم", "تحریر: علي كريم"),
    ],
)
def test_a_byline_is_found_however_it_is_printed(name, printed):
    assert byline_key(printed) == byline_key(name)


@pytest.mark.parametrize("other", ["Ana Ruiz and Ben Holt", "Ana Ruiz, Ben Holt", "Byana Ruiz", ""])
def test_a_joint_or_different_byline_is_someone_else(other):
    assert byline_key(other) != byline_key("Ana Ruiz")


@pytest.fixture
def client(editor, client_of):
    return client_of(editor)


@pytest.fixture
def author(client):
    client.post("/library/authors/", {"name": "Ana Ruiz", "other_bylines": "آنا رويز"})
    return Author.objects.get()


def test_only_confirmed_pieces_are_known_writing(add, author, client):
    add("a.jsonl", [{"author": "ANA RUIZ", "text": PIECE}])
    assert known_writing("By Ana Ruiz") == []
    (offered,) = client.get(author.get_absolute_url()).context["page"]
    client.post(f"/library/authors/{author.pk}/confirm/", {"entry": offered.pk})
    assert known_writing("By Ana Ruiz") == known_writing("انا رويز") == [PIECE.strip()]
    assert confirmed_samples("en") == {author.pk: [PIECE.strip()]}
    assert known_writing("Ana Ruiz", language="es") == []
    assert known_writing("Ana Ruiz", unlike=f"A new headline. {PIECE}") == []
    assert TrailEntry.objects.get(action="author.samples_confirmed").facts["entries"] == [
        offered.pk
    ]
    assert add("a.jsonl", [{"author": "ANA RUIZ", "text": PIECE}]).known == 1


def test_a_pasted_sample_never_turns_into_evidence(author, client):
    client.post(f"/library/authors/{author.pk}/paste/", {"text": PIECE})
    assert Entry.objects.get().kind == "sample"
    client.post(f"/library/authors/{author.pk}/remove/")
    assert not Entry.objects.exists()


def test_two_authors_cannot_share_a_byline(author, client):
    reply = client.post("/library/authors/", {"name": "ana ruíz"})
    assert "already belongs to Ana Ruiz" in reply.text
