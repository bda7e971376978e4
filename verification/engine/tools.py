"""The encoders and the trained models that one piece of work runs with."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from verification.engine.encoders.inference import Encoders
from verification.engine.learning.files import read_model
from verification.engine.learning.model import Model

SHIPPED = Path(__file__).parent / "shipped"


@dataclass(frozen=True)
class Tools:
    encoders: Encoders
    models: Mapping[str, Model]  # by task
    # Set while training: a model whose scores feed another answers without the claim's own fold.
    out_of_fold: bool = False


def shipped_tools(cache: Path | None = None) -> Tools:
    """The models in the package. `cache` is a file that keeps encoder outputs, for training."""
    models = {path.stem: read_model(path.read_bytes()) for path in SHIPPED.glob("*.model")}
    return Tools(Encoders(cache), models)
