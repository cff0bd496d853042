"""Linking English pronouns to their antecedents."""
