"""The rules of Air & Armor."""
