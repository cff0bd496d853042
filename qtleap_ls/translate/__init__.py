"""The Translate block: splitting segments, strategies for asking an engine, retries, batching."""
