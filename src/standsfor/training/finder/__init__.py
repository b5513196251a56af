"""Rebuilds the finder's weights: `python -m standsfor.training.finder DATA`."""
