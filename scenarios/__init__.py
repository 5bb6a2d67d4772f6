"""Maps, counters, charts and scenarios, and their loader."""
