"""The public set `desk`: claims about real news, with the sentences that decide them."""

from collections.abc import Iterator
from pathlib import Path
from zlib import crc32

from training.files import Line, read
from verification.engine.text.sentences import split_sentences

_SHORTEST = 16  # characters; less could stand in any sentence


def desk_claims(data: Path, set_aside: bool) -> list[Line]:
    """The claims on a third of the articles are set aside, and guide no choice."""
    claims = read(data / "desk/claims.jsonl.gz")
    return [c for c in claims if (crc32(c["group"].encode()) % 3 == 0) == set_aside]


def decides(claim: Line, passage: str) -> bool:
    """Whether the passage has one of the deciding sentences, or is part of one."""
    passage, because = " ".join(passage.split()), " ".join(claim["because"].split())
    pieces = (piece for run in because.split("…") for piece in _sentences(run, claim["lang"]))
    return any(len(piece) >= _SHORTEST and piece in passage for piece in pieces) or (
        len(passage) >= _SHORTEST and passage in because
    )


def passage_records(data: Path) -> Iterator[Line]:
    """Each set-aside claim that its article settles, with that article's sentences as passages."""
    texts = {article["id"]: article["text"] for article in read(data / "desk/articles.jsonl.gz")}
    for claim in desk_claims(data, set_aside=True):
        if claim["label"] != "insufficient":
            passages = [
                {"text": sentence, "label": "useful" if decides(claim, sentence) else "not_useful"}
                for sentence in _sentences(texts[claim["group"]], claim["lang"])
            ]
            named = {key: claim[key] for key in ("id", "group", "lang")}
            yield named | {"claim": claim["core"], "passages": passages}


def _sentences(text: str, language: str) -> list[str]:
    return [text[start:end] for start, end in split_sentences(text, language)]
