"""A server's settings, its calendar of days, its players' names and its admins' log."""
