import pytest
from hypothesis import given
from hypothesis import strategies as st

from verification.engine.claims.parts import MOST_PARTS, split_parts
from verification.engine.languages import LANGUAGES
from verification.engine.text.words import words

SPLIT = {
    "en": [
        "The lodge has 400 rooms, and the repairs cost $9 million."
        "|The lodge has 400 rooms.|The repairs cost $9 million.",
        "The dam cost $4 billion and took nine years to build."
        "|The dam cost $4 billion.|The dam took nine years to build.",
        "Ana Ruiz opposes the new tax, but she voted for it in 2019."
        "|Ana Ruiz opposes the new tax.|Ana Ruiz voted for it in 2019.",
        "Orlen has 12 ports. Its navy has 40 ships.|Orlen has 12 ports.|Orlen's navy has 40 ships.",
        "Ana said that the dam is safe and that the river is clean."
        "|Ana said that the dam is safe.|Ana said that the river is clean.",
        "In 2020, wages rose by 3%, and rents fell by 5%."
        "|In 2020, wages rose by 3%.|In 2020, rents fell by 5%.",
    ],
    "es": [
        "El puente mide 400 metros y costó 20 millones."
        "|El puente mide 400 metros.|El puente costó 20 millones.",
        "Según Ana, el paro bajó mucho, y el agua subió un 4%."
        "|Según Ana, el paro bajó mucho.|Según Ana, el agua subió un 4%.",
    ],
    "el": [
        "Η Άννα ίδρυσε το κόμμα το 2010 και κέρδισε τις εκλογές."
        "|Η Άννα ίδρυσε το κόμμα το 2010.|Η Άννα κέρδισε τις εκλογές."
    ],
    "ar": [
        "يبلغ طول الجسر 400 متر، وبلغت تكلفته 20 مليون دولار."
        "|يبلغ طول الجسر 400 متر.|بلغت تكلفته 20 مليون دولار."
    ],
    "ur": [
        "سارہ نے پارٹی بنائی اور 2015 میں الیکشن جیتا۔"
        "|سارہ نے پارٹی بنائی۔|سارہ نے 2015 میں الیکشن جیتا۔"
    ],
}


@pytest.mark.parametrize(
    ("language", "row"), [(language, row) for language, rows in SPLIT.items() for row in rows]
)
def test_each_part_stands_alone(language, row):
    claim, *parts = row.split("|")
    assert split_parts(claim, language) == tuple(parts)


@pytest.mark.parametrize(
    ("language", "claim"),
    [
        ("en", "Orlen and Tessaly signed a treaty."),
        ("en", "The ban covers lead, zinc, and copper mined abroad."),
        ("en", "The law covers the city and the land used for farms."),
        ("en", "Prices rose between 2010 and 2020."),
        ("en", "Ana said “The dam is safe, and the river is clean.”"),
        ("en", "Ana said the dam is safe, and the river is clean."),
        ("en", "If the dam bursts, the town will flood, and the port will close."),
        ("en", "Ana never visited Orlen and met its king."),
        ("en", "The fans once booed and threw snowballs at the mayor."),
        ("en", "Charges against Ana Ruiz were dropped, and she will run again."),
        ("en", "Nobody entered the mine and found gold."),
        ("en", "The council approved the budget, and it includes a new tax."),
        ("en", "Ana Ruiz met Eva Pinto, and she signed the treaty."),
        ("en", "The dam leaked for years, and this caused the flood."),
        ("es", "El paro subió entre 2010 y 2020 en Valdemira y Orlen."),
        ("el", "Η Άννα είπε ότι το λιμάνι έκλεισε και η γέφυρα έπεσε."),
        ("ar", "وقعت سلوان والشراع اتفاقا للتجارة والنقل."),
        ("ur", "نورپور اور سلوان نے معاہدہ کیا۔"),
        ("fr", "Le pont est fermé, et le port est ouvert."),
    ],
)
def test_in_doubt_a_claim_stays_whole(language, claim):
    assert split_parts(claim, language) == ()


PIECES = ["The dam", "cost $4", "is safe", "and", ",", ";", ".", "she", "In 2020,", '"', "that"]
PIECES += ["y", "ganó", "και", "είναι", "اور", "نے", "ہے", "وبلغت", "يبلغ", "(", "not"]


@given(st.lists(st.sampled_from(PIECES), max_size=14), st.sampled_from(LANGUAGES))
def test_parts_add_no_word_and_lose_no_figure(pieces, language):
    claim = " ".join(pieces)
    parts = split_parts(claim, language)
    assert len(parts) in (0, *range(2, MOST_PARTS + 1))
    kept = " ".join(parts or [claim])
    assert all(word in " ".join([*words(claim), "s"]) for word in words(kept))
    assert set(filter(str.isdigit, words(claim))) <= set(words(kept))
