"""Which servers are greeted, and in which channel."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from bot.engine.words import unaccented
from bot.runtime.clock import DAY

NEW_FOR = 3 * DAY

# Words in channels' names, in each of the bot's languages, without their accents.
_NOT_FOR_CHAT = re.compile(
    r"rules?|reglas|regles?|reglement|regras|regeln|regelwerk|normas"
    r"|announce\w*|news|updates|anuncios?|avisos|annonces?|ankue?ndigung\w*"
    r"|staff|mods?|modmail|modera\w+|admins?|administra\w+|logs?|verif\w+"
)
_FOR_GAMES = re.compile(r"wordladder|ladders?|games?|juegos?|jeux?|jogos?|spiele?|bots?")
_FOR_CHAT = re.compile(r"general|geral|allgemein|chat|lounge|main")


@dataclass(frozen=True, slots=True)
class Channel:
    """A text channel that everyone can see, and in which the bot may post."""

    id: int
    name: str
    is_system: bool
    is_read_only: bool


def is_new(joined_at: int, now: int) -> bool:
    return now - joined_at <= NEW_FOR


def likeliest(channels: Iterable[Channel]) -> int | None:
    """Picks the channel to greet in. Among equals it takes the first."""
    suitable = [
        channel
        for channel in channels
        if (channel.is_system or not channel.is_read_only) and not _is_named(channel, _NOT_FOR_CHAT)
    ]
    return max(suitable, key=_likelihood).id if suitable else None


def _likelihood(channel: Channel) -> tuple[bool, bool, bool]:
    return channel.is_system, _is_named(channel, _FOR_GAMES), _is_named(channel, _FOR_CHAT)


def _is_named(channel: Channel, words: re.Pattern[str]) -> bool:
    return any(map(words.fullmatch, re.findall("[a-z]+", unaccented(channel.name))))
