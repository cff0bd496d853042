"""Scoring the senses of a word: by their counts, or by PageRank and local features."""
