"""A DM a day, at a player's own hour, if they have not played."""
