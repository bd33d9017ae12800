"""The world daily: one puzzle a day for everyone, in any server or in none."""
