"""Finding the best edits for a batch of drafts."""
