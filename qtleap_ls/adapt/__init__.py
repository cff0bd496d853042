"""Adapting an engine to the user's own translations, by a statistical post-editor (D5.7 7).

A *draft* is the engine's translation, and a *reference* is a person's.
"""
