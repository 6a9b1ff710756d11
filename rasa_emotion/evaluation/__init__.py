"""Score a model on labelled windows: metrics, the worst errors and plots."""
