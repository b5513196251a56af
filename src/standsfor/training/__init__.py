"""Makes models from labelled data."""
