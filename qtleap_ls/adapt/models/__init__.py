"""The parts of a post-editor, each with the way in which it is learned."""
