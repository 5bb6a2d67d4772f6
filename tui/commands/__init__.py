"""What each command does. `tui.cli` declares them, and imports each only when it is run."""
