"""The invented stories as records to train on.

The public sets have few debunks, wrong figures or bare rumours, and nothing in Spanish or Greek.
"""

import tomllib
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from random import Random
from typing import Any

Story = dict[str, Any]
VERDICTS = {"supports": "supported", "refutes": "refuted"}


def judged(claims: Story, texts: Story) -> Iterator[tuple[str, list[str], str]]:
    """A claim, some texts, and the stance that each of them takes on it."""
    for kind, stance in (("true", "supports"), ("false", "refutes"), ("open", "neutral")):
        for claim in claims[kind]:
            yield claim, texts["reports"], stance
    yield claims["rumour"], texts["debunks"], "refutes"
    yield claims["rumour_denied"], texts["debunks"], "supports"
    yield claims["rumour"], [*texts["spreads"], texts["reports"][0]], "neutral"


def page_list(story: Story, said: list[str], stance: str, other: Story, seed: str) -> list[Story]:
    """Short pages, as a library holds. The only public set has long Arabic ones."""
    rumoured = said is story["debunks"]
    labelled = [
        *((text, "useful" if stance in VERDICTS else "not_useful") for text in said),
        *(
            (text, "not_useful")
            for text in (story["spreads"] if rumoured else story["spreads"][:1])
        ),
        (other["reports"][0], "not_relevant"),
    ]
    chosen = Random(seed).sample(labelled, Random(seed).randint(1, len(labelled)))
    return [{"text": text, "label": label} for text, label in chosen]


def story_records() -> Iterator[tuple[str, dict[str, Any]]]:
    """Each record with its task."""
    stories = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))["story"]
    for claims, texts in product(stories, repeat=2):
        english = "en" in (claims["lang"], texts["lang"])
        if claims is not texts and not (claims["group"] == texts["group"] and english):
            continue
        for claim, said, stance in judged(claims, texts):
            base = {"group": claims["group"], "lang": claims["lang"], "invented": True}
            for text in said:
                yield "stance", base | {"claim": claim, "text": text, "label": stance}
            if claims is texts and (stance in VERDICTS or claim in claims["open"]):
                other = next(s for s in stories if s["lang"] == texts["lang"] and s is not texts)
                yield (
                    "pages",
                    base | {"claim": claim, "pages": page_list(texts, said, stance, other, claim)},
                )
            spread = texts["spreads"][:1] if claim == claims["rumour"] else []
            for chosen in ([*spread, *said], said[:1]) if stance in VERDICTS else ():
                evidence = [{"url": None, "text": text} for text in chosen]
                yield (
                    "verdict",
                    base | {"claim": claim, "evidence": evidence, "label": VERDICTS[stance]},
                )
