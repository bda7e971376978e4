"""Turn a pretrained model's weights into what a worker runs: a graph and a table of tokens.

The graph is written for one unpadded text, so it needs no masks, and its outputs never depend on
a batch. The token table is most of each model; it stays outside the graph, mapped from disk.
"""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import safe_open

from verification.engine.encoders.graph import Array, Graph
from verification.engine.encoders.pretrained import Pretrained


def export(source: Pretrained, original: Path, target: Path) -> None:
    config = json.loads((original / "config.json").read_text(encoding="utf-8"))
    weights = _Weights(original / "model.safetensors")
    _write_table(weights["embeddings.word_embeddings.weight"], target)
    (target / "graph.onnx").write_bytes(_Transformer(config, weights, source.max_tokens).build())
    if not source.vocabulary_of:
        shutil.copyfile(original / "tokenizer.json", target / "tokenizer.json")


def _write_table(table: Array, target: Path) -> None:
    peaks = np.maximum(table.max(axis=1, keepdims=True), -table.min(axis=1, keepdims=True))
    scales = np.maximum(peaks, 1e-8) / 127
    table /= scales
    np.save(target / "tokens.npy", np.round(table, out=table).astype(np.int8))
    np.save(target / "scales.npy", scales)


class _Weights:
    """Read one array at a time, since the largest model would take 2 GB all at once."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def __getitem__(self, name: str) -> Array:
        with safe_open(self._path, "numpy") as file:
            [key] = {name, f"roberta.{name}", f"deberta.{name}"} & {*file.keys()}
            return np.asarray(file.get_tensor(key), dtype=np.float32)


class _Transformer:
    """BERT, XLM-RoBERTa and DeBERTa-v3, which differ only in positions and in their heads."""

    def __init__(self, config: dict[str, Any], weights: _Weights, max_tokens: int) -> None:
        self.config, self.weights, self.max_tokens = config, weights, max_tokens
        self.kind = config["model_type"]
        self.width, self.heads = config["hidden_size"], config["num_attention_heads"]
        self.graph = Graph()
        self.op = self.graph.op
        self.gains: dict[str, Array] = {}  # of each normalisation, by its output
        self.length = self.op("Shape", "tokens", start=1, end=2)

    def build(self) -> bytes:
        x = self._norm(self._with_positions("tokens"), "embeddings.LayerNorm")
        layers = self.config["num_hidden_layers"]
        for layer in range(layers):
            # A classifier reads the first token alone, so the last layer works out no other.
            first_only = layer == layers - 1 and self.kind != "bert"
            x = self._layer(x, f"encoder.layer.{layer}", first_only)
        return bytes(self.graph.finish(self.width, self._head(x)).SerializeToString())

    def _with_positions(self, x: str) -> str:
        if self.kind == "deberta-v2":
            return x
        first = 2 if self.kind == "xlm-roberta" else 0
        table = self.weights["embeddings.position_embeddings.weight"][first:][: self.max_tokens]
        table = table + self.weights["embeddings.token_type_embeddings.weight"][0]
        return self.op("Add", x, self.op("Slice", table, [0], self.length))

    def _layer(self, x: str, name: str, first_only: bool) -> str:
        attended = self._attention(x, f"{name}.attention.self")
        if first_only:
            x, attended = (self.op("Slice", part, [0], [1], [1]) for part in (x, attended))
        attended = self.graph.dense(attended, *self._linear(f"{name}.attention.output.dense"))
        x = self._norm(self.op("Add", x, attended), f"{name}.attention.output.LayerNorm")
        inner = self.graph.dense(x, *self._linear(f"{name}.intermediate.dense"), self.gains[x])
        outer = self.graph.dense(self.op("Gelu", inner), *self._linear(f"{name}.output.dense"))
        return self._norm(self.op("Add", x, outer), f"{name}.output.LayerNorm")

    def _attention(self, x: str, name: str) -> str:
        relative = self.kind == "deberta-v2"
        suffix = "_proj" if relative else ""
        parts = [self._linear(f"{name}.{part}{suffix}") for part in ("query", "key", "value")]
        weights, biases = (np.concatenate(side) for side in zip(*parts, strict=True))
        joined = self.graph.dense(x, weights, biases, self.gains[x])
        query, key, value = (
            self.op("Slice", joined, [at * self.width], [(at + 1) * self.width], [2])
            for at in range(3)
        )
        scale = (self.width // self.heads * (3 if relative else 1)) ** -0.5
        bias = ""
        if relative:
            distances = self._distance_vectors()
            as_query, as_key = ((distances @ weight.T + add) * scale for weight, add in parts[:2])
            of_keys = self.op("Transpose", self._by_distance(key, as_query), perm=[0, 1, 3, 2])
            bias = self.op("Add", self._by_distance(query, as_key[::-1]), of_keys)
        return self.op(
            "MultiHeadAttention", query, key, value, "", "", bias, num_heads=self.heads, scale=scale
        )

    def _distance_vectors(self) -> Array:
        """DeBERTa's vector for each distance from 1 - max_tokens up. Far ones share buckets."""
        buckets = self.config["position_buckets"]
        near = buckets // 2
        distance = np.arange(1 - self.max_tokens, self.max_tokens)
        size = np.abs(distance)
        reach = np.log((self.config["max_position_embeddings"] - 1) / near)
        far = np.ceil(np.log(np.maximum(size, near) / near) / reach * (near - 1)) + near
        rows = np.where(size <= near, distance, far * np.sign(distance)).astype(int) + buckets
        table = self.weights["encoder.rel_embeddings.weight"][rows]
        centred = table - table.mean(axis=1, keepdims=True)
        normed = centred / np.sqrt(table.var(axis=1, keepdims=True) + self.config["layer_norm_eps"])
        gain, shift = self._linear("encoder.LayerNorm")
        return np.asarray(normed * gain + shift)

    def _by_distance(self, x: str, vectors: Array) -> str:
        """For tokens i and j: token i's product with the vector at j - i from the middle."""
        op, length, middle = self.op, self.length, self.max_tokens
        table = vectors.reshape(len(vectors), self.heads, -1).transpose(1, 2, 0)
        window = op(
            "Slice", table, op("Sub", [middle], length), op("Add", [middle - 1], length), [2]
        )
        by_head = op("Transpose", op("Reshape", x, [1, 0, self.heads, -1]), perm=[0, 2, 1, 3])
        flat = op("Reshape", op("MatMul", by_head, window), [1, self.heads, -1])
        # Reading rows one cell shorter than they were written shifts row i by i: no gather needed.
        shifted = op("Slice", flat, op("Sub", length, [1]), [-1], [2])
        rows = op("Reshape", shifted, op("Concat", [1, self.heads], length, [-1], axis=0))
        return op("Slice", rows, [0], length, [3])

    def _head(self, x: str) -> str:
        """The embedder gives its mean token; a classifier its logits, then what they read."""
        if self.kind == "bert":
            return self.op("ReduceMean", x, axes=[1])
        pooler, activation, classifier = {
            "xlm-roberta": ("classifier.dense", "Tanh", "classifier.out_proj"),
            "deberta-v2": ("pooler.dense", "Gelu", "classifier"),
        }[self.kind]
        pooled = self.op(activation, self._exact(x, pooler))
        return self.op("Concat", self._exact(pooled, classifier), pooled, axis=2)

    def _exact(self, x: str, name: str) -> str:
        weight, bias = self._linear(name)
        return self.op("Add", self.op("MatMul", x, weight.T), bias)

    def _norm(self, x: str, name: str) -> str:
        epsilon = self.config["layer_norm_eps"]
        gain, shift = self._linear(name)
        normed = self.op("LayerNormalization", x, gain, shift, epsilon=epsilon)
        self.gains[normed] = gain
        return normed

    def _linear(self, name: str) -> tuple[Array, Array]:
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
