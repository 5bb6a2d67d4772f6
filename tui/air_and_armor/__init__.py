"""Air & Armor on screen: its counters, panes and desks."""
