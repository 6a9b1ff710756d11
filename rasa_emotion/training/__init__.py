"""Fitting models with TensorFlow, and exporting them as model folders."""

import os

# Otherwise TensorFlow opens with a screen of notes on GPUs that the machine does not have.
os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
