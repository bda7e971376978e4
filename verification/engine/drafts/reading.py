"""Read a whole text once, for all that its checker needs."""

from verification.engine.drafts.draft import Draft
from verification.engine.drafts.figure_clashes import clashing_figures
from verification.engine.drafts.lines import is_heading
from verification.engine.drafts.outline import Outline, Statement
from verification.engine.drafts.people import confidential_sentences, people_meant
from verification.engine.drafts.spellings import clashing_spellings
from verification.engine.drafts.statements import is_statement, read_sentences
from verification.engine.drafts.ticking import likeliest
from verification.engine.drafts.turns import find_turns
from verification.engine.retrieval.results import Article
from verification.engine.text.names.tagger import find_names
from verification.engine.tools import Tools

LONGEST_TEXT = 250_000  # characters; a fetched book is outlined only so far
MOST_CLASHES = 30


def read_text(article: Article, language: str, tools: Tools) -> tuple[Outline, list[Statement]]:
    """Its outline, and the statements that are ticked beforehand, in the text's order."""
    text = article.text[:LONGEST_TEXT]
    names = find_names(text, language, tools.models["entities"])
    people = [(name.start, name.end) for name in names if name.kind == "PER"]
    spoken = Outline(turns=find_turns(text, language, people))
    sentences = read_sentences(text, language, spoken, names, tools)
    confidential = confidential_sentences(text, sentences, spoken, language)
    meant = people_meant(sentences, confidential, language)
    # What stands above the first speaker is a transcript's title, not something that was said.
    is_headed = bool(spoken.turns) and all(
        map(is_heading, text[: spoken.turns[0].start].splitlines())
    )
    opening = spoken.turns[0].start if is_headed else 0
    offered = {
        Statement(
            sentence.start, sentence.end, sentence.signs, person, at in confidential
        ): sentence
        for at, (sentence, person) in enumerate(zip(sentences, meant, strict=True))
        if sentence.start >= opening and is_statement(sentence, language)
    }
    title = "" if text.startswith(article.title) else article.title
    clashes = [
        *clashing_figures(title, sentences, language),
        *clashing_spellings(text, names, language),
    ]
    outline = Outline(tuple(offered), spoken.turns, tuple(clashes[:MOST_CLASHES]))
    return outline, likeliest(offered, Draft(article, outline, language))
