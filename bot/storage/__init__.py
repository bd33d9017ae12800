"""SQLite: the only importer of aiosqlite. Each module holds the SQL of one subject."""
