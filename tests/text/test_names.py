import pytest
from hypothesis import given
from hypothesis import strategies as st

from verification.engine.languages import LANGUAGES
from verification.engine.learning.training import predict, train
from verification.engine.text.names.tagger import Name, find_names, missing_names
from verification.engine.text.names.task import EntitiesRecord, EntitiesTask


@pytest.mark.parametrize(
    ("language", "text", "names"),
    [
        ("en", "The city of Fenwick hired Dr Ana Ruiz in March.", ["Fenwick", "Ana Ruiz"]),
        ("en", "Prices at the University of Leeds didn't rise.", ["University of Leeds"]),
        ("en", "john smith flew to france", ["john smith", "france"]),
        ("en", "JOHN SMITH FLEW TO FRANCE", ["JOHN SMITH", "FRANCE"]),
        ("es", "El puente de Valdemira lo abrió Ana Ruiz.", ["Valdemira", "Ana Ruiz"]),
        ("el", "Το συμβούλιο της Καλλινίκης ενέκρινε νέο λιμάνι.", ["Καλλινίκης"]),
        ("ar", "وصل الرئيس محمود سالم إلى فرنسا", ["محمود سالم", "فرنسا"]),
        ("ur", "احمد علی نے لاہور میں خطاب کیا", ["احمد علی", "لاہور"]),
        ("en", "", []),
    ],
)
def test_names_are_found(tools, language, text, names):
    assert [name.text for name in find_names(text, language, tools.models["entities"])] == names


MENTIONS = [
    ("en", "Barack Obama", "PER", "en", "Mr Obama's plan failed.", True),
    ("en", "Barack Obama", "PER", "en", "A book by Michelle Obama sold well.", False),
    ("en", "Muhammad Saleh", "PER", "en", "They met Mohammed Salih.", True),
    ("en", "Marlow Bay", "LOC", "en", "The plant in Fenwick Bay opened.", False),
    ("en", "Marlow", "LOC", "en", "The plant in Harlow opened.", False),
    ("en", "Halden Foods", "ORG", "en", "Shares in Halden fell.", True),
    ("en", "Syria", "LOC", "en", "Syrian troops withdrew.", True),
    ("en", "France", "LOC", "en", "The French voted.", True),
    ("en", "Austria", "LOC", "en", "Australia voted.", False),
    ("en", "North Korea", "LOC", "en", "South Korea voted.", False),
    ("en", "United States", "LOC", "en", "The U.S. voted.", True),
    ("en", "United States", "LOC", "en", "They told us.", False),
    ("en", "WHO", "ORG", "en", "The World Health Organization agreed.", True),
    ("en", "World Health Organization", "ORG", "en", "The WHO agreed.", True),
    ("el", "ΚΑΛΛΙΝΙΚΗΣ", "LOC", "el", "Έφτασε στην Καλλινίκη.", True),
    ("el", "Νίκος Παπαδόπουλος", "PER", "el", "Η δήλωση του Παπαδόπουλου.", True),
    ("el", "Καλλινίκης", "LOC", "el", "Το λιμάνι της Αργυρούπολης.", False),
    ("es", "México", "LOC", "es", "El gobierno mexicano votó.", True),
    ("ar", "لسوريا", "LOC", "ar", "انسحب الجيش السوري", True),
    ("ar", "الريان", "ORG", "ar", "وبالريان أطباء", True),
    ("ar", "عبد الله", "PER", "ar", "وصل عبدالله", True),
    ("ar", "سلوان", "LOC", "ar", "افتتح مستشفى في نجران", False),
    ("ur", "لاہور", "LOC", "ur", "کراچی میں بارش", False),
    ("en", "Silwan", "LOC", "ar", "افتتح المستشفى بسلوان", True),
    ("en", "Fenwick", "LOC", "ar", "افتتح المستشفى بسلوان", False),
    ("en", "Egypt", "LOC", "ar", "وصل إلى مصر", True),
    ("en", "Egypt", "LOC", "ar", "وصل إلى تونس", False),
    ("en", "Donald Trump", "PER", "el", "Ο Τραμπ μίλησε.", True),
    ("ar", "ترامب", "PER", "en", "Trump spoke.", True),
    ("en", "Red Crescent", "ORG", "ar", "وصل الهلال الأحمر", True),
    ("en", "Donald Trump", "PER", "zh", "特朗普发表讲话", True),
]


@pytest.mark.parametrize(("own", "written", "kind", "language", "text", "mentioned"), MENTIONS)
def test_a_name_is_missing_only_if_no_form_of_it_is_there(
    own, written, kind, language, text, mentioned
):
    name = Name(0, len(written), written, kind, own)
    assert missing_names([name], text, language) == ([] if mentioned else [name])


PIECES = (
    *("The", "of", "Bay", "Ana", "RUIZ", "U.S.", "in", "de", "al", "North", "Korea"),
    *("سلوان", "و", "محمد", "Καλλινίκη", *"-.'7\n_\u064b"),
)


@given(st.lists(st.sampled_from(PIECES), max_size=10), st.sampled_from([*LANGUAGES, "fr"]))
def test_a_text_mentions_its_own_names(tools, pieces, language):
    text = " ".join(pieces)
    names = find_names(text, language, tools.models["entities"])
    assert all(text[name.start : name.end] == name.text for name in names)
    assert missing_names(names, text, language) == []


def test_the_tagger_learns_from_tagged_tokens(tools):
    def line(n):
        return {"lang": "en", "tokens": ["we", "met", "Ana", f"Ruiz{n}", "in", f"Orlen{n}"]}

    task, tags = EntitiesTask(), ["O", "O", "B-PER", "I-PER", "O", "B-LOC"]
    model, _ = train(
        task, [EntitiesRecord(**line(n), tags=tags) for n in range(12)], tools, "plain"
    )
    (answers,) = predict(task, model, [EntitiesRecord(**line(99))], tools)
    assert task.annotate(line(99), answers)["tags"] == tags
    assert model.card.report.figures["all"]["span_f1"].value == 1


def test_a_record_needs_one_tag_a_token():
    with pytest.raises(ValueError, match="2 tokens but 1 tags"):
        EntitiesRecord(tokens=["a", "b"], tags=["O"])
