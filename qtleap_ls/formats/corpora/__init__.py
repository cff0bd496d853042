"""Corpora: CoNLL-U, word alignments and Wikimedia's dumps."""
