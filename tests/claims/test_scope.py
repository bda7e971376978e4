from dataclasses import replace

from verification.engine.claims.claim import Claim, Focus, Uncheckable
from verification.engine.claims.scope import scope_of
from verification.engine.retrieval.queries import make_queries

SAID = Claim(
    "Ana Ruiz said that the dam is leaking.",
    "en",
    second_wording="Ana Ruiz dijo que la presa tiene fugas.",
)
CONTENT = replace(SAID, focus=Focus.CONTENT)


def test_the_quote_is_checked_as_it_is_written():
    scope = scope_of(SAID)
    assert (scope.text, scope.second_wording) == (SAID.text, SAID.second_wording)
    assert (scope.attribution.speaker, scope.claimant) == ("Ana Ruiz", "")


def test_the_content_is_checked_in_both_wordings():
    scope = scope_of(CONTENT)
    assert (scope.text, scope.second_wording) == ("the dam is leaking.", "la presa tiene fugas.")
    assert (scope.claimant, scope.second_language) == ("Ana Ruiz", "es")


def test_the_focus_governs_the_queries():
    searched = {query.text for query in make_queries(CONTENT)}
    assert {"the dam is leaking.", "la presa tiene fugas."} <= searched
    assert not any("said" in text or "dijo" in text for text in searched)


def test_the_focus_decides_what_can_be_checked_and_in_how_many_parts():
    opinion = Claim("Ana Ruiz said that the mayor should resign.", "en")
    assert scope_of(opinion).uncheckable is None
    assert scope_of(replace(opinion, focus=Focus.CONTENT)).uncheckable is Uncheckable.OPINION
    two = Claim("Ana Ruiz said that the dam is old, and the river is dirty.", "en")
    assert scope_of(two).parts == ()
    assert len(scope_of(replace(two, focus=Focus.CONTENT)).parts) == 2


def test_a_question_never_reaches_the_reader():
    scope = scope_of(Claim("Is the dam safe?", "en", second_wording="¿La presa es segura?"))
    assert (scope.text, scope.second_wording) == ("The dam is safe.", "La presa es segura.")


def test_a_private_claimant_enters_no_query():
    claim = Claim("The dam is leaking.", "en", claimant="Eva Pinto")
    assert any("Pinto" in query.text for query in make_queries(claim))
    private = replace(claim, claimant_is_private=True)
    assert not any("Pinto" in query.text for query in make_queries(private))
