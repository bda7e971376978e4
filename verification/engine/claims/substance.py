"""How much some words assert: their names, their figures and the check-worthiness model's view."""

import re
from functools import cache

from verification.engine.claims.checkworthy import CheckworthyRecord, CheckworthyTask
from verification.engine.claims.cues import has_cue
from verification.engine.claims.repairs import masked
from verification.engine.learning.training import predict
from verification.engine.text.names.tagger import find_names
from verification.engine.text.quantities.figures import find_figures
from verification.engine.tools import Tools

# Chances of being worth a check. Chatter seldom passes the second, and facts mostly do.
IDLE, POSSIBLE, LIKELY = 0.06, 0.15, 0.5


class Substance:
    """Made for one text, whose pieces it is asked about many times."""

    def __init__(self, language: str, tools: Tools) -> None:
        self.language, self.tools = language, tools
        self.names, self.chance = cache(self._names), cache(self._chance)

    def has_figure(self, words: str) -> bool:
        return bool(re.search(r"\d", words) or find_figures(words, self.language))

    def has_detail(self, words: str) -> bool:
        return self.has_figure(words) or bool(self.names(words))

    def is_idle(self, words: str) -> bool:
        return not self.has_detail(words) and self.chance(words) < IDLE

    def is_personal(self, words: str) -> bool:
        """Whether they speak of "us" or to "you"."""
        return has_cue("post.personal", masked(words).replace("US", ""), self.language)

    def _names(self, words: str) -> tuple[str, ...]:
        found = find_names(words, self.language, self.tools.models["entities"])
        return tuple(name.text for name in found)

    def _chance(self, words: str) -> float:
        record = CheckworthyRecord(text=words or ".", lang=self.language)
        model = self.tools.models["checkworthy"]
        ((answer,),) = predict(CheckworthyTask(), model, [record], self.tools)
        return answer.score
