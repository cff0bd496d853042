"""Adapters: each kind of engine behind one interface."""
