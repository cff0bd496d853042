"""The discriminative model that chooses a word's translation."""
