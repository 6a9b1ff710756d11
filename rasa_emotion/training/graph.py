"""Building an ONNX graph from ONNX Runtime's fused operators, which converters do not produce."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

MICROSOFT = "com.microsoft"
# Seven bits: without VNNI, x86 adds pairs of products in 16 bits, which eight would overflow.
LARGEST_WEIGHT = 63
# From fastest to most exact. A base-sized encoder gives a few tokens huge values, and with one
# scale for a whole window these leave the other tokens no resolution.
PRECISIONS = INT8, INT8_BY_TOKEN, FLOAT = "int8", "int8 by token", "float32"


class Graph:
    """Reads one window: `ids` and `turns` in, `pooled` and `logits` out."""

    def __init__(self, precision: str) -> None:
        self.precision, self.quantise = precision, precision != FLOAT
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def add(self, operator: str, *inputs: Any, outputs: int = 1, **attributes: Any) -> Any:
        """Add a node. An input is another node's output, "" for none, or a constant."""
        names = [item if isinstance(item, str) else self._constant(item) for item in inputs]
        results = [f"n{len(self._nodes)}_{number}" for number in range(outputs)]
        self._nodes.append(helper.make_node(operator, names, results, **attributes))
        return results[0] if outputs == 1 else results

    def dense(self, x: str, layer: Sequence[Any], exact: bool = False) -> str:
        kernel, bias = layer
        if exact or not self.quantise:
            return self.add("Add", self.add("MatMul", x, kernel), bias)
        weights, scales = quantised(np.array(kernel), axis=0, largest=LARGEST_WEIGHT)
        if self.precision == INT8:
            return self.add("DynamicQuantizeMatMul", x, weights, scales, "", bias, domain=MICROSOFT)
        size = self.add(
            "Add", self.add("ReduceMax", self.add("Abs", x), axes=[-1]), np.float32(1e-6)
        )
        x = self.add("Div", x, size)
        product = self.add("DynamicQuantizeMatMul", x, weights, scales, domain=MICROSOFT)
        return self.add("Add", self.add("Mul", product, size), bias)

    def lookup(self, table: Any, ids: str) -> str:
        if not self.quantise:
            return self.add("Gather", table, ids)
        rows, scales = quantised(np.array(table), axis=1, largest=127)
        found = self.add("Cast", self.add("Gather", rows, ids), to=TensorProto.FLOAT)
        return self.add("Mul", found, self.add("Gather", scales[:, None], ids))

    def of_turn(self, x: str, turn: int, axis: int) -> str:
        """The tokens of one turn."""
        return self.add("Compress", x, self.add("Equal", "turns", np.int32(turn)), axis=axis)

    def finish(self, pooled: str, logits: str) -> bytes:
        for name, source in (("pooled", pooled), ("logits", logits)):
            self._nodes.append(helper.make_node("Reshape", [source, self._constant([-1])], [name]))
        graph = helper.make_graph(
            self._nodes,
            "rasa_emotion",
            [helper.make_tensor_value_info(n, TensorProto.INT32, ["n"]) for n in ("ids", "turns")],
            [
                helper.make_tensor_value_info(n, TensorProto.FLOAT, [n])
                for n in ("pooled", "logits")
            ],
            self._constants,
        )
        sets = [helper.make_opsetid("", 17), helper.make_opsetid(MICROSOFT, 1)]
        return helper.make_model(graph, opset_imports=sets, ir_version=8).SerializeToString()

    def _constant(self, value: Any) -> str:
        array = np.array(value, np.int64) if isinstance(value, list) else np.array(value)
        self._constants.append(numpy_helper.from_array(array, f"c{len(self._constants)}"))
        return self._constants[-1].name


def quantised(weights: np.ndarray, axis: int, largest: int) -> tuple[np.ndarray, np.ndarray]:
    """int8 weights, and a scale for each line along `axis`."""
    scales = np.maximum(np.abs(weights).max(axis=axis, keepdims=True), 1e-8) / largest
    return np.round(weights / scales).astype(np.int8), scales.squeeze(axis).astype(np.float32)
