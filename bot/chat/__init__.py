"""The Discord side: the only importer of discord.py."""
