"""The contextual BiLSTM as an ONNX graph."""

from __future__ import annotations

from typing import Any

import numpy as np

from rasa_emotion.encoding import BOT, CURRENT, EARLIER
from rasa_emotion.training.bilstm import UNITS, BiLstm
from rasa_emotion.training.graph import LARGEST_WEIGHT, MICROSOFT, Graph, quantised

# Keras orders an LSTM's gates input, forget, cell, output; ONNX wants input, output, forget, cell.
GATES = np.arange(4 * UNITS).reshape(4, UNITS)[[0, 3, 1, 2]].ravel()


def bilstm_graph(network: BiLstm, graph: Graph) -> bytes:
    vectors = graph.add("Unsqueeze", graph.lookup(network.words, "ids"), [1])
    summaries = []
    for turn in (CURRENT, BOT, EARLIER):
        states, last = _lstm(graph, graph.of_turn(vectors, turn, axis=0), network.reader(turn))
        summary = last if network.pooling == "last" else graph.add("ReduceMax", states, axes=[0])
        summaries.append(graph.add("Reshape", summary, [1, -1]))
    joined = graph.add("Concat", *summaries, axis=1)
    hidden = graph.add("Relu", graph.dense(joined, network.hidden.get_weights(), exact=True))
    return graph.finish(joined, graph.dense(hidden, network.head.get_weights(), exact=True))


def _lstm(graph: Graph, x: str, reader: Any) -> list[str]:
    directions = zip(*(lstm.get_weights() for lstm in reader), strict=True)
    kernel, recurrent, bias = (np.stack(both)[..., GATES] for both in directions)
    bias = np.concatenate([bias, np.zeros_like(bias)], axis=1)
    options: dict[str, Any] = {"hidden_size": UNITS, "direction": "bidirectional", "outputs": 2}
    if not graph.quantise:
        return graph.add(
            "LSTM", x, kernel.swapaxes(1, 2), recurrent.swapaxes(1, 2), bias, **options
        )
    kernel, kernel_scales = quantised(kernel, axis=1, largest=LARGEST_WEIGHT)
    recurrent, recurrent_scales = quantised(recurrent, axis=1, largest=LARGEST_WEIGHT)
    zeros = np.zeros(kernel_scales.shape, np.int8)
    inputs = (
        x,
        kernel,
        recurrent,
        bias,
        "",
        "",
        "",
        "",
        kernel_scales,
        zeros,
        recurrent_scales,
        zeros,
    )
    return graph.add("DynamicQuantizeLSTM", *inputs, domain=MICROSOFT, **options)
