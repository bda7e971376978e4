"""Each language has every message of the interface, and a visitor gets it in their own."""

import io
import re
from functools import cache

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po
from django.utils.translation import templatize

from factcheck.translations import compile_translations
from tests.installation import ROOT

DIRECTIONS = {"ar": "rtl", "ur": "rtl", "es": "ltr", "el": "ltr"}
KEYWORDS = {
    "_": None,
    "gettext_noop": None,
    **{
        name + suffix: DEFAULT_KEYWORDS[name]
        for name in ("gettext", "ngettext", "pgettext", "npgettext")
        for suffix in ("", "_lazy")
    },
}
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[a-z]?|\{\w*\}|</?\w+[^>]*>")
COUNTERS = {"%(count)s", "%(num)d", "%(limit_value)d"}

each_language = pytest.mark.parametrize("language", DIRECTIONS)


def sources():
    for package in ("factcheck", "verification"):
        for path in (ROOT / package).rglob("*.py"):
            if "gettext" in (code := path.read_text("utf-8")):
                yield code
    for path in (ROOT / "templates").rglob("*"):
        if path.suffix in (".html", ".txt"):
            # The calls stay and the rest is blanked out, but Python would refuse its indentation.
            lines = templatize(path.read_text("utf-8")).splitlines()
            yield "\n".join(line.lstrip() for line in lines if "(" in line)


@cache
def marked():
    """The context and id of each message. A message with a plural has a pair for its id."""
    return {
        (context, message)
        for code in sources()
        for _, message, _, context in extract("python", io.BytesIO(code.encode()), KEYWORDS)
    }


@cache
def catalogue(language):
    with (ROOT / "locale" / language / "LC_MESSAGES" / "django.po").open("rb") as po:
        return read_po(po, abort_invalid=True)


def messages(language):
    return [message for message in catalogue(language) if message.id]


def forms(text):
    return [text] if isinstance(text, str) else text


def placeholders(text):
    """A doubled percent sign is only text, which a language may spell out."""
    return set(PLACEHOLDER.findall(text.replace("%%", "")))


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    """A fresh checkout has no compiled catalogues, and a used one may have stale ones."""
    folder = tmp_path_factory.mktemp("locale")
    compile_translations(ROOT / "locale", folder)
    return folder


def test_these_are_all_the_languages_on_offer(settings):
    assert {code for code, _ in settings.LANGUAGES} == {"en", *DIRECTIONS}


@each_language
def test_the_catalogue_holds_exactly_the_marked_messages(language):
    held = {(message.context, message.id) for message in messages(language)}
    assert marked() - held == set(), "run makemessages, and translate these"
    assert held - marked() == set(), "run makemessages --no-obsolete"


@each_language
def test_no_message_is_empty_or_fuzzy(language):
    unfinished = [
        message.id
        for message in messages(language)
        if message.fuzzy or not all(form.strip() for form in forms(message.string))
    ]
    assert unfinished == []


@each_language
def test_placeholders_and_markup_agree(language):
    for message in messages(language):
        expected = placeholders(forms(message.id)[-1])
        *earlier, last = forms(message.string)
        assert placeholders(last) == expected, message.id
        for form in earlier:
            # Arabic says "no", "one" and "two" without a figure.
            assert placeholders(form) in (expected, expected - COUNTERS), message.id


@each_language
def test_a_visitor_gets_the_page_in_their_language(language, client, admin, settings, compiled):
    settings.LOCALE_PATHS = [compiled]
    response = client.get("/", headers={"Accept-Language": language}, follow=True)
    assert response.status_code == 200
    assert f'<html lang="{language}" dir="{DIRECTIONS[language]}">' in response.text
    english = "No account, or no password? Ask your admin for a link."
    assert catalogue(language)[english].string in response.text
    assert english not in response.text
