"""The encoders and the trained models that one piece of work runs with."""

from collections.abc import Mapping
from dataclasses import dataclass

from verification.engine.encoders.inference import Encoders
from verification.engine.learning.model import Model


@dataclass(frozen=True)
class Tools:
    encoders: Encoders
    models: Mapping[str, Model]  # by task
    # Set while training: a model whose scores feed another answers without the claim's own fold.
    out_of_fold: bool = False
