"""The engine: plain Python, with no Django and no database."""

import os

# ONNX Runtime and the hub's client report to their makers unless these are set before they load.
# Only the engine loads them, and child processes inherit the variables.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
