import numpy as np
import onnx
import pytest
import tensorflow as tf
import transformers

from rasa_emotion import Detector, EmotionError, Window
from rasa_emotion.card import Card
from rasa_emotion.encoding import BOT, CURRENT, EARLIER
from rasa_emotion.model_folder import GRAPH, TOKENIZER, locate
from rasa_emotion.training import operations
from rasa_emotion.training.architectures import build_model
from rasa_emotion.training.bilstm import BiLstm
from rasa_emotion.training.dataset import Row, load_dataset
from rasa_emotion.training.fit import keras_logits
from rasa_emotion.training.graph import PRECISIONS, Graph
from rasa_emotion.training.recipe import make_recipe
from tests.training.tiny import write_encoder

WINDOWS = [
    Window("my lamp", "go on", "the lamp was gloomy today"),
    Window(),
    Window("", "go", "bill"),
]


@pytest.fixture(autouse=True)
def full_precision(monkeypatch):
    monkeypatch.setattr(operations, "product_type", lambda: tf.float32)


def build(options):
    recipe = make_recipe(options)
    return build_model(recipe, load_dataset(recipe))


@pytest.mark.parametrize("family", ["bert", "roberta", "distilbert"])
def test_the_encoder_computes_what_transformers_does(family, options, tmp_path):
    folder = write_encoder(tmp_path, family)
    model = build(options | {"encoder": str(folder), "pooling": "first"})
    ids, turns = (tf.constant(part[None]) for part in model.encoder.encode(WINDOWS[0]))
    first = transformers.TFAutoModel.from_pretrained(folder)(ids).last_hidden_state[:, 0]
    assert model.network((ids, turns)).numpy() == pytest.approx(
        (first @ model.network.head[0]).numpy(), abs=5e-3
    )


@pytest.mark.parametrize(
    "shape",
    [
        {"pooling": "first", "frozen_layers": 2},
        {"context_layers": 1, "feed_forward": 24},
        {"layers": [1]},
        {"architecture": "bilstm", "pooling": "last"},
        {"architecture": "bilstm", "pooling": "max"},
    ],
    ids=str,
)
def test_the_graph_computes_what_keras_does_on_a_padded_batch(shape, options):
    model = build(options | shape)
    for variable in model.network.trainable_variables:
        variable.assign_add(tf.random.normal(variable.shape, stddev=0.05))
    rows = [Row(window, np.zeros(4)) for window in WINDOWS]
    expected = keras_logits(
        lambda *x: model.network(tuple(map(tf.constant, x))), model.encoder, rows
    )
    card = Card("test", tuple("abcd"), ("en",), model.encoding, 1.0, (0.0,) * 4, {})
    for precision, tolerance in zip(PRECISIONS, (0.08, 0.08, 1e-4), strict=True):
        files = {GRAPH: model.export(Graph(precision)), TOKENIZER: model.tokenizer}
        assert Detector(card, files).features(WINDOWS)[1] == pytest.approx(expected, abs=tolerance)


def test_turns_one_and_three_share_weights():
    network = BiLstm(np.random.default_rng(0).normal(size=(9, 8)), 4, "last", tune=False)
    ids = tf.constant([[4, 5, 4, 5, 4, 5]])
    turns = tf.constant([[CURRENT, CURRENT, BOT, BOT, EARLIER, EARLIER]])
    current, bot, earlier = (network.read(ids, turns, t).numpy() for t in (CURRENT, BOT, EARLIER))
    assert current.shape == (1, 128)
    assert np.array_equal(current, earlier)
    assert not np.allclose(current, bot)
    assert all(variable is not network.words for variable in network.trainable_variables)


@pytest.mark.parametrize(
    ("ours", "plain"),
    [
        (operations.gelu, lambda x: x * tf.sigmoid(1.702 * x)),
        (
            lambda x: operations.layer_norm(x, (tf.ones(6), tf.zeros(6)), 1e-3),
            tf.keras.layers.LayerNormalization(),
        ),
    ],
)
def test_written_out_gradients_equal_automatic_ones(ours, plain):
    x, weights = tf.random.stateless_normal([2, 3, 6], seed=(1, 2))
    with tf.GradientTape(persistent=True) as tape:
        tape.watch(x)
        outputs = [function(x) * weights for function in (ours, plain)]
    first, second = (tape.gradient(output, x).numpy() for output in outputs)
    assert first == pytest.approx(second, abs=1e-4)


@pytest.mark.parametrize("model", ["bert", "bilstm"])
def test_products_cannot_overflow_on_a_cpu_without_vnni(model):
    graph = onnx.load(locate(model) / GRAPH).graph
    used = {name for node in graph.node if "Quantize" in node.op_type for name in node.input}
    weights = [onnx.numpy_helper.to_array(c) for c in graph.initializer if c.name in used]
    largest = max(np.abs(array).max() for array in weights if array.dtype == np.int8)
    assert 2 * 255 * int(largest) < 2**15


def test_an_encoder_that_is_not_there_is_named(options, tmp_path):
    with pytest.raises(EmotionError, match="Cannot load the encoder"):
        build(options | {"encoder": str(tmp_path)})
