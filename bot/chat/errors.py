"""The one path for errors, from prefix and slash commands, buttons and modals."""

import logging

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.markup import code
from bot.chat.messages.help import usage
from bot.chat.messages.reply import Reply
from bot.chat.origin import Source, action_of, interaction_of, place_of
from bot.chat.replies import send
from bot.db.errors import StorageError
from bot.errors import InputError, UsageError
from bot.wording.errors import explain
from bot.wording.style import Style

log = logging.getLogger(__name__)

APOLOGY = "Sorry, something went wrong on my side. Please try again."
NOT_SAVED = (
    "I cannot use my database just now, so that was not saved. Everything before it is safe. "
    "Please try again in a minute."
)
BAD_REQUEST = 400
UNKNOWN_WEBHOOK, UNKNOWN_INTERACTION, ALREADY_ANSWERED = 10015, 10062, 40060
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
    text = _explanation(source, error)
    if isinstance(error, StorageError):
        log.error("The database failed in %s: %s", _place(source), error)
        text = NOT_SAVED
    elif text is None and _is_discords_doing(error):
        log.warning("Could not answer in %s: %r", _place(source), error)
        if _is_final(source, error):
            return
    elif text is None:
        log.error("Failed in %s", _place(source), exc_info=error)
    await tell(source, text or APOLOGY)


async def tell(source: Source, text: str) -> None:
    """A notice that is not worth an error of its own if it cannot be sent."""
    try:
        await send(source, Reply(text), discreet=True)
    except (discord.HTTPException, aiohttp.ClientError, OSError) as failure:
        log.warning("Could not answer in %s: %r", _place(source), failure)


def _is_discords_doing(error: BaseException) -> bool:
    if isinstance(error, discord.HTTPException):
        return error.status != BAD_REQUEST or error.code == ALREADY_ANSWERED
    return isinstance(error, aiohttp.ClientError)


def _is_final(source: Source, error: BaseException) -> bool:
    """Whether an apology would only meet the same refusal."""
    if isinstance(error, discord.NotFound) and interaction_of(source):
        return error.code in (UNKNOWN_INTERACTION, UNKNOWN_WEBHOOK)
    return isinstance(error, discord.NotFound) or not interaction_of(source)


def _describe(error: InputError) -> str:
    if type(error) in (InputError, UsageError) and len(error.args) > 1:
        return str(error.args[0].format(*map(code, error.args[1:])))
    return explain(error, Style(code, "{}:{}"))


def _explanation(source: Source, error: BaseException) -> str | None:
    if misuse := _misuse(error):
        return misuse + _usage(source)
    match error:
        case InputError():
            return _describe(error)
        case commands.CheckFailure():
            return str(error)
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            return OUT_OF_DATE
    return None


def _misuse(error: BaseException) -> str | None:
    """Mistakes in the arguments, for which the usage is worth showing."""
    match error:
        case UsageError():
            return _describe(error)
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
    return f"{action_of(source)} (server {place_of(source) or 'none'})"
