"""What `flags/flag.html` shows of a flag."""

from typing import Any

from django import template

from verification.engine.flags.flag import Cue, Flag, FlagState, Writer
from verification.flags import flag_text

register = template.Library()

_LEFT, _BOTTOM, _WIDTH, _HEIGHT = 44, 186, 300, 170  # the plot's points, in its SVG's units


@register.simple_tag
def presented(flag: Flag) -> dict[str, Any]:
    return {
        "name": flag_text.KINDS[flag.kind],
        "state": flag_text.STATES[flag.state],
        "tone": "warn" if flag.state is FlagState.RAISED else "neutral",
        "explanation": flag_text.explanation(flag),
        "markers": [
            (flag_text.CUES[p.cue], p.text) for p in flag.pointers if p.cue in flag_text.CUES
        ],
        "sentences": [p.text for p in flag.pointers if p.cue in (Cue.SENTENCE, Cue.PAID_PASSAGE)],
        "habits": [p for p in flag.pointers if p.cue in (Cue.HABIT, Cue.SENTENCE_LENGTH)],
        "points": {
            writer.value: [
                (round(_LEFT + _WIDTH * p.like_author), round(_BOTTOM - _HEIGHT * p.like_others))
                for p in flag.plot
                if p.writer is writer
            ]
            for writer in Writer
        },
    }
