"""The BERT classifier as an ONNX graph."""

from __future__ import annotations

from typing import Any

import numpy as np

from rasa_emotion.encoding import CURRENT
from rasa_emotion.training.bert import Bert
from rasa_emotion.training.graph import MICROSOFT, Graph
from rasa_emotion.training.operations import GELU_SLOPE


def bert_graph(network: Bert, graph: Graph) -> bytes:
    positions = graph.add("Slice", network.positions, [0], graph.add("Shape", "ids"))
    x = graph.add("Unsqueeze", graph.add("Add", graph.lookup(network.words, "ids"), positions), [0])
    x = graph.add("LayerNormalization", x, *network.norm, epsilon=network.epsilon)
    # Once the context is set aside, `x` is the current message alone.
    context = None
    for place, block in enumerate(network.blocks):
        last = place == len(network.blocks) - 1
        if place == network.frozen:
            x = graph.add("Add", x, graph.add("Gather", network.turns, "turns"))
        tokens = graph.add("Concat", x, context, axis=1) if context else x
        if not context and (last or place == network.context_layers):
            others = graph.add("Greater", "turns", np.int32(CURRENT))
            x, context = graph.of_turn(x, CURRENT, axis=1), graph.add("Compress", x, others, axis=1)
        asking = _pooled(graph, x, network.pooling) if last else x
        if context:
            query = graph.dense(asking, block["query"])
            parts = [query, *_projections(graph, tokens, block, "key", "value")]
        else:
            parts = _projections(graph, x, block, "query", "key", "value")
        mixed = graph.add("MultiHeadAttention", *parts, num_heads=network.heads, domain=MICROSOFT)
        x = _added(graph, asking, mixed, block, "mix", network.epsilon)
        wide = graph.dense(x, block["expand"])
        wide = graph.add("QuickGelu", wide, alpha=GELU_SLOPE, domain=MICROSOFT)
        x = _added(graph, x, wide, block, "shrink", network.epsilon)
    # The last layer keeps little but the label. Its input still tells one message from another.
    pooled = graph.add("Concat", x, asking, axis=-1)
    return graph.finish(pooled, graph.dense(x, network.head, exact=True))


def _projections(graph: Graph, x: str, block: Any, *parts: str) -> list[str]:
    """Several projections of the same input, as one product."""
    kernel, bias = (np.concatenate([block[p][i].numpy() for p in parts], axis=-1) for i in (0, 1))
    return graph.add("Split", graph.dense(x, (kernel, bias)), axis=-1, outputs=len(parts))


def _pooled(graph: Graph, x: str, pooling: str) -> str:
    if pooling == "first":
        return graph.add("Gather", x, [0], axis=1)
    return graph.add("ReduceMean", x, axes=[1])


def _added(graph: Graph, x: str, source: str, block: Any, part: str, epsilon: float) -> str:
    total = graph.add("Add", x, graph.dense(source, block[part]))
    return graph.add("LayerNormalization", total, *block[f"{part}_norm"], epsilon=epsilon)
