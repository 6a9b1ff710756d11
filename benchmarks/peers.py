"""What users would otherwise pick. Each reads one message, text in and label out.

The DistilRoBERTa peers have an untrained head: it costs the same time as a trained one.
"""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import numpy as np

ENCODER = "distilbert/distilroberta-base"
LABELS = ("neutral", "happy", "sad", "angry")

Classifier = Callable[[str], str]


def export_int8(folder: Path) -> None:
    """The fused operators and int8 weights that ONNX Runtime's transformer tools produce."""
    from rasa_emotion.training.graph import INT8, MICROSOFT, Graph, quantised
    from rasa_emotion.training.pretrained import load_pretrained

    encoder, graph = load_pretrained(ENCODER), Graph(INT8)
    width, epsilon = encoder.words.shape[1], encoder.epsilon

    def added(x: str, change: str, norm: tuple[np.ndarray, np.ndarray]) -> str:
        return graph.add(
            "SkipLayerNormalization", change, x, *norm, epsilon=epsilon, domain=MICROSOFT
        )

    positions = graph.add("Slice", encoder.positions, [0], graph.add("Shape", "ids"))
    x = graph.add("Unsqueeze", graph.add("Add", graph.lookup(encoder.words, "ids"), positions), [0])
    x = graph.add("LayerNormalization", x, *encoder.norm, epsilon=epsilon)
    for layer in encoder.layers:
        kernel, bias = (
            np.concatenate([layer[part][i] for part in ("query", "key", "value")], axis=-1)
            for i in (0, 1)
        )
        weights, scales = quantised(kernel, axis=0, largest=127)
        values, scale, zero = graph.add("DynamicQuantizeLinear", x, outputs=3)
        inputs = (values, weights, bias, scale, scales, "", zero)
        mixed = graph.add("QAttention", *inputs, num_heads=encoder.heads, domain=MICROSOFT)
        x = added(x, graph.dense(mixed, layer["mix"]), layer["mix_norm"])
        wide = graph.add("Gelu", graph.dense(x, layer["expand"]), domain=MICROSOFT)
        x = added(x, graph.dense(wide, layer["shrink"]), layer["shrink_norm"])
    random = np.random.default_rng(0)
    pooler, head = (random.normal(0, 0.02, (width + 1, n)).astype(np.float32) for n in (width, 4))
    x = graph.add("Tanh", graph.dense(graph.add("Gather", x, [0], axis=1), (pooler[1:], pooler[0])))
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "model.onnx").write_bytes(graph.finish(x, graph.dense(x, (head[1:], head[0]))))
    encoder.tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"))


def int8(folder: Path) -> Classifier:
    import onnxruntime
    from tokenizers import Tokenizer

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(str(folder / "model.onnx"), options)
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.enable_truncation(512)

    def classify(text: str) -> str:
        ids = np.array(tokenizer.encode(text).ids, np.int32)
        return LABELS[session.run(["logits"], {"ids": ids, "turns": ids})[0].argmax()]

    return classify


def pipeline() -> Classifier:
    """On TensorFlow, the framework that a Rasa environment has."""
    import transformers

    transformers.logging.set_verbosity_error()
    model = transformers.TFAutoModelForSequenceClassification.from_pretrained(
        ENCODER, id2label=dict(enumerate(LABELS))
    )
    run = transformers.pipeline("text-classification", model=model, tokenizer=ENCODER)
    return lambda text: run(text, truncation=True)[0]["label"]


def vader() -> Classifier:
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    analyser = SentimentIntensityAnalyzer()

    def classify(text: str) -> str:
        """VADER cannot tell sad from angry."""
        score = analyser.polarity_scores(text)["compound"]
        return "happy" if score >= 0.5 else "negative" if score <= -0.5 else "neutral"

    return classify
