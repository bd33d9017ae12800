"""Running a typed command again when its author corrects it."""

import discord
from cachetools import TTLCache

from bot.chat.internals import unparsed_text
from bot.chat.origin import Context
from bot.engine.tokens import split_words
from bot.runtime.clock import MINUTE

CORRECTABLE_FOR = 2 * MINUTE
_MESSAGES_REMEMBERED = 20_000


class Corrections:
    """Remembers what each recent message has run, so that no version of it runs twice."""

    def __init__(self) -> None:
        self._run: TTLCache[tuple[int, str, tuple[str, ...]], bool] = TTLCache(
            _MESSAGES_REMEMBERED, 2 * CORRECTABLE_FOR
        )
        self._began_at = discord.utils.utcnow()

    def is_new(self, ctx: Context) -> bool:
        """Says whether this version of a command has yet to run, and notes that it now will."""
        key = ctx.message.id, str(ctx.command), tuple(split_words(unparsed_text(ctx)))
        is_new = key not in self._run
        self._run[key] = True
        return is_new

    def is_correction(self, message: discord.Message) -> bool:
        """Discord also reports a link's preview or a pin as an edit, but gives those no time."""
        if message.edited_at is None or message.created_at < self._began_at:
            return False  # An earlier process may have run it.
        return (discord.utils.utcnow() - message.created_at).total_seconds() <= CORRECTABLE_FOR
