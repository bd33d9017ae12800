"""`help`, which a bare mention of the bot also shows. Other features hand in their own lines."""

from difflib import get_close_matches
from typing import Any

import discord
from discord.app_commands import Choice, describe
from discord.ext import commands

from bot.chat.client import WordLadderBot
from bot.chat.commands import hybrid
from bot.chat.markup import code, marked_ladder
from bot.chat.origin import Context, joined_server
from bot.chat.replies import MAX_CHOICES, send
from bot.chat.reply import Button, Reply
from bot.chat.typed.tidying import command_named
from bot.chat.typed.usage import as_typed, usage
from bot.engine.tokens import split_words
from bot.errors import InputError
from bot.features.play.actions import PLAY_PRACTICE
from bot.features.play.chat.buttons import play_daily
from bot.features.play.rules.game import POINTS_AT_PAR
from bot.locales import N_, _, amounts, language, one_of, public_language, slash_name
from bot.locales.catalogues import catalogue
from bot.sources.languages import language_of


class HelpCog(commands.Cog):
    def __init__(self, bot: WordLadderBot) -> None:
        self._bot = bot

    @hybrid(
        N_("How to play Word Ladder, or to use one command"),
        "[command]",
        "ladder",
        "command:ladder",
    )
    @describe(command=N_("A command to explain, such as ladder"))
    async def help(self, ctx: Context, *, command: str = "") -> None:
        if not command:
            await self._general_page(ctx, "**Word Ladder**")
        elif page := self._about(ctx, command):
            await send(ctx, Reply(page), discreet=True)
        else:
            lead = _("I have no command called {name}, so here is the game.", name=code(command))
            await self._general_page(ctx, lead)

    @help.autocomplete("command")
    async def _complete(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        names = [name for name in self._names() if " ".join(split_words(typed)) in name]
        return [Choice(name=name, value=name) for name in names[:MAX_CHOICES]]

    def _about(self, ctx: Context, typed: str) -> str | None:
        name = " ".join(split_words(typed.lower().removeprefix(ctx.clean_prefix.lower())))
        if command := self._bot.get_command(name) or command_named(
            name, self._bot, catalogue(language())
        ):
            return _command_page(command, ctx)
        names = self._names()
        similar = [each for each in names if each.endswith(f" {name}")]
        if similar := similar or get_close_matches(name, names):
            raise InputError(
                _(
                    "I have no command called {name}. Did you mean {others}?",
                    name=code(typed),
                    others=one_of([code(catalogue(language()).names(each)) for each in similar]),
                )
            )
        return None

    def _names(self) -> list[str]:
        return sorted(command.qualified_name for command in self._bot.walk_commands())

    async def _general_page(self, ctx: Context, lead: str) -> None:
        guild, example = joined_server(ctx), language_of(public_language())
        scoring = _(
            "That is {steps}. **Par** is the fewest possible, and earns {points} in the daily.",
            steps=amounts.steps(len(example.example) - 1),
            points=amounts.points(POINTS_AT_PAR),
        )
        how_to_move = _("On your board, choose a letter from a menu, or press **Guess** to type.")
        lines = [
            lead,
            _("Reach the target by changing one letter at a time. Every step must be a word:"),
            marked_ladder(example.example, example.code),
            f"{scoring} {how_to_move}",
            "",
            *self._command_lines(is_in_server=guild is not None),
        ]
        if prefix := self._working_prefix(ctx):
            typed = as_typed("ladder {start} {end}", ctx)
            lines.append(_("Or type: `{command}`", command=prefix.replace("`", "") + typed))
        lines.append(_("`/help ladder` explains one command."))
        if url := self._bot.settings.support_url:
            lines.append(_("Report a problem: <{url}>", url=url))
        button = play_daily(guild.id) if guild else Button(_("Play"), PLAY_PRACTICE.of(0, 0))
        await send(ctx, Reply("\n".join(lines), [button]), discreet=True)

    def _command_lines(self, is_in_server: bool) -> list[str]:
        for_anywhere = [_(line.text) for line in self._bot.help_lines if not line.needs_server]
        if not is_in_server:
            return [
                _("`/practice` puzzles for fun, with clues or your own words"),
                _("`/guess` `/hint` `/undo` `/giveup` to play"),
                *for_anywhere,
            ]
        for_admins = [
            each.name for each in self._bot.tree.get_commands() if each.default_permissions
        ]
        # `setup` goes first, since an admin begins there.
        for_admins.sort(key=lambda command: command != "setup")
        return [
            _("`/daily` today's puzzle, in private"),
            _("`/guess` `/hint` `/undo` `/giveup` to play"),
            *(_(line.text) for line in self._bot.help_lines if line.needs_server),
            _("`/practice` `/archive` puzzles for fun, with clues or your own words"),
            *for_anywhere,
            _(
                "{commands} for admins",
                commands=" ".join(f"`/{n}`" for n in map(slash_name, for_admins)),
            ),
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


def _command_page(command: commands.Command[Any, ..., Any], ctx: Context) -> str:
    title = as_typed(command.qualified_name, ctx)
    lines = [f"**{title}** · {_(command.description)}", usage(command, ctx)]
    if isinstance(command, commands.Group):
        parts = [(each.name, each.description) for each in command.all_commands.values()]
    else:
        assert isinstance(command, commands.HybridCommand)
        assert command.app_command
        parts = [(each.display_name, each.description) for each in command.app_command.parameters]
    return "\n".join(
        [*lines, *(f"- `{as_typed(name, ctx)}` {_(meaning)}" for name, meaning in parts)]
    )
