"""`help`, which a bare mention of the bot also shows. Other features hand in their own lines."""

import re

import discord
from discord.ext import commands

from bot.chat.client import WordLadderBot
from bot.chat.commands import hybrid
from bot.chat.markup import marked_ladder
from bot.chat.origin import Context, joined_server
from bot.chat.replies import send
from bot.chat.reply import Reply
from bot.features.play.chat.buttons import play_daily, play_practice
from bot.features.play.rules.game import POINTS_AT_PAR
from bot.locales import N_, _, amounts

EXAMPLE = ["cold", "cord", "card", "ward", "warm"]


class HelpCog(commands.Cog):
    def __init__(self, bot: WordLadderBot) -> None:
        self._bot = bot

    @hybrid(N_("How to play Word Ladder"))
    async def help(self, ctx: Context) -> None:
        guild = joined_server(ctx)
        lines = [
            "**Word Ladder**",
            _("Reach the target by changing one letter at a time. Every step must be a word:"),
            marked_ladder(EXAMPLE),
            _(
                "That is {steps}. **Par** is the fewest possible, and earns {points} in the daily.",
                steps=amounts.steps(len(EXAMPLE) - 1),
                points=amounts.points(POINTS_AT_PAR),
            ),
            "",
            *self._command_lines(is_in_server=guild is not None),
        ]
        if prefix := self._working_prefix(ctx):
            lines.append(_("Or type: `{prefix}ladder cold warm`", prefix=prefix.replace("`", "")))
        if url := self._bot.settings.support_url:
            lines.append(_("Report a problem: <{url}>", url=url))
        button = play_daily(guild.id) if guild else play_practice(_("Play"))
        await send(ctx, Reply("\n".join(lines), [button]), discreet=True)

    def _command_lines(self, is_in_server: bool) -> list[str]:
        for_anywhere = [_(line.text) for line in self._bot.help_lines if not line.needs_server]
        if not is_in_server:
            return [_("`/practice` puzzles for fun"), *for_anywhere]
        for_admins = [
            each.name for each in self._bot.tree.get_commands() if each.default_permissions
        ]
        # `setup` goes first, since an admin begins there.
        for_admins.sort(key=lambda command: command != "setup")
        return [
            _("`/daily` today's puzzle, in private"),
            _("`/guess` play a word, or many"),
            *(_(line.text) for line in self._bot.help_lines if line.needs_server),
            _("`/practice` `/archive` puzzles for fun"),
            *for_anywhere,
            _("{commands} for admins", commands=" ".join(f"`/{each}`" for each in for_admins)),
        ]

    def _working_prefix(self, ctx: Context) -> str | None:
        """What a typed command must begin with here, or None if only slash commands work."""
        if ctx.guild is None:
            is_with_me = not (ctx.interaction and ctx.interaction.context.private_channel)
            return self._bot.prefix_in(None) if is_with_me else None
        if joined_server(ctx) is None:
            return None
        if self._bot.intents.message_content:
            return self._bot.prefix_in(ctx.guild.id)
        return f"@{ctx.me.display_name} "

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        mention = re.fullmatch(r"<@!?(\d+)>", message.content.strip())
        me = self._bot.user
        if mention and me and int(mention[1]) == me.id and not message.author.bot:
            ctx = await self._bot.get_context(message)
            ctx.command = self.help
            await self._bot.invoke(ctx)
