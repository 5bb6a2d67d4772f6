"""MechWar '77 on screen: its counters, panes and desks."""
