"""The pretrained models, each pinned to one revision."""

from dataclasses import dataclass

# Raise it when an export's outputs change: exports, cached outputs and model cards carry it.
EXPORT_VERSION = "1"


@dataclass(frozen=True)
class Pretrained:
    name: str
    repository: str
    revision: str
    max_tokens: int
    # A tokeniser takes most of a second to load, so models with one vocabulary share one.
    vocabulary_of: "Pretrained | None" = None
    # A reader's outputs for "supports", "refutes" and "neither", by their places.
    sides: tuple[int, int, int] = (0, 2, 1)
    large: bool = False  # it gets an input or two at a time, so each is shared among the cores

    @property
    def identity(self) -> str:
        return f"{self.repository}@{self.revision[:12]}"


RELEVANCE = Pretrained(
    "relevance",
    "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1",
    "1427fd652930e4ba29e8149678df786c240d8825",
    max_tokens=160,
)
EMBEDDING = Pretrained(
    "embedding",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    max_tokens=128,
    vocabulary_of=RELEVANCE,
)
MULTILINGUAL_BASE = Pretrained(
    "entailment",
    "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
    "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
    max_tokens=192,
)
MULTILINGUAL_LARGE = Pretrained(
    "multilingual-large",
    "joeddav/xlm-roberta-large-xnli",
    "b227ee8435ceadfa86dc1368a34254e2838bf242",
    max_tokens=256,
    vocabulary_of=RELEVANCE,
    sides=(2, 0, 1),
    large=True,
)
ENGLISH_BASE = Pretrained(
    "english-base",
    "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
    "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    max_tokens=256,
)
ENGLISH_LARGE = Pretrained(
    "english-large",
    "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli",
    "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7",
    max_tokens=256,
    vocabulary_of=ENGLISH_BASE,
    large=True,
)
READERS = (MULTILINGUAL_BASE, MULTILINGUAL_LARGE, ENGLISH_BASE, ENGLISH_LARGE)
PRETRAINED = (RELEVANCE, EMBEDDING, *READERS)
