"""Segments as sentences of tokens, and those as arrays of word numbers."""
