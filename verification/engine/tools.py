"""The tools that come with the package."""

from pathlib import Path

from verification.engine.encoders.inference import Encoders
from verification.engine.learning.files import read_model
from verification.engine.learning.tools import Tools

__all__ = ["SHIPPED", "Tools", "shipped_tools"]

SHIPPED = Path(__file__).parent / "shipped"


def shipped_tools(cache: Path | None = None) -> Tools:
    """The models in the package. `cache` is a file that keeps encoder outputs, for training."""
    models = {path.stem: read_model(path.read_bytes()) for path in SHIPPED.glob("*.model")}
    return Tools(Encoders(cache), models)
