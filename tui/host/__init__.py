"""The SSH host: one process, with the app of every connection in it."""
