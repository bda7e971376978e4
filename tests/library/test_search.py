import pytest
from hypothesis import given
from hypothesis import strategies as st

from verification.engine.retrieval.results import Query
from verification.library import authors
from verification.library.fulltext import with_all_words
from verification.library.models import Author, Entry
from verification.library.search import LibraryProvider

TEXTS = {
    "en": "The harbour of Velmora handled 2,500 ships last year. Fishing boats were not counted.",
    "es": "El puerto de Velmora recibió más camiones que nunca, según la autoridad portuaria.",
    "el": "Το λιμάνι της Βελμόρας υποδέχθηκε περισσότερους τουρίστες, σύμφωνα με την έκθεση.",
    "ar": "استقبلَ ميناءُ فيلمورا أكثر السفن في تاريخه، بحسب إدارة الميناء.",
    "ur": "ویلمورا کی بندرگاہ پر پچھلے سال ریکارڈ تعداد میں کشتیاں آئیں۔",
}


@pytest.fixture(autouse=True)
def documents(add):
    add("a.jsonl", [{"title": code, "text": text} for code, text in TEXTS.items()])


def found(text, language="en"):
    return [hit.title for hit in LibraryProvider().search(Query(text, language)).hits]


@pytest.mark.parametrize(
    ("language", "claim"),
    [
        ("en", "Did Velmora's harbours really handle 2500 ships, as the mayor says?"),
        ("es", "Dicen que los puertos recibieron un CAMION tras otro en Velmora"),
        ("el", "ΤΟ ΛΙΜΑΝΙ ΕΙΧΕ ΠΕΡΙΣΣΟΤΕΡΟΥΣ ΤΟΥΡΙΣΤΕΣ ΦΕΤΟΣ"),
        ("ar", "قالت ادارة ميناء فيلمورا إنه استقبل سفنا كثيرة"),
        ("ur", "ويلمورا كي بندرگاه ميں كشتيوں كي تعداد بڑھ گئي"),
    ],
)
def test_a_whole_sentence_finds_its_document_however_it_is_spelt(language, claim):
    assert found(claim, language)[0] == language


def test_one_shared_word_is_not_enough():
    assert found("Wheat prices doubled across the northern provinces last winter") == []


def test_fact_checks_and_samples_are_never_evidence(add, editor):
    add("b.jsonl", [{"claim": TEXTS["en"], "title": "checked"}])
    assert found(TEXTS["en"]) == ["en"]
    author = Author.objects.create(name="A. Writer")
    pk = Entry.objects.get(title="en").pk
    authors.confirm(author, [pk], editor)
    assert found(TEXTS["en"]) == []
    authors.withdraw(author, pk, editor)
    assert found(TEXTS["en"]) == ["en"]


def test_browsing_needs_every_word_and_forgets_removed_entries(editor, client_of):
    def titles(words):
        page = client_of(editor).get("/library/", {"q": words}).context["page"]
        return sorted(entry.title for entry in page)

    assert (titles("velmora"), titles("the Velmora SHIP")) == (["en", "es"], ["en"])
    client_of(editor).post(f"/library/{Entry.objects.get(title='es').pk}/remove/")
    assert titles("velmora") == ["en"]


@given(st.text() | st.text("ab\"'*:&|!()^- NEAR,.1\\"))
def test_what_is_typed_is_never_query_syntax(text):
    assert LibraryProvider().search(Query(text, "en")).status in ("ok", "empty")
    assert with_all_words(Entry.objects.all(), text).count() <= len(TEXTS)


def test_a_long_report_is_given_whole(add):
    filler = "Nothing of note happened in that quarter. " * 10_000
    finding = "The auditors found that the lighthouse was sold for one euro."
    add("report.txt", f"{filler}{finding} {filler}")
    (hit,) = LibraryProvider().search(Query("Lighthouse sold for one euro", "en")).hits
    assert hit.article.text == f"{filler}{finding} {filler}".strip()
