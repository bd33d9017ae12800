"""One simulated server with the real bot in it."""

import logging
import re
from contextlib import asynccontextmanager

import discord
import simcord

from bot.chat.client import WordLadderBot
from bot.config import Settings


class World:
    def __init__(self, env, new_bot, caplog):
        self.env = env
        self._new_bot = new_bot
        self._caplog = caplog
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("general")
        self.alice = self.member("alice")

    @classmethod
    @asynccontextmanager
    async def open(cls, data_dir, caplog, prefix="!", **bot_options):
        def new_bot():
            settings = Settings.model_construct(data_dir=data_dir, prefix=prefix)
            return WordLadderBot(settings, **bot_options)

        # SimCord would count a user's typo as an error, so the fixture watches the log instead.
        env = simcord.Env(new_bot(), shard_count=1, check_errors=False)
        await env.start()
        try:
            yield cls(env, new_bot, caplog)
        finally:
            await env.bot.close()
            await env.shutdown()

    def member(self, name, **options):
        return self.guild.add_member(self.env.create_user(name), **options)

    def channel_without(self, *permissions):
        """A channel in which the bot alone lacks these permissions."""
        role = self.guild.create_role("players")
        self.alice = self.member("bob", roles=[role])
        return self.guild.create_text_channel(
            "limited",
            overwrites={
                self.guild.default_role: discord.PermissionOverwrite(
                    **dict.fromkeys(permissions, False)
                ),
                role: discord.PermissionOverwrite(**dict.fromkeys(permissions, True)),
            },
        )

    async def say(self, text, channel=None, by=None):
        """Types a message, and returns the bot's one reply, or None."""
        channel = channel or self.channel
        before = {message.id for message in channel.history()}
        await (by or self.alice).send(channel, text)
        replies = [m for m in channel.history() if m.id not in before and m.author.bot]
        assert len(replies) <= 1
        return replies[0] if replies else None

    async def slash(self, command, /, by=None, **options):
        return (await (by or self.alice).slash(self.channel, command, **options)).response

    async def click(self, message, label, by=None):
        return (await (by or self.alice).click(message, label=label)).response

    async def restart(self):
        old = self.env.bot
        await self.env.restart_bot(self._new_bot())
        await old.close()

    def requests(self, method, path_ending):
        sent = self.env.http_requests
        return [r for r in sent if r.method == method and r.path.endswith(path_ending)]

    def claim_errors(self):
        """The errors logged so far, which then no longer fail the test."""
        errors = [r for r in self._caplog.records if r.levelno >= logging.ERROR]
        self._caplog.clear()
        return errors


def plain(message):
    """A message's text as it reads on the screen."""
    return re.sub(r"\[(.+?)\]\(<.+?>\)", r"\1", message.content).replace("**", "")


def buttons(message):
    """The labels of the buttons that can be pressed."""
    rows = getattr(message, "message", message).components
    return [button.label for row in rows for button in row.children if not button.disabled]
