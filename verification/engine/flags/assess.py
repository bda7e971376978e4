"""The flags of one article."""

from collections.abc import Mapping, Sequence

from verification.engine.flags.article_text import ArticleText
from verification.engine.flags.authorship.bylines import is_agency
from verification.engine.flags.authorship.cuts import stand_in
from verification.engine.flags.authorship.problems import AuthorshipRecord
from verification.engine.flags.authorship.task import AuthorshipTask
from verification.engine.flags.fabrication.task import FabricationTask
from verification.engine.flags.flag import Flag, FlagKind, Reason, not_assessed
from verification.engine.flags.promotion.task import PromotionTask
from verification.engine.flags.thresholds import HeldOut, held_out, with_threshold
from verification.engine.learning.model import Model
from verification.engine.retrieval.results import Article
from verification.engine.text.language import detect_language
from verification.engine.tools import Tools


def assess(
    article: Article,
    language: str,
    tools: Tools,
    known: Sequence[str] = (),
    thresholds: Mapping[str, float] | None = None,
    validation: HeldOut | None = None,
) -> tuple[Flag, ...]:
    """Promotion, fabrication and authorship, in that order.

    `known` is other writing by the author in the byline. `validation` holds the authorship
    model's scores on a desk's own bylines, for a language that the model was not validated in.
    """

    def model(kind: FlagKind) -> Model:
        return with_threshold(tools.models[kind], (thresholds or {}).get(kind))

    text = ArticleText(article, language, tools.encoders)
    promotion = PromotionTask().assess(model(FlagKind.PROMOTION), text)
    fabrication = FabricationTask().assess(model(FlagKind.FABRICATION), text)

    verifier = model(FlagKind.AUTHORSHIP)
    scores = held_out(verifier).get(language, validation) or stand_in(verifier, language)
    validated = scores is not None and scores.validated
    # Another language would look like another writer.
    known = [sample for sample in known if detect_language(sample, (language,)) == language]
    if reason := _without_authorship(article.author, known, validated):
        return promotion, fabrication, not_assessed(FlagKind.AUTHORSHIP, reason, language)
    record = AuthorshipRecord(lang=language, known=known, questioned=article.text)
    return promotion, fabrication, AuthorshipTask().assess(verifier, record, tools, validation)


def _without_authorship(byline: str, known: Sequence[str], validated: bool) -> Reason | None:
    if not known and not byline.strip():
        return Reason.NO_BYLINE
    if not known and is_agency(byline):
        return Reason.AGENCY_BYLINE
    if not validated:
        return Reason.LANGUAGE_NOT_VALIDATED
    return None if known else Reason.NO_KNOWN_WRITING
