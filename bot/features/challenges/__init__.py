"""Challenges: a puzzle for a whole channel, with standings of its own."""
