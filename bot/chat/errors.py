"""The one path for errors, from prefix and slash commands, buttons and modals."""

import logging

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.markup import code
from bot.chat.messages.help import usage
from bot.chat.replies import Reply, Source, custom_id_of, interaction_of, send
from bot.core.errors import InputError
from bot.core.query import UsageError

log = logging.getLogger(__name__)

APOLOGY = "Sorry, something went wrong on my side. Please try again."
OUT_OF_DATE = "That is from an older version of me. Please run the command again."

_WRAPPERS = (
    commands.CommandInvokeError,
    commands.ConversionError,
    commands.HybridCommandError,
    app_commands.CommandInvokeError,
    app_commands.TransformerError,
)


async def report(source: Source, error: BaseException) -> None:
    """Tells the user what they can mend. Anything else is logged, and gets an apology."""
    while isinstance(error, _WRAPPERS) and error.__cause__:
        error = error.__cause__
    if isinstance(error, commands.CommandNotFound):
        return  # Probably meant for another bot with the same prefix.
    text = _explanation(source, error)
    if text is None:
        log.error("Failed in %s", _place(source), exc_info=error)
    try:
        await send(source, Reply(text or APOLOGY), discreet=True)
    except discord.HTTPException as failure:
        log.warning("Could not answer in %s: %s", _place(source), failure)


def _explanation(source: Source, error: BaseException) -> str | None:
    if misuse := _misuse(error):
        return misuse + _usage(source)
    match error:
        case InputError():
            return error.describe(code)
        case commands.CheckFailure():
            return str(error)
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            return OUT_OF_DATE
    return None


def _misuse(error: BaseException) -> str | None:
    """Mistakes in the arguments, for which the usage is worth showing."""
    match error:
        case UsageError():
            return error.describe(code)
        case commands.MissingRequiredAttachment():
            return "Attach the file to the same message."
        case commands.MissingRequiredArgument() | commands.MissingRequiredFlag():
            return "Something is missing."
        case commands.ChannelNotFound():
            return f"I cannot find a text channel called {code(str(error.argument))}."
        case commands.MemberNotFound():
            return f"I cannot find {code(error.argument)} here. Mention them with @."
        case commands.RoleNotFound():
            return f"I cannot find a role called {code(error.argument)}."
        case commands.UserInputError():
            return "I could not read that."
        case app_commands.TransformerError():
            return "I cannot use that value here."
    return None


def _usage(source: Source) -> str:
    if isinstance(source, commands.Context) and source.command:
        return "\n" + usage(source.command, source.clean_prefix)
    return ""


def _place(source: Source) -> str:
    """Enough to find the fault, and none of what anyone wrote."""
    interaction = interaction_of(source)
    custom_id = custom_id_of(interaction) if interaction else ""
    action = source.command.qualified_name if source.command else ":".join(custom_id.split(":")[:2])
    return f"{action} (server {source.guild.id if source.guild else 'none'})"
