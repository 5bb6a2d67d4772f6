"""The rules: synchronous, deterministic, and free of I/O."""
