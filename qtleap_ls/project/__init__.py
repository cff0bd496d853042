"""A run over files: which of them are translated, on what workers, and where each goes."""
