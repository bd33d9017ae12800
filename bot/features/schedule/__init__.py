"""An admin's own pair and title for a date."""
