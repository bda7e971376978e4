"""`en.toml` is the pattern that every language's file follows."""

import re

import pytest
from django.conf import settings

from verification.engine.languages import LANGUAGES, in_language, tables
from verification.engine.text.normalise import normalise
from verification.engine.text.stopwords import STOP_WORDS
from verification.engine.text.terms import lexicon

ENGLISH = tables("en")
OWN_KEYS = ("number", "fraction", "scale", "share", "unit", "country")  # values and codes
COMPLETE = ("language", "script", "promotion")  # every key is needed
PATTERNS = ("paid_label", "paid_notice", "byline")

each_language = pytest.mark.parametrize("code", LANGUAGES)


@each_language
def test_it_has_the_tables_of_the_english_file(code):
    assert tables(code).keys() == ENGLISH.keys()


@pytest.mark.parametrize("code", [*LANGUAGES, "any"])
def test_it_has_no_key_that_the_english_file_does_not_explain(code):
    unknown = [
        f"{table}.{key}"
        for table, entries in tables(code).items()
        for key in entries
        if table not in OWN_KEYS and key not in ENGLISH[table]
    ]
    assert unknown == []


@each_language
def test_it_has_what_no_language_can_do_without(code):
    for table in COMPLETE:
        assert tables(code)[table].keys() == ENGLISH[table].keys()
    assert len(STOP_WORDS[code]) > 50
    assert len(tables(code)["month"]) == 12
    assert lexicon(code).decimal_mark in (".", ",")


@each_language
def test_no_pattern_matches_every_text(code):
    for table in PATTERNS:
        for key in tables(code)[table]:
            assert [item for item in in_language(code, table, key) if re.match(item, "")] == []


@each_language
def test_a_letter_variant_is_read_as_its_plain_form(code):
    for variant, plain in in_language(code, "letters", "variants"):
        assert normalise(variant) == normalise(plain) == plain


def test_the_languages_keep_the_order_that_the_shipped_models_were_trained_with():
    assert LANGUAGES[:5] == ("en", "ar", "ur", "es", "el")
    positions = [tables(code)["language"]["position"] for code in LANGUAGES]
    assert len(set(positions)) == len(positions)


def test_each_language_has_an_interface_catalogue():
    assert [code for code, _ in settings.LANGUAGES] == list(LANGUAGES)
    translated = {folder.parent.name for folder in settings.LOCALE_PATHS[0].glob("*/LC_MESSAGES")}
    assert translated | {"en"} == set(LANGUAGES)
