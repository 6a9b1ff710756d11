"""The project's own recipes and corpus, and the converters that only they need."""
