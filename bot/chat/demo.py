"""The real bot inside SimCord's simulated Discord, served to a browser on this machine."""

import threading
import webbrowser
from contextlib import AsyncExitStack
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from bot.chat.client import WordLadderBot
from bot.config import Settings
from bot.core.errors import InputError


async def serve_demo(port: int, open_browser: bool) -> None:
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory(prefix="wordladder-demo-"))
        # Built without reading the environment, so that a real bot's settings stay out of it.
        bot = WordLadderBot(Settings.model_construct(data_dir=Path(folder)))
        env = await stack.enter_async_context(
            simcord.run(bot, shard_count=1, check_errors=False, settle_timeout=30)
        )
        stack.push_async_callback(bot.close)
        # SimCord listens here, and would flag every typo as a failure. Real faults are logged.
        bot.extra_events.pop("on_command_error", None)
        await env.advance_time(max(0, (datetime.now(UTC) - env.now()).total_seconds()))
        env.backend.edit_bot_profile("Word Ladder")

        guild = env.create_guild("Word Ladder demo")
        channel = guild.create_text_channel("word-ladder")
        you = guild.add_member(env.create_user("you"))
        await you.send(channel, "!help")
        try:
            preview = await stack.enter_async_context(
                env.preview(channel, viewers=[you], layout="channel", port=port or None)
            )
        except (OSError, simcord.SetupError) as error:
            raise InputError(f"Cannot serve the demo: {error}") from error

        print(f"The demo is at {preview.url}")
        print("It is a simulation, and keeps nothing. Type !ladder cold warm there.")
        print("Press Ctrl+C to stop.", flush=True)
        if open_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
        await preview.wait_closed()
