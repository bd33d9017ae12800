"""Roles for the winners of a day, a week or a month, and for streaks."""
