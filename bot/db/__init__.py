"""Transactions, migrations and backups. It is the only importer of a database driver."""
