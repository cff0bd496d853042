"""The supersense tagger."""
