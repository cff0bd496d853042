"""Tables of words: glossaries, dictionaries, translation tables and rated pairs."""
