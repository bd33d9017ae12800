"""Keeping the channel quiet, by sending Shares elsewhere or into one message."""
