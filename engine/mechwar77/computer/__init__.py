"""Computer players of MechWar '77. They are given views only."""
