"""Rare names (D5.7 4.4)."""
