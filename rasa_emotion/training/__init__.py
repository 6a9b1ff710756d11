"""Fitting models with TensorFlow, and exporting them as model folders."""
