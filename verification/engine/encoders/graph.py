"""Assemble an ONNX graph from ONNX Runtime's fused and quantised operators."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

Array = NDArray[Any]
_FUSED = {"DynamicQuantizeMatMul", "Gelu", "MultiHeadAttention"}


class Graph:
    def __init__(self) -> None:
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def op(self, kind: str, *inputs: str | Array | list[int], **attributes: Any) -> str:
        """Add an operator, and return the name of its output. Arrays become constants."""
        output = f"{kind}_{len(self._nodes)}"
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        domain = "com.microsoft" if kind in _FUSED else ""
        self._nodes.append(helper.make_node(kind, names, [output], domain=domain, **attributes))
        return output

    def dense(self, x: str, weight: Array, bias: Array, gain: Array | None = None) -> str:
        """A linear layer in int8. `gain` is that of the normalisation that made `x`, if one did.

        Plain int8 ruins the NLI model, because a few tokens and channels are far larger than the
        rest. So each token gets its own scale, and loud channels shift some size to the weights.
        """
        if gain is not None:
            loudness = np.sqrt(np.maximum(np.abs(gain) / np.median(np.abs(gain)), 1))
            x, weight = self.op("Mul", x, 1 / loudness), weight * loudness
        # Seven bits: with eight, processors without VNNI overflow and give other answers.
        scale = np.abs(weight).max(axis=1) / 63
        packed = np.round(weight / scale[:, None]).astype(np.int8).T
        peak = self.op("ReduceMax", self.op("Abs", x), axes=[-1])
        product = self.op("DynamicQuantizeMatMul", self.op("Div", x, peak), packed, scale)
        return self.op("Add", self.op("Mul", product, peak), bias)

    def finish(self, width: int, output: str) -> ModelProto:
        """The graph reads one text's token vectors, unpadded, and gives one flat vector."""
        flat = self.op("Reshape", output, [-1])
        graph = helper.make_graph(
            self._nodes,
            "encoder",
            [helper.make_tensor_value_info("tokens", TensorProto.FLOAT, [1, "length", width])],
            [helper.make_tensor_value_info(flat, TensorProto.FLOAT, ["size"])],
            self._constants,
        )
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=9)

    def _constant(self, value: Array | list[int]) -> str:
        array = np.array(value, dtype=np.int64) if isinstance(value, list) else value
        name = f"constant_{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.ascontiguousarray(array), name))
        return name
