"""A tiny corpus, and tiny real encoders of each family."""

import itertools
import string

from rasa_emotion import Window
from rasa_emotion.corpora import Example
from rasa_emotion.corpora.writing import write_csv

CUES = {"neutral": "listed", "happy": "lovely", "sad": "gloomy", "angry": "rubbish"}
THINGS = ["order", "parcel", "lamp", "card", "ticket", "phone", "bill", "chair", "book", "room"]
FRAMES = ["my {} is {}", "this {} looks {}", "the {} was {} today", "{} {}", "that {} seems {}"]


def examples(cues=CUES):
    for thing, frame in itertools.product(THINGS, FRAMES):
        for label, cue in cues.items():
            window = Window(f"about my {thing}", "go on", frame.format(thing, cue))
            yield Example(window, label, conversation=thing + frame)


def write_windows(path, cues=CUES):
    write_csv(path, examples(cues))
    return path


def write_encoder(folder, family):
    import tensorflow as tf
    import transformers

    words = {word for e in examples() for turn in e.window.turns for word in turn.split()}
    vocabulary = ["[CLS]", "[PAD]", "[SEP]", "[UNK]", "[MASK]", *sorted(words), *string.punctuation]
    (folder / "vocab.txt").write_text("\n".join(vocabulary))
    tokenizer = transformers.BertTokenizerFast(str(folder / "vocab.txt"))
    tokenizer.save_pretrained(folder)
    config = transformers.AutoConfig.for_model(
        family,
        vocab_size=len(vocabulary),
        hidden_size=32,
        num_hidden_layers=3,
        num_attention_heads=2,
        initializer_range=0.1,
        pad_token_id=1,
        **{"hidden_dim" if family == "distilbert" else "intermediate_size": 64},
    )
    tf.keras.utils.set_random_seed(0)
    model = transformers.TFAutoModel.from_config(config)
    model(model.dummy_inputs)
    model.save_pretrained(folder)
    return folder
