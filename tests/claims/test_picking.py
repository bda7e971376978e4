import pytest

from verification.engine.claims.checkworthy import CheckworthyRecord, CheckworthyTask
from verification.engine.claims.picking import pick_claims
from verification.engine.learning.training import predict, train

STORY = (
    "Marlow Bay opens $240 million desalination plant | Coast News",
    "MARLOW BAY (Newswire) - Marlow Bay opened a $240 million desalination plant on Tuesday.\n"
    "What does it mean for local families?\n"
    "The plant will supply 85,000 homes in Fenwick County. It is a wonderful day for everyone.\n"
    "Water bills in Marlow Bay have risen by 40% since 2015. Subscribe to our daily newsletter.",
)


def test_three_different_claims_are_picked(tools):
    first, *others = pick_claims(*STORY, "en", tools)
    assert first in (
        "Marlow Bay opens $240 million desalination plant",
        "Marlow Bay opened a $240 million desalination plant on Tuesday.",
    )
    assert sorted(others) == [
        "The plant will supply 85,000 homes in Fenwick County.",
        "Water bills in Marlow Bay have risen by 40% since 2015.",
    ]


def test_the_limit_holds_and_an_empty_article_has_no_claims(tools):
    assert len(pick_claims(*STORY, "en", tools, limit=1)) == 1
    assert pick_claims("", "Hello.\nIs anyone reading this page?", "en", tools) == []


@pytest.mark.parametrize(
    ("language", "chatter", "claim"),
    [
        (
            "ar",
            "شكرا لكم جميعا على المتابعة الطيبة.",
            "ارتفعت البطالة في سلوان إلى 20% العام الماضي.",
        ),
        ("ur", "آپ سب دوستوں کا بہت بہت شکریہ۔", "نورپور میں بے روزگاری 20 فیصد تک بڑھ گئی۔"),
        (
            "es",
            "Muchas gracias por vuestro cariño, amigos.",
            "El paro en Valdemira subió al 20% en 2020.",
        ),
        (
            "el",
            "Σας ευχαριστούμε θερμά, αγαπητοί φίλοι.",
            "Η ανεργία στην Καλλινίκη έφτασε το 20%.",
        ),
    ],
)
def test_a_fact_outranks_an_opening_pleasantry(tools, language, chatter, claim):
    assert pick_claims("", f"{chatter}\n{claim}", language, tools)[0] == claim


def test_the_task_learns_from_labelled_sentences(tools):
    records = [
        CheckworthyRecord(text=text, label=label)
        for n in range(10)
        for text, label in [(f"Taxes rose {n}%.", "checkworthy"), (f"Thank you{'!' * n}", "other")]
    ]
    task = CheckworthyTask()
    model, _ = train(task, records, tools, "ngrams")
    asked = [CheckworthyRecord(text="Rents rose 7%."), CheckworthyRecord(text="Thank you all!")]
    labels = [answer.label for (answer,) in predict(task, model, asked, tools)]
    assert labels == ["checkworthy", "other"]
