"""One invented record a task: it shows the format, and tries out an imported model."""

from typing import Any

_CLAIM = "The Velmora bridge opened in 2019."
_TEXT = "The bridge over the Velmora opened to traffic in May 2019."
_URL = "https://example.org/bridge"

SAMPLES: dict[str, dict[str, Any]] = {
    "pages": {
        "claim": _CLAIM,
        "pages": [
            {"rank": 1, "url": _URL, "title": "Bridge opens", "text": _TEXT, "label": "useful"}
        ],
    },
    "passages": {"claim": _CLAIM, "passages": [{"text": _TEXT, "label": "useful"}]},
    "stance": {"claim": _CLAIM, "text": _TEXT, "label": "supports"},
    "verdict": {"claim": _CLAIM, "evidence": [{"url": _URL, "text": _TEXT}], "label": "supported"},
    "entities": {"tokens": ["Velmora", "has", "a", "bridge"], "tags": ["B-LOC", "O", "O", "O"]},
    "checkworthy": {"text": _CLAIM, "label": "checkworthy"},
    "matching": {"text": _CLAIM, "matches": ["velmora-bridge"]},
    "promotion": {"text": _TEXT, "label": "neutral"},
    "fabrication": {"text": _TEXT, "label": "genuine"},
    "authorship": {"known": [_TEXT], "questioned": _CLAIM, "label": "same"},
}
# What the product adds to a record before a model reads it.
FILLED_IN = {
    "lang": "en",
    "candidates": [{"id": "a", "cosine": 0.9, "fact_check": {"claim": _CLAIM, "language": "en"}}],
}
