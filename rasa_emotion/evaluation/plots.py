"""The confusion matrix and the calibration curve, as pictures. Needs the `train` extra."""

from __future__ import annotations

import numpy as np
from matplotlib.figure import Figure

from rasa_emotion.evaluation.scoring import Evaluation


def confusion_plot(evaluation: Evaluation) -> Figure:
    """Cells are shaded by their share of the row, or neutral would drown the rest."""
    counts = np.array(evaluation.confusion)
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    side = max(4.8, 0.5 * len(counts))
    figure = Figure(figsize=(side * 1.2, side), dpi=150, constrained_layout=True)
    axes = figure.subplots()
    image = axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    figure.colorbar(image, label="share of the true label's rows", shrink=0.8)
    for (row, column), count in np.ndenumerate(counts):
        colour = "white" if shares[row, column] > 0.55 else "black"
        axes.text(column, row, f"{count:,}", ha="center", va="center", color=colour)
    # Matplotlib reads text between dollar signs as a formula.
    names = [label.replace("$", r"\$") for label in evaluation.labels]
    axes.set_xticks(range(len(names)), names, rotation=90 if len(names) > 5 else 0)
    axes.set_yticks(range(len(names)), names)
    axes.set(xlabel="read as", ylabel="true label", title=f"Confusion, {evaluation.rows:,} rows")
    return figure


def calibration_plot(evaluation: Evaluation) -> Figure:
    bins = evaluation.calibration
    confidence = [each.confidence for each in bins]
    figure = Figure(figsize=(5, 6), dpi=150, constrained_layout=True)
    curve, rows = figure.subplots(2, sharex=True, gridspec_kw={"height_ratios": [4, 1]})
    curve.plot([0, 1], [0, 1], "--", color="grey", label="perfect calibration")
    curve.plot(confidence, [each.accuracy for each in bins], "o-", label="model", clip_on=False)
    title = f"Expected calibration error {evaluation.calibration_error:.1%}"
    curve.set(xlim=(0, 1), ylim=(0, 1), ylabel="accuracy", title=title)
    curve.legend(loc="upper left")
    rows.bar(confidence, [each.rows for each in bins], width=0.04)
    rows.set(xlabel="confidence", ylabel="rows")
    return figure
