"""Every use of discord.py's undocumented parts. A test fails when the library changes one."""

from typing import Any

import aiohttp
import discord
from discord.ext import commands
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

ENTRY_POINT = 4  # A type of command.


def silence_voice_warnings() -> None:
    """The bot has no use for voice, so its missing libraries deserve no warning."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def application_id_in(guild: discord.Guild) -> int | None:
    """The bot's application, whose ID is not always that of its user."""
    return guild._state.application_id


def api_url() -> str:
    return Route.BASE


def use_api_at(url: str) -> None:
    Route.BASE = url.rstrip("/")


async def use_gateway_of_api(client: discord.Client) -> None:
    """Makes the API's gateway the default.

    discord.py falls back on a fixed URL after an invalidated session or a failed connect.
    """
    _shards, gateway, _limits = await client.http.get_bot_gateway()
    DiscordWebSocket.DEFAULT_GATEWAY = URL(gateway)


def unparsed_text(ctx: commands.Context[Any]) -> str:
    """The part of a prefix command that discord.py has not parsed yet."""
    return ctx.view.buffer[ctx.view.index :].strip()


def next_typed_word(ctx: commands.Context[Any]) -> str | None:
    return next(iter(unparsed_text(ctx).split()), None)


def remove_listeners(bot: commands.AutoShardedBot, event: str) -> None:
    bot.extra_events.pop(event, None)


def end_global_pause(client: discord.Client) -> None:
    """Lets requests go on after one was cancelled while it sat out a global rate limit.

    discord.py holds every other request until that one wakes, which it then never does.
    """
    client.http._global_over.set()


def guard_requests(
    client: discord.Client, middleware: aiohttp.ClientMiddlewareType, seconds: float
) -> None:
    """Sends every request through `middleware`, and ends one after `seconds` of silence.

    discord.py has no setting for either, and aiohttp's limit is five minutes. Log in first.
    """
    http: Any = client.http
    if session := http._HTTPClient__session:  # SimCord has none.
        session._middlewares = (middleware,)
        session._timeout = aiohttp.ClientTimeout(
            total=4 * seconds, connect=seconds, sock_read=seconds
        )


def forget_servers_that_ready_omits(client: discord.AutoShardedClient) -> None:
    """Treats a server as left when a shard's new session does not list it.

    Discord sends no event for a removal between sessions, and discord.py keeps the server.
    """
    parsers = client._connection.parsers
    parse_ready = parsers["READY"]

    def parse_and_forget(ready: Any) -> None:
        parse_ready(ready)
        listed = {int(guild["id"]) for guild in ready["guilds"]}
        for guild in client.guilds:
            if guild.shard_id == ready["shard"][0] and guild.id not in listed:
                parsers["GUILD_DELETE"]({"id": guild.id})

    parsers["READY"] = parse_and_forget


async def fetch_activity_instance(client: discord.Client, instance_id: str) -> dict[str, Any]:
    path = "/applications/{application_id}/activity-instances/{instance_id}"
    route = Route("GET", path, application_id=client.application_id, instance_id=instance_id)
    instance: dict[str, Any] = await client.http.request(route)
    return instance


async def fetch_entry_points(client: discord.Client) -> list[Any]:
    """Returns the commands that launch the Activity, which discord.py's own fetch cannot read."""
    path = "/applications/{application_id}/commands"
    route = Route("GET", path, application_id=client.application_id)
    commands = await client.http.request(route, params={"with_localizations": "true"})
    return [command for command in commands if command["type"] == ENTRY_POINT]


async def replace_commands(client: discord.Client, commands: list[Any]) -> None:
    await client.http.bulk_upsert_global_commands(client.application_id or 0, commands)


def forget_thread(thread: discord.Thread) -> None:
    """discord.py keeps a private thread after the bot has been removed from it."""
    thread.guild._remove_thread(thread)


async def add_role(guild: discord.Guild, user_id: int, role_id: int, reason: str) -> None:
    """The public way needs a Member, which without the privileged intent costs a request."""
    await guild._state.http.add_role(guild.id, user_id, role_id, reason=reason)


async def remove_role(guild: discord.Guild, user_id: int, role_id: int, reason: str) -> None:
    await guild._state.http.remove_role(guild.id, user_id, role_id, reason=reason)
