"""Hunting for the other ladders at par, after a finish."""
