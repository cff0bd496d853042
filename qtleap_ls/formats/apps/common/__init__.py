"""What the catalogs of apps share: a tree of keys, plurals, merging, and their file names."""
