"""Rated practice: a puzzle that suits the player, and their private rating."""
