"""How everyone else climbed a daily: counts of their steps and routes, which name nobody."""
