"""Fits the network that chooses among a mined dictionary's senses: `python -m standsfor.training.guesser DATA`."""
