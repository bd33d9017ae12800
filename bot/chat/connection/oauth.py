"""Discord's OAuth2, which discord.py does not cover."""

from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

import aiohttp
import discord

from bot.chat.internals import api_url
from bot.config import Settings

TIME_LIMIT = aiohttp.ClientTimeout(total=10)
# Cloudflare may block a request that does not name its library in this form.
HEADERS = {
    "User-Agent": f"DiscordBot (https://github.com/Rapptz/discord.py, {discord.__version__})"
}
_REFUSALS = (HTTPStatus.BAD_REQUEST, HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)


@dataclass(eq=False)
class GrantRefusedError(Exception):
    is_secret_wrong: bool = False


async def user_who_granted(
    application_id: int | None, settings: Settings, code: str
) -> tuple[dict[str, Any], str]:
    """Exchanges an authorization code, and returns its user and their access token."""
    async with aiohttp.ClientSession(timeout=TIME_LIMIT, headers=HEADERS) as http:
        grant = {"grant_type": "authorization_code", "code": code}
        access_token = await _access_token(http, application_id, settings, grant)
        headers = {"Authorization": f"Bearer {access_token}"}
        async with http.get(f"{api_url()}/users/@me", headers=headers) as response:
            return await _json_of(response), access_token


async def is_secret_accepted(application_id: int | None, settings: Settings) -> bool | None:
    """Returns None if the answer does not say."""
    async with aiohttp.ClientSession(timeout=TIME_LIMIT, headers=HEADERS) as http:
        try:
            grant = {"grant_type": "client_credentials", "scope": "identify"}
            await _access_token(http, application_id, settings, grant)
        except GrantRefusedError as error:
            return False if error.is_secret_wrong else None
        except (aiohttp.ClientError, TimeoutError):
            return None
    return True


async def _access_token(
    http: aiohttp.ClientSession,
    application_id: int | None,
    settings: Settings,
    grant: dict[str, str],
) -> str:
    secret = settings.client_secret.get_secret_value()
    form = {"client_id": str(application_id), "client_secret": secret, **grant}
    async with http.post(f"{api_url()}/oauth2/token", data=form) as response:
        return str((await _json_of(response))["access_token"])


async def _json_of(response: aiohttp.ClientResponse) -> dict[str, Any]:
    if response.status in _REFUSALS:
        raise GrantRefusedError(is_secret_wrong="invalid_client" in await response.text())
    response.raise_for_status()
    body: dict[str, Any] = await response.json()
    return body
