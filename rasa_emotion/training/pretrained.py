"""A BERT-family encoder's weights and tokenizer, under one set of names."""

from __future__ import annotations

import re
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
import transformers

from rasa_emotion.errors import EmotionError

FAMILIES = ("bert", "distilbert", "roberta", "xlm-roberta", "camembert")
# Each part of a layer, and how the names of its weights end in BERT and in DistilBERT.
PARTS = {
    "query": "self/query|q_lin",
    "key": "self/key|k_lin",
    "value": "self/value|v_lin",
    "mix": "attention/output/dense|out_lin",
    "mix_norm": "attention/output/LayerNorm|sa_layer_norm",
    "expand": "intermediate/dense|lin1",
    "shrink": r"\d/output/dense|lin2",
    "shrink_norm": r"\d/output/LayerNorm|output_layer_norm",
}

Pair = tuple[np.ndarray, np.ndarray]


@dataclass(frozen=True)
class Pretrained:
    """A dense part is a kernel and a bias; a norm is a scale and a shift."""

    tokenizer: Any
    words: np.ndarray
    positions: np.ndarray
    norm: Pair
    layers: list[dict[str, Pair]]
    heads: int
    epsilon: float


def load_pretrained(name: str) -> Pretrained:
    """Load an encoder by its name on the Hugging Face hub, or from a folder."""
    transformers.logging.set_verbosity_error()
    warnings.filterwarnings("ignore", "`resume_download`", FutureWarning)  # Its own call.
    try:
        config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
        relative = getattr(config, "position_embedding_type", "absolute") != "absolute"
        if config.model_type not in FAMILIES or relative:
            raise ValueError(f"it is a {config.model_type}, not a plain {', '.join(FAMILIES)}")
        tokenizer = transformers.AutoTokenizer.from_pretrained(name)
        model = transformers.TFAutoModel.from_pretrained(name)
    except (OSError, ValueError) as error:
        raise EmotionError(f"Cannot load the encoder '{name}': {error}") from error
    weights = {variable.name: variable.numpy() for variable in model.weights}

    def find(pattern: str) -> list[np.ndarray]:
        return [value for key, value in weights.items() if re.search(pattern, key)]

    def pair(pattern: str) -> Pair:
        first, second = find(pattern)
        return first, second

    # RoBERTa counts positions from after its padding id.
    first = 0 if config.model_type in ("bert", "distilbert") else config.pad_token_id + 1
    # All tokens are of the first segment type, so that embedding is a constant.
    segment = sum(table[0] for table in find("token_type_embeddings"))
    return Pretrained(
        tokenizer=tokenizer,
        words=find("word_embeddings")[0],
        positions=find("position_embeddings")[0][first:] + segment,
        norm=pair("embeddings/LayerNorm"),
        layers=[
            {part: pair(rf"(?=layer_\._{number}/).*({end})/") for part, end in PARTS.items()}
            for number in range(config.num_hidden_layers)
        ],
        heads=config.num_attention_heads,
        epsilon=getattr(config, "layer_norm_eps", 1e-12),
    )
