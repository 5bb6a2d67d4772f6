"""Damaged files, stray orders and random keys, none of which may give a traceback or lose a game."""
