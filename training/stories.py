"""Write the invented stories as records to train on: `stories.py FOLDER`.

The public sets have few debunks, wrong figures or bare rumours, and nothing in Spanish or Greek.
"""

import json
import sys
import tomllib
from collections.abc import Iterator
from itertools import product
from pathlib import Path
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


def records(stories: list[Story]) -> Iterator[tuple[str, dict[str, Any]]]:
    for claims, texts in product(stories, repeat=2):
        english = "en" in (claims["lang"], texts["lang"])
        if claims is not texts and not (claims["group"] == texts["group"] and english):
            continue
        for claim, said, stance in judged(claims, texts):
            base = {"group": claims["group"], "lang": claims["lang"], "invented": True}
            for text in said:
                yield "stance", base | {"claim": claim, "text": text, "label": stance}
            spread = texts["spreads"][:1] if claim == claims["rumour"] else []
            for chosen in ([*spread, *said], said[:1]) if stance in VERDICTS else ():
                evidence = [{"url": None, "text": text} for text in chosen]
                yield (
                    "verdict",
                    base | {"claim": claim, "evidence": evidence, "label": VERDICTS[stance]},
                )


def main(folder: Path) -> None:
    stories = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))["story"]
    found = list(records(stories))
    for task in ("stance", "verdict"):
        lines = [
            json.dumps({"id": f"stories-{number}", **record}, ensure_ascii=False) + "\n"
            for number, (kind, record) in enumerate(found)
            if kind == task
        ]
        (folder / task).mkdir(parents=True, exist_ok=True)
        (folder / task / "stories.jsonl").write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
