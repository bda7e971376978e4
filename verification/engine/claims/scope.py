"""What is being checked. Searching, reading and "Checked before?" all start from this."""

from dataclasses import dataclass

from verification.engine.claims.claim import Attribution, Claim, Focus, Uncheckable
from verification.engine.claims.kinds import uncheckable
from verification.engine.claims.parts import split_parts
from verification.engine.claims.questions import statement_of
from verification.engine.claims.speech import attribution
from verification.engine.languages import LANGUAGES
from verification.engine.text.language import detect_language


@dataclass(frozen=True)
class Scope:
    text: str  # of "X said Y", only Y when the content is checked
    language: str
    second_wording: str = ""
    claimant: str = ""
    attribution: Attribution | None = None  # set when the claim reads "X said Y", in either focus
    parts: tuple[str, ...] = ()  # empty for a claim of one part
    uncheckable: Uncheckable | None = None

    @property
    def second_language(self) -> str:
        return _other_language(self.second_wording, self.language)


def scope_of(claim: Claim) -> Scope:
    # A reader takes a question for its own answer, so none may reach it, however it got here.
    text, claimant = statement_of(claim.text, claim.language), claim.claimant
    other = _other_language(claim.second_wording, claim.language)
    second = statement_of(claim.second_wording.strip(), other)
    said, also_said = attribution(text, claim.language), attribution(second, other)
    if said and claim.focus is Focus.CONTENT:
        text, claimant = said.content, said.speaker
        second = also_said.content if also_said else second
    kind = uncheckable(text, claim.language)
    parts = () if kind else split_parts(text, claim.language)
    return Scope(text, claim.language, second, claimant, said, parts, kind)


def _other_language(wording: str, language: str) -> str:
    return detect_language(wording, sorted(LANGUAGES, key=lambda other: other == language))
