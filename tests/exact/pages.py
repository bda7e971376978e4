from verification.engine.exact.exact_checks import PageText, check_exactly
from verification.engine.text.sentences import split_sentences


def check(tools, claim, text, language="en", title="", published=None):
    page = PageText(text, title, language, published, split_sentences(text, language))
    return check_exactly(claim, language, page, tools.models["entities"])
