"""A game in play: the table and its save file."""
