"""MechWar '77, one module to a chapter of the rulebook."""
