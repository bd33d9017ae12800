"""Exporting and erasing a person's data, and deleting what is no longer needed."""
