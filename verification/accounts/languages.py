"""Between a language's code and the names that people know it by."""

import re
from functools import lru_cache

from django.conf import settings
from django.utils.translation import get_language_info

from verification.engine.text.normalise import normalise


def language_name(code: str) -> str:
    """In the reader's language."""
    try:
        return str(get_language_info(code)["name_translated"])
    except KeyError:
        return code


def language_choices() -> list[tuple[str, str]]:
    return [(code, language_name(code)) for code, _name in settings.LANGUAGES]


@lru_cache(maxsize=256)  # it is asked for every row of a file
def language_code(typed: str) -> str:
    """`es` for "ES", "es-MX", "Spanish" or "Español". Anything else is left to the caller."""
    text = re.split(r"[-_(]", normalise(typed))[0].strip(" .")
    for code, name in settings.LANGUAGES:
        if text in map(normalise, (str(name), get_language_info(code)["name"])):
            return code
    return text
