"""A server's own words: an uploaded list, and the words that its admins allow or block."""
