"""The two halves of the pipe: qtleap-pre before the engine, and qtleap-post after it."""
