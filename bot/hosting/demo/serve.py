"""The real bot inside SimCord's simulated Discord, and its web board, served on this machine."""

import asyncio
import socket
import threading
import webbrowser
from contextlib import AsyncExitStack
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import discord
import simcord

from bot.chat import client
from bot.chat.internals import remove_listeners
from bot.config import Settings
from bot.errors import InputError
from bot.features.greeting.store import GREET
from bot.hosting.demo.clock import DemoClock
from bot.hosting.demo.history import History
from bot.hosting.demo.page import add_script, take_turns
from bot.hosting.demo.samples import NAMES, answer_relay_turns, join_every_race
from bot.hosting.wiring import Features
from bot.locales import _
from bot.runtime import jobs
from bot.runtime.limiter import RequestLimiter
from bot.web.site import Site

SERVER_ID = 1
SECONDS_BETWEEN_TABS = 1
TOMORROW = "!tomorrow"  # The button that page.js adds types this.


async def serve_demo(port: int, open_browser: bool) -> None:
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="wordladder-demo-")))
        now = datetime.now(UTC)
        history = History(SERVER_ID, int(now.timestamp()))
        await history.fill(folder)

        async def sleep(seconds: float) -> None:
            try:
                # Otherwise SimCord holds back an answer until the scheduler's next tick.
                await env.external_wait(asyncio.sleep(seconds), reason="scheduler")
            except simcord.SetupError:  # The web board or a sample began this work, not SimCord.
                await asyncio.sleep(seconds)

        # Built without reading the environment, so that a real bot's settings stay out of it.
        web_port = _unused_port()
        settings = Settings.model_construct(
            data_dir=folder, web_port=web_port, public_url=f"http://127.0.0.1:{web_port}/"
        )
        features = await Features.open(folder, client.now, Random())
        stack.push_async_callback(features.close)
        limiter = RequestLimiter()
        bot = client.WordLadderBot(settings, features.runtime, features.cogs, limiter, sleep=sleep)
        env: simcord.Env = simcord.Env(bot, shard_count=1, check_errors=False, settle_timeout=30)
        env.backend.clock.advance((now - env.now()).total_seconds())
        await env.start()
        stack.push_async_callback(env.shutdown)
        stack.push_async_callback(bot.close)
        stack.enter_context(env.time_context())  # The web board and the samples share its clock.
        # SimCord listens here, and would flag every typo as a failure. Real faults are logged.
        remove_listeners(bot, "on_command_error")
        env.backend.edit_bot_profile("Word Ladder")
        # This follows SimCord's start, so that web requests reach its Discord and no other.
        features.add_routes(site := Site(settings, limiter))
        await stack.enter_async_context(site.serving())

        guild = env.create_guild("Word Ladder demo", id=SERVER_ID)
        channel = guild.create_text_channel("word-ladder")
        _forbid_deleting(env)
        admins = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        you = guild.add_member(env.create_user("player"), roles=[admins])
        friend = guild.add_member(env.create_user("friend"))
        # The bot started before the server existed, and so has noted that it was removed.
        await features.privacy.service.sweep(lambda server_id: True)
        await _greet(env, features)
        board_url = await _open_board_link(you, channel)
        await you.send(channel, "!help")
        admin = guild.add_member(env.create_user("admin"), roles=[admins])
        await admin.send(channel, "!scores pulse")
        # SimCord's page shows one channel, so the relay shares it.
        await admin.slash(channel, "settings relay", channel=channel)
        await admin.slash(channel, "setup", channel=channel)
        members = [guild.add_member(env.create_user(name)) for name in NAMES[:3]]
        relay_players = {member.id: member for member in members}
        clock = DemoClock(env, features, SERVER_ID, partial(history.play_day, features))

        @bot.listen()
        async def on_message(message: discord.Message) -> None:
            if message.content.strip().lower() == TOMORROW:
                clock.ask_for_tomorrow()

        try:
            preview = env.preview(
                channel, viewers=[you, friend], layout="channel", port=port or None
            )
            add_script(preview, lambda: clock.seconds_ahead)
            take_turns(preview, turn := asyncio.Lock())
            await stack.enter_async_context(preview)
        except (OSError, simcord.SetupError) as error:
            raise InputError(_("Cannot serve the demo: {cause}", cause=error)) from error

        async def type_word(user_id: int, word: str) -> None:
            async with turn:
                await relay_players[user_id].send(channel, word)

        welcome = _(
            "The demo is at {url}\n"
            "Your board is at {board_url}\n"
            "The first is a simulated Discord, which keeps nothing. The second is where its Open "
            "board button leads: tap a tile, then a letter.\n"
            "In the simulation, press Play, or type !ladder cold warm.\n"
            "Scroll up for the bot's greeting, its help and the server's pulse.\n"
            "To see the next daily and the recap of yours, press Skip to tomorrow.\n"
            "To race the sample players, type !race, and press Start once they have joined.\n"
            "To take turns with them, type !relay, and then a word that changes one letter.\n"
            'To answer your own !duel friend, switch "Viewing as" at the top.\n'
            "For a slash command, pick it from the list, and send it with the arrow.\n"
            "Press Ctrl+C to stop.",
            url=preview.url,
            board_url=board_url,
        )
        print(welcome, flush=True)
        async with asyncio.TaskGroup() as tasks:
            running = [
                tasks.create_task(clock.run(preview, turn)),
                tasks.create_task(clock.tick_during_actions(turn)),
                tasks.create_task(join_every_race(features, SERVER_ID)),
                tasks.create_task(
                    answer_relay_turns(features, SERVER_ID, relay_players, type_word)
                ),
            ]
            # Some browsers do not return until they are closed. The last one opened is in front.
            for url in (preview.url, board_url) if open_browser else ():
                threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
                await asyncio.sleep(SECONDS_BETWEEN_TABS)
            await preview.wait_closed()
            for task in running:
                task.cancel()


def _forbid_deleting(env: simcord.Env) -> None:
    """The invite omits this permission too, so admins are shown the link that adds it.

    SimCord would stall if a message were deleted.
    """
    backend = env.backend
    [role_id] = backend.get_member(SERVER_ID, backend.bot_user.id).role_ids
    held = backend.get_guild(SERVER_ID).roles[role_id].permissions
    kept = held & ~discord.Permissions.manage_messages.flag
    backend.edit_role(SERVER_ID, role_id, {"permissions": kept})


async def _greet(env: simcord.Env, features: Features) -> None:
    """The bot greets only a server that has no past, so the demo asks for the greeting."""
    runtime = features.runtime
    await runtime.database.write(
        lambda db: jobs.schedule(db, GREET, SERVER_ID, at=runtime.clock()), SERVER_ID
    )
    await runtime.jobs.run_now(GREET, SERVER_ID)
    await env.settle()


async def _open_board_link(player: simcord.MemberActor, channel: simcord.ChannelHandle) -> str:
    board = (await player.slash(channel, "daily")).response
    assert board
    view = discord.ui.LayoutView.from_message(board.message)
    buttons = (each for each in view.walk_children() if isinstance(each, discord.ui.Button))
    return next(button.url for button in buttons if button.url)


def _unused_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])
