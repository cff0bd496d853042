"""The job of `qtleap adapt`: from the user's translations and engine to a post-editor."""
