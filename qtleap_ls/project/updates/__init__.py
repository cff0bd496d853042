"""Bringing an output that exists up to date with its source, and keeping what people did to it."""
