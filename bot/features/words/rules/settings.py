"""The setting that chooses among a server's words."""

from bot.engine.puzzles.pool import DEFAULT_LENGTH
from bot.features.servers.rules.settings import Setting

LENGTH = Setting("length", int, DEFAULT_LENGTH)
