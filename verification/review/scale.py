"""Ratings, and where each stands on the newsroom's scale."""

from dataclasses import dataclass

from django.utils.translation import gettext, gettext_noop

from verification.engine.evidence.findings import VerdictLabel

STOCK_RANKED = (
    gettext_noop("True"),
    gettext_noop("Mostly true"),
    gettext_noop("Half true"),
    gettext_noop("Mostly false"),
    gettext_noop("False"),
)
STOCK_UNRANKED = (gettext_noop("Misleading"), gettext_noop("Unproven"), gettext_noop("Satire"))
LABEL_LENGTH = 60


@dataclass(frozen=True)
class Rating:
    label: str
    value: int | None = None  # from 1, the least accurate; None outside the order
    best: int | None = None

    def __str__(self) -> str:
        """The stock ratings are translated. The newsroom's own are shown as it wrote them."""
        return gettext(self.label) if self.label in STOCK_RANKED + STOCK_UNRANKED else self.label

    @property
    def leaning(self) -> VerdictLabel | None:
        """The verdict that this rating agrees with, unless it is in the middle or unranked."""
        if self.value is None or self.best is None or 2 * self.value == self.best + 1:
            return None
        return VerdictLabel.SUPPORTED if 2 * self.value > self.best else VerdictLabel.REFUTED

    @property
    def tone(self) -> str:
        if self.leaning is None:
            return "neutral" if self.value is None else "warn"
        return "good" if self.leaning == VerdictLabel.SUPPORTED else "bad"

    def contradicts(self, verdict: str) -> bool:
        """Deciding a claim on which the models abstained contradicts nothing."""
        decided = verdict in (VerdictLabel.SUPPORTED, VerdictLabel.REFUTED)
        return decided and self.leaning not in (None, verdict)
