"""Computer players of Air & Armor. They are given views only."""
