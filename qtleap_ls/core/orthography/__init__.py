"""How languages are written: their scripts, words and inflected forms."""
