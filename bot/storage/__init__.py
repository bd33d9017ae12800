"""SQLite. Each module holds the SQL of one subject, as plain functions that block.

`Database` runs them in its threads, a transaction at a time.
"""
