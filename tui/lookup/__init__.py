"""The rules lookup: its pages, its screen, and the ways into it from a game."""
