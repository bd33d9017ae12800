"""`help`, which a bare mention of the bot also shows."""

from difflib import get_close_matches
from typing import Any

import discord
from discord.app_commands import Choice, describe
from discord.ext import commands

from bot.chat.client import Topic, WordLadderBot
from bot.chat.commands import hybrid
from bot.chat.markup import code
from bot.chat.origin import Context
from bot.chat.replies import MAX_CHOICES, answer_privately, send
from bot.chat.reply import Reply
from bot.chat.typed.tidying import command_named
from bot.chat.typed.usage import as_typed, usage
from bot.engine.tokens import split_words
from bot.errors import InputError
from bot.features.play.chat.help_pages import SHOW_TOPIC, first_page, help_page, topic_named
from bot.locales import N_, _, language, one_of
from bot.locales.catalogues import catalogue


class HelpCog(commands.Cog):
    def __init__(self, bot: WordLadderBot) -> None:
        self._bot = bot
        bot.router.add(SHOW_TOPIC, self._turn_to)

    @hybrid(
        N_("How to play Word Ladder, or how to use a command"),
        "[command]",
        "ladder",
        "command:ladder",
    )
    @describe(command=N_("A command to explain, such as ladder"))
    async def help(self, ctx: Context, *, command: str = "") -> None:
        if not command:
            await send(ctx, first_page(self._bot, ctx), discreet=True)
        elif topic := topic_named(" ".join(split_words(command.lower()))):
            await send(ctx, help_page(self._bot, ctx, topic), discreet=True)
        elif page := self._about(ctx, command):
            await send(ctx, Reply(page), discreet=True)
        else:
            lead = _("I have no command called {name}. Here is how to play.", name=code(command))
            await send(ctx, first_page(self._bot, ctx, lead), discreet=True)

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

    async def _turn_to(self, interaction: discord.Interaction, topic: Topic) -> None:
        async def page() -> Reply:
            return help_page(self._bot, interaction, topic)

        await answer_privately(interaction, page())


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
