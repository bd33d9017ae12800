"""Races: a channel climbs the same puzzles at the same time, round by round."""
