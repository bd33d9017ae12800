"""Logging in to Discord's REST API, and saying why that failed."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import NamedTuple

import aiohttp
import discord

from bot.chat.connection.discord_time import time_tracer
from bot.chat.connection.traffic import LONGEST_RATE_LIMIT
from bot.chat.internals import api_url, silence_voice_warnings, use_api_at, use_gateway_of_api
from bot.chat.permissions import install_link
from bot.chat.replies import REQUEST_FAILED
from bot.config import Settings
from bot.errors import InputError
from bot.locales import _
from bot.runtime.checked_clock import CheckedClock

PORTAL = "https://discord.com/developers/applications"

AUTHENTICATION_FAILED, TOO_MANY_REQUESTS = 4004, 429
SECONDS_TO_LOOK_UP = 15


class UnreachableError(ConnectionError):
    """A failure to connect that is worth retrying, unlike a plain ConnectionError."""


class TokenError(InputError):
    """The token is missing, or Discord will not take it."""


class Application(NamedTuple):
    """What the host has set in Discord's portal."""

    bot_name: str
    has_message_content: bool
    install_link: str
    privacy_url: str | None
    id: int | None
    has_activities: bool


@asynccontextmanager
async def logged_in(
    settings: Settings, trace: aiohttp.TraceConfig | None = None
) -> AsyncIterator[discord.Client]:
    """A client for the REST API. It opens no gateway, so it costs none of the day's logins."""
    silence_voice_warnings()
    with explaining_failures(settings):
        async with discord.Client(
            intents=discord.Intents(guilds=True),
            http_trace=trace or aiohttp.TraceConfig(),
            max_ratelimit_timeout=LONGEST_RATE_LIMIT,
        ) as client:
            async with asyncio.timeout(SECONDS_TO_LOOK_UP):
                await log_in(client, settings)
            yield client


async def look_up_application(settings: Settings, clock: CheckedClock) -> Application:
    """Also gives `clock` Discord's time."""
    async with logged_in(settings, time_tracer(clock)) as client:
        flags = client.application_flags
    return Application(
        str(client.user),
        flags.gateway_message_content or flags.gateway_message_content_limited,
        install_link(client.application_id),
        client.application.privacy_policy_url if client.application else None,
        client.application_id,
        flags.embedded,
    )


async def check_token_with_discord(settings: Settings, clock: CheckedClock) -> None:
    """Raises if the token is rejected, so that a standby learns of it before it must take over."""
    with suppress(ConnectionError):
        await look_up_application(settings, clock)


def checked_token(settings: Settings) -> str:
    token = settings.token.get_secret_value()
    if not token:
        raise _token_error(_("DISCORD_TOKEN is not set."))
    if not (token.isascii() and token.isprintable()):
        raise _token_error(_("DISCORD_TOKEN contains characters that are not valid in a token."))
    return token


def intent_advice(prefix: str) -> str:
    return _(
        "The Message Content intent is off, so in servers I answer slash commands and mentions, "
        "but not {prefix}ladder. To turn it on, go to {portal}: your application, Bot, Privileged "
        "Gateway Intents, Message Content Intent. Then restart me. To do without it, set "
        "WORDLADDER_MESSAGE_CONTENT=off.",
        prefix=prefix,
        portal=PORTAL,
    )


def reason_for(error: Exception, settings: Settings) -> str:
    """The error in a line, without the token, which a proxy's answer may repeat."""
    text = str(error).replace(settings.token.get_secret_value(), "[token]")
    return text.partition("\n")[0] or _("no answer")


def _token_error(problem: str) -> TokenError:
    advice = _(
        "Get a token at {portal}: your application, Bot, Reset Token.\nPut DISCORD_TOKEN=<the "
        "token> in the environment or in a .env file here, and start again.",
        portal=PORTAL,
    )
    return TokenError(f"{problem}\n{advice}")


async def log_in(client: discord.Client, settings: Settings) -> None:
    if settings.api_url:
        use_api_at(str(settings.api_url))
    try:
        await client.login(checked_token(settings))
    except (TypeError, KeyError):
        if client.application:
            raise
        # Something else answered, such as a proxy.
        raise aiohttp.ClientError(_("the answer did not come from Discord")) from None
    if settings.api_url:
        await use_gateway_of_api(client)


@contextmanager
def explaining_failures(settings: Settings) -> Iterator[None]:
    try:
        yield
    except (discord.LoginFailure, discord.ConnectionClosed) as error:
        if isinstance(error, discord.ConnectionClosed) and error.code != AUTHENTICATION_FAILED:
            raise UnreachableError(f"Discord closed the gateway with code {error.code}") from None
        raise _token_error(_("Discord rejected DISCORD_TOKEN.")) from None
    except (OSError, *REQUEST_FAILED, discord.GatewayNotFound) as error:
        reason = reason_for(error, settings)
        problem = _("Cannot reach Discord at {url}: {reason}", url=api_url(), reason=reason)
        status = error.status if isinstance(error, discord.HTTPException) else 500
        if status >= 500 or status == TOO_MANY_REQUESTS:
            raise UnreachableError(problem) from None
        advice = _("Check WORDLADDER_API_URL and any proxy.")
        raise ConnectionError(f"{problem}. {advice}") from None
