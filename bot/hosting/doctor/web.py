"""Whether the web board's link and its Activity are set up."""

import asyncio
from collections.abc import Iterator

import aiohttp

from bot.chat.connection.api import PORTAL, Application
from bot.chat.connection.oauth import is_secret_accepted
from bot.config import Settings
from bot.errors import InputError
from bot.features.webboard.web.files import is_sdk_bundled
from bot.hosting.doctor.findings import TurnedOff
from bot.hosting.web_settings import activity_problems, link_problem
from bot.locales import _

SECONDS_TO_ANSWER = 10


def check_link(settings: Settings) -> str:
    if problem := link_problem(settings):
        raise InputError(problem)
    if not settings.public_url:
        raise TurnedOff(_("WORDLADDER_WEB_PORT and WORDLADDER_PUBLIC_URL turn it on"))
    asyncio.run(_reach(settings.public_url))
    return _("{url} serves the board and its WebSocket", url=settings.public_url)


def check_activity(settings: Settings, application: Application) -> str:
    if not settings.client_secret:
        if is_sdk_bundled():
            raise TurnedOff(_("DISCORD_CLIENT_SECRET turns it on"))
        raise TurnedOff(_("it needs DISCORD_CLIENT_SECRET, and the SDK that `make sdk` bundles"))
    if problems := [*_activity_problems(settings, application)]:
        raise InputError("\n".join(problems))
    return _("on, and Discord accepts the secret. Check the URL mapping in the portal yourself")


def _activity_problems(settings: Settings, application: Application) -> Iterator[str]:
    yield from activity_problems(settings)
    if not application.has_activities:
        yield _(
            "Activities are off. At {portal}: your application, Activities, Settings, Enable "
            "Activities. Then restart the bot.",
            portal=PORTAL,
        )
    is_accepted = asyncio.run(is_secret_accepted(application.id, settings))
    if is_accepted is None:
        yield _("Discord did not say whether DISCORD_CLIENT_SECRET is right. Try again.")
    elif not is_accepted:
        yield _("Discord rejected DISCORD_CLIENT_SECRET. Copy it from the portal's OAuth2 page.")


async def _reach(public_url: str) -> None:
    """Fetches the board through its public address, as a player's browser does."""
    timeout = aiohttp.ClientTimeout(total=SECONDS_TO_ANSWER)
    async with aiohttp.ClientSession(timeout=timeout) as http:
        try:
            async with http.get(public_url, raise_for_status=True) as response:
                is_board = b'id="word-ladder"' in await response.read()
        except (aiohttp.ClientError, TimeoutError) as error:
            raise InputError(
                _(
                    "Cannot reach {url}: {cause}. Check that the bot is running, and that this "
                    "address forwards to WORDLADDER_WEB_PORT.",
                    url=public_url,
                    cause=getattr(error, "status", None) or str(error) or _("no answer"),
                )
            ) from error
        if not is_board:
            raise InputError(_("{url} serves something other than the board.", url=public_url))
        try:
            origin = str(response.url.origin())
            async with http.ws_connect(f"{public_url}api/live", origin=origin):
                pass
        except (aiohttp.ClientError, TimeoutError) as error:
            raise InputError(
                _(
                    "{url} serves the board, but not its WebSocket. Let the proxy pass WebSockets, "
                    "and restart the bot if WORDLADDER_PUBLIC_URL has changed.",
                    url=public_url,
                )
            ) from error
