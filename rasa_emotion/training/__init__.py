"""Fitting models with TensorFlow, and exporting them as model folders."""

import os

# Otherwise TensorFlow opens with a screen of notes on GPUs that the machine does not have.
os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
# A fifth faster, and TensorFlow turns it on by itself only for CPUs with AVX-512.
os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "1")
