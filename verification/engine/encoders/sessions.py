"""ONNX Runtime sessions, set up the one way that this product runs them."""

from pathlib import Path
from typing import Any


def open_session(graph: bytes | Path) -> Any:
    """One thread a call: several short inputs side by side beat one input on several threads."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    options.enable_mem_pattern = False  # every input has another length
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
