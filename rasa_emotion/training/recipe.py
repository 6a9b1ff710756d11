"""All that decides a training run, and the YAML file that states it."""

from __future__ import annotations

import difflib
import types
import typing
from dataclasses import dataclass, field, fields, is_dataclass
from pathlib import Path
from typing import Any, Literal

import yaml

from rasa_emotion.errors import EmotionError

DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
DEFAULTS: dict[str, dict[str, Any]] = {
    "bert": {"epochs": 3, "batch_size": 32, "learning_rate": 1e-4, "pooling": "mean"},
    "bilstm": {"epochs": 8, "batch_size": 64, "learning_rate": 3e-3, "pooling": "max"},
}
POOLINGS = {"bert": ("first", "mean"), "bilstm": ("last", "max")}
OWN_OPTIONS = {
    "bert": ("layers", "frozen_layers", "context_layers", "feed_forward"),
    "bilstm": ("vectors", "distant"),
}
FEWEST_STEPS = 200


@dataclass(frozen=True)
class Source:
    """A file of windows, and how each epoch draws on it."""

    path: Path
    # How many times over an epoch takes the file: 0.5 is a fresh random half.
    repeat: float = 1.0
    # The share of its rows whose context is replaced by that of any other row.
    swap_context: float = 0.0
    # How much of a row's target is the teacher's reading. A row with no label is all that.
    teacher_share: float = 0.5
    credit: str = ""

    def __post_init__(self) -> None:
        _require(self.repeat > 0, "repeat must be above 0")
        for name in ("swap_context", "teacher_share"):
            _require(0 <= getattr(self, name) <= 1, f"{name} must be from 0 to 1")


@dataclass(frozen=True)
class Recipe:
    """docs/training.md describes each option."""

    architecture: Literal["bert", "bilstm"]
    data: tuple[Source, ...]
    out: Path
    epochs: int
    batch_size: int
    learning_rate: float
    pooling: str
    dev: tuple[Path, ...] = ()
    dev_share: float = 0.1
    seed: int = 0
    patience: int = 2
    languages: tuple[str, ...] = ("en",)
    mood_weights: dict[str, float] = field(default_factory=dict)
    tokens: tuple[int, ...] = (64, 24, 16)
    encoder: str = DEFAULT_ENCODER
    layers: tuple[int, ...] = ()
    frozen_layers: int = 0
    context_layers: int | None = None
    feed_forward: int | None = None
    tune_embeddings: bool = False
    vectors: Path | None = None
    distant: Path | None = None
    back_translations: bool = False
    rows_per_label: int | None = None
    soft_labels: bool = True
    teacher: Path | None = None
    start_from: Path | None = None
    calibrate_on: tuple[Path, ...] = ()
    label_mix: dict[str, float] = field(default_factory=dict)
    quantise: bool = True
    credit: str = ""
    # Unless `epochs` is given, a small file gets as many as make FEWEST_STEPS.
    fewest_steps: int = 0

    def __post_init__(self) -> None:
        counts = ("epochs", "batch_size", "learning_rate", "patience", "rows_per_label")
        for name in (*counts, "context_layers", "feed_forward"):
            value = getattr(self, name)
            _require(value is None or value > 0, f"{name} must be above 0")
        for owner, names in OWN_OPTIONS.items():
            for name in names if owner != self.architecture else ():
                _require(not getattr(self, name), f"{name} is for the {owner} architecture only")
        poolings = POOLINGS[self.architecture]
        _require(self.pooling in poolings, f"pooling must be {' or '.join(poolings)}")
        _require(self.data, "data must name at least one file")
        _require(0 < self.dev_share < 1, "dev_share must be between 0 and 1")
        _require(0 <= self.seed < 2**31, "seed must be from 0 to 2147483647")
        _require(min(self.label_mix.values(), default=1) > 0, "label_mix needs shares above 0")
        _require(
            len(self.tokens) == 3 and self.tokens[0] and all(0 <= n <= 160 for n in self.tokens),
            "tokens must be three counts up to 160: of the current, bot and earlier turns",
        )
        _require(
            not (self.tune_embeddings and self.frozen_layers),
            "tune_embeddings needs frozen_layers: 0",
        )


def _require(kept: object, rule: str) -> None:
    if not kept:
        raise EmotionError(f"{rule}.")


def make_recipe(options: dict[str, Any]) -> Recipe:
    """A recipe from plain values, with the architecture's defaults for the rest."""
    architecture = options.get("architecture")
    if architecture not in list(DEFAULTS):
        raise EmotionError(f"architecture must be bert or bilstm, not {architecture!r}.")
    steps = {} if "epochs" in options else {"fewest_steps": FEWEST_STEPS}
    return _typed({**DEFAULTS[str(architecture)], **steps, **options}, Recipe, "the recipe", Path())


def read_options(path: Path) -> dict[str, Any]:
    """The options in a recipe file, with its paths taken from the file's own folder."""
    try:
        options = yaml.safe_load(path.read_bytes())
    except yaml.YAMLError as error:
        raise EmotionError(f"{path} is not valid YAML: {error}") from error
    if not isinstance(options, dict):
        raise EmotionError(f"{path} is not a recipe. For a file of windows, use --data.")
    return _typed_options(options, Recipe, str(path), path.parent)


def _typed_options(options: dict[str, Any], kind: Any, place: str, base: Path) -> dict[str, Any]:
    hints = typing.get_type_hints(kind)
    for name in options.keys() - hints.keys():
        close = difflib.get_close_matches(str(name), hints, n=1)
        mend = f"Did you mean {close[0]}?" if close else f"The options: {', '.join(hints)}."
        raise EmotionError(f"Unknown option '{name}' in {place}. {mend}")
    return {name: _typed(v, hints[name], f"{name} in {place}", base) for name, v in options.items()}


def _typed(value: Any, kind: Any, place: str, base: Path) -> Any:
    """A YAML value as the annotated type."""
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if origin is types.UnionType:
        return None if value is None else _typed(value, parts[0], place, base)
    if origin is tuple:
        items = value if isinstance(value, (list, tuple)) else [value]
        return tuple(_typed(item, parts[0], place, base) for item in items)
    if origin is dict and isinstance(value, dict):
        return {str(key): _typed(item, parts[1], place, base) for key, item in value.items()}
    if kind is Source and isinstance(value, (str, Path)):
        value = {"path": value}
    if isinstance(kind, type) and is_dataclass(kind) and isinstance(value, dict):
        for option in fields(kind):
            if option.name in ("path", "data", "out") and option.name not in value:
                raise EmotionError(f"{option.name} is missing from {place}.")
        return kind(**_typed_options(value, kind, place, base))
    if kind is Path and isinstance(value, (str, Path)):
        return (base / Path(value).expanduser()).resolve()
    if kind is float and type(value) in (int, str):
        try:
            return float(value)  # YAML reads 2e-5 as text.
        except ValueError:
            pass
    if type(value) is kind or (origin is Literal and value in parts):
        return value
    wanted = " or ".join(parts) if origin is Literal else (origin or kind).__name__
    raise EmotionError(f"{place} must be {wanted}, not {value!r}.")
