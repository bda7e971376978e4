"""ONNX Runtime sessions, set up the one way that this product runs them."""

from pathlib import Path
from typing import Any


def open_session(graph: bytes | Path, threads: int = 1) -> Any:
    """Many short inputs are best run side by side, and a few dear ones on several threads."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # Waking a thread for each operator is slow, but one that spins for long wastes a core.
    options.add_session_config_entry("session.intra_op.spin_duration_us", "100")
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # The fused operator takes six times as long as the addition and normalisation that it replaces.
    options.add_session_config_entry(
        "optimization.disable_specified_optimizers", "SkipLayerNormFusion"
    )
    options.log_severity_level = 3
    options.enable_mem_pattern = False  # every input has another length
    options.enable_cpu_mem_arena = False  # or each model keeps the memory of its longest input
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
