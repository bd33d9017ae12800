"""SQLite in the data folder, which is the default."""
