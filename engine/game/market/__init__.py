"""Creatures for sale at fixed prices. A listed creature stays its seller's, out of play, until it is bought."""
