"""Duels: two players, one fresh puzzle, and fewer steps wins."""
