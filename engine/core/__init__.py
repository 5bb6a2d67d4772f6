"""What every game shares: hexes, boards, steps, decisions, dice, events and views."""
