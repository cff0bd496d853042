"""The inline markup of manuals, as it stands in a catalog's messages."""
