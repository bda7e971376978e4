"""The three pretrained models, each pinned to one revision."""

from dataclasses import dataclass

# Raise it when an export's outputs change: exports, cached outputs and model cards carry it.
EXPORT_VERSION = "1"


@dataclass(frozen=True)
class Pretrained:
    name: str
    repository: str
    revision: str
    max_tokens: int


RELEVANCE = Pretrained(
    "relevance",
    "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1",
    "1427fd652930e4ba29e8149678df786c240d8825",
    max_tokens=160,
)
ENTAILMENT = Pretrained(
    "entailment",
    "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
    "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
    max_tokens=192,
)
EMBEDDING = Pretrained(
    "embedding",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    max_tokens=128,
)
PRETRAINED = (RELEVANCE, ENTAILMENT, EMBEDDING)
