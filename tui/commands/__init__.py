"""What each command does. `usage` declares them, and imports each only when it is run."""
