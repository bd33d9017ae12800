"""Logging in to Discord and staying connected."""

import logging

import aiohttp
import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from bot.chat.client import WordLadderBot
from bot.config import Settings
from bot.core.errors import InputError

log = logging.getLogger(__name__)

PORTAL = "https://discord.com/developers/applications"
TOKEN_ADVICE = (
    f"Get a token at {PORTAL}: your application, Bot, Reset Token.\n"
    "Put DISCORD_TOKEN=<the token> in the environment or in a .env file here, and start again."
)
INTENT_ADVICE = (
    "The Message Content intent is off, so in servers I answer slash commands and mentions, "
    "but not %sladder. To turn it on, go to %s: your application, Bot, Privileged Gateway "
    "Intents, Message Content Intent. Then restart me."
)
AUTHENTICATION_FAILED = 4004


async def serve(settings: Settings) -> None:
    """Runs the bot until it is cancelled."""
    token = settings.token.get_secret_value()
    if not token:
        raise InputError(f"DISCORD_TOKEN is not set.\n{TOKEN_ADVICE}")
    if not (token.isascii() and token.isprintable()):
        raise InputError(f"DISCORD_TOKEN holds characters that no token has.\n{TOKEN_ADVICE}")
    if settings.api_url:
        Route.BASE = str(settings.api_url).rstrip("/")
    try:
        try:
            await _connect(WordLadderBot(settings), token)
        except discord.PrivilegedIntentsRequired:
            log.warning(INTENT_ADVICE, settings.prefix, PORTAL)
            await _connect(WordLadderBot(settings, message_content=False), token)
    except (discord.LoginFailure, discord.ConnectionClosed) as error:
        if isinstance(error, discord.ConnectionClosed) and error.code != AUTHENTICATION_FAILED:
            raise ConnectionError(f"Discord closed the gateway with code {error.code}.") from None
        raise InputError(f"Discord rejected DISCORD_TOKEN.\n{TOKEN_ADVICE}") from None
    except (aiohttp.ClientError, discord.HTTPException, discord.GatewayNotFound) as error:
        reason = str(error).partition("\n")[0]
        raise ConnectionError(f"Cannot reach Discord at {Route.BASE}: {reason}") from None


async def _connect(bot: WordLadderBot, token: str) -> None:
    async with bot:
        await bot.login(token)
        if bot.settings.api_url:
            # discord.py dials this constant after an invalidated session or a failed connect.
            _, gateway, _ = await bot.http.get_bot_gateway()
            DiscordWebSocket.DEFAULT_GATEWAY = URL(gateway)
        await bot.connect()
