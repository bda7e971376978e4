"""Cut texts into an encoder's tokens.

SentencePiece made these vocabularies. It holds one in a sixth of the memory that Hugging Face's
tokeniser needs, and never takes a page's "[SEP]" for the mark between the page and the claim.
"""

import base64
import json
from pathlib import Path
from typing import Any

from sentencepiece import SentencePieceProcessor, sentencepiece_model_pb2

_CHARACTERS_A_TOKEN = 12  # generous: text past this many a token would be cut off anyway


class Tokeniser:
    """It is safe to share between threads."""

    def __init__(self, folder: Path) -> None:
        described = json.loads((folder / "tokenizer.json").read_bytes())
        self._processor = SentencePieceProcessor(model_proto=_as_sentencepiece(described))
        forms = described["post_processor"]
        marks = {name: mark["ids"] for name, mark in forms["special_tokens"].items()}
        # For one text and for two: the marks in their order, with None in the place of each text.
        self._forms = [
            [marks[part["SpecialToken"]["id"]] if "SpecialToken" in part else None for part in form]
            for form in (forms["single"], forms["pair"])
        ]

    def tokens(self, texts: tuple[str, ...], most: int) -> list[int]:
        """One text or two, between their marks. The longer text is the first to be cut short."""
        form = self._forms[len(texts) - 1]
        room = most - sum(len(mark) for mark in form if mark)
        parts = [self._processor.encode(text[: most * _CHARACTERS_A_TOKEN]) for text in texts]
        *shorter, longest = sorted(parts, key=len)
        for part in shorter:
            del part[room // 2 :]
        del longest[room - sum(map(len, shorter)) :]
        return [token for mark in form for token in mark or parts.pop(0)]


def _as_sentencepiece(described: dict[str, Any]) -> bytes:
    model = sentencepiece_model_pb2.ModelProto()  # type: ignore[attr-defined]  # made on import
    kinds = model.SentencePiece
    special = {token["id"]: kinds.CONTROL for token in described["added_tokens"]}
    special[described["model"]["unk_id"]] = kinds.UNKNOWN
    for number, (piece, score) in enumerate(described["model"]["vocab"]):
        model.pieces.add(piece=piece, score=score, type=special.get(number))
    steps = described["normalizer"].get("normalizers", [described["normalizer"]])
    [folding] = (step["precompiled_charsmap"] for step in steps if step["type"] == "Precompiled")
    model.normalizer_spec.precompiled_charsmap = base64.b64decode(folding)
    return bytes(model.SerializeToString())
