"""The one path for errors, from prefix and slash commands, buttons and modals."""

import logging
from collections.abc import Callable
from http import HTTPStatus

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.internals import unparsed_text
from bot.chat.markup import CHAT, code
from bot.chat.origin import Source, action_of, bot_of, interaction_of, server_id_of
from bot.chat.replies import REQUEST_FAILED, send
from bot.chat.reply import Reply
from bot.chat.typed.usage import usage
from bot.db.errors import StorageError
from bot.errors import InputError, UsageError
from bot.locales import N_, _
from bot.runtime.clock import WrongClockError
from bot.runtime.delivery import NotTakenError
from bot.runtime.workers import BusyError, TooMuchWorkError
from bot.wording.errors import explain

log = logging.getLogger(__name__)

APOLOGY = N_("Sorry, something went wrong on my side. Please try again.")
NOT_SAVED = N_(
    "I cannot use my database right now, so that was not saved. Your earlier progress is safe. "
    "Please try again in a minute."
)
OUT_OF_DATE = N_("That is from an older version of me. Please run the command again.")
UNKNOWN_WEBHOOK, UNKNOWN_INTERACTION, ALREADY_ANSWERED = 10015, 10062, 40060

_WRAPPERS = (
    commands.CommandInvokeError,
    commands.ConversionError,
    commands.HybridCommandError,
    app_commands.CommandInvokeError,
    app_commands.TransformerError,
)


async def report(source: Source, error: BaseException) -> None:
    """Tells the user about a mistake they can fix. Other errors are logged, with an apology."""
    while isinstance(error, _WRAPPERS) and error.__cause__:
        error = error.__cause__
    if _is_for_another_bot(source, error):
        return
    text = _explanation(source, error)
    if isinstance(error, StorageError):
        log.error("The database failed in %s: %s", _where(source), error)
        text = _(NOT_SAVED)
    elif text is None and _is_discord_failure(error):
        log.warning("Could not answer in %s: %r", _where(source), error)
        if _would_refuse_an_apology(source, error):
            return
    elif text is None:
        log.error("Failed in %s", _where(source), exc_info=error)
    await tell(source, text or _(APOLOGY))


async def tell(source: Source, text: str) -> None:
    """Sends a notice. If it cannot be sent, logs a warning instead of raising."""
    try:
        await send(source, Reply(text), discreet=True)
    except (*REQUEST_FAILED, OSError) as failure:
        log.warning("Could not answer in %s: %r", _where(source), failure)


def _is_for_another_bot(source: Source, error: BaseException) -> bool:
    if not isinstance(source, commands.Context) or source.interaction or not source.command:
        return False
    if (source.prefix or "").startswith("<@"):  # A mention is meant for this bot alone.
        return False
    is_unreadable = isinstance(error, commands.UserInputError | UsageError)
    return is_unreadable and source.command.extras.get("ignores_other_text", False)


def _is_discord_failure(error: BaseException) -> bool:
    if isinstance(error, discord.HTTPException):
        return error.status != HTTPStatus.BAD_REQUEST or error.code == ALREADY_ANSWERED
    return isinstance(
        error, aiohttp.ClientError | discord.RateLimited | TimeoutError | NotTakenError
    )


def _would_refuse_an_apology(source: Source, error: BaseException) -> bool:
    if isinstance(error, discord.NotFound) and interaction_of(source):
        return error.code in (UNKNOWN_INTERACTION, UNKNOWN_WEBHOOK)
    return isinstance(error, discord.NotFound) or not interaction_of(source)


def _explanation(source: Source, error: BaseException) -> str | None:
    match error:
        case UsageError():
            return _with_usage(source, _input_error_text(source, error))
        case commands.UserInputError() | app_commands.TransformerError():
            return _with_usage(source, _bad_argument(source, error))
        case WrongClockError():
            return _(
                "My clock is wrong, so that was not done. Your games and scores are safe. "
                "If this goes on, tell whoever hosts me."
            )
        case BusyError():
            return _("I am busy right now. Please try again in a minute.")
        case TooMuchWorkError():
            return _("That search took too long. Try fewer options, or words that are more alike.")
        case InputError():
            return _input_error_text(source, error)
        case commands.CheckFailure():
            return str(error)
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            return _(OUT_OF_DATE)
    return None


def _input_error_text(source: Source, error: InputError) -> str:
    describe: Callable[[InputError], str] | None = bot_of(source).error_wording.get(type(error))
    return describe(error) if describe else explain(error, CHAT)


def _bad_argument(source: Source, error: BaseException) -> str:
    match error:
        case commands.TooManyArguments() if isinstance(source, commands.Context):
            extra = code(unparsed_text(source))
            return _("I did not understand {text}, so I did nothing.", text=extra)
        case commands.MissingRequiredAttachment():
            return _("Attach the file to the same message.")
        case commands.MissingRequiredArgument() | commands.MissingRequiredFlag():
            return _("Part of the command is missing.")
        case commands.ChannelNotFound():
            return _("I cannot find a text channel called {name}.", name=code(str(error.argument)))
        case commands.MemberNotFound():
            return _("I cannot find {name} here. Mention them with @.", name=code(error.argument))
        case commands.RoleNotFound():
            return _("I cannot find a role called {name}.", name=code(error.argument))
        case app_commands.TransformerError():
            return _("I cannot use that value here.")
    return _("I could not read that.")


def _with_usage(source: Source, text: str) -> str:
    if isinstance(source, commands.Context) and source.command:
        return f"{text}\n{usage(source.command, source)}"
    return text


def _where(source: Source) -> str:
    """Names the action and the server for the log, without any text that a user wrote."""
    return f"{action_of(source)} (server {server_id_of(source) or 'none'})"
