"""Stepping through a whole game, and branching from it."""
