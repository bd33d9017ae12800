"""`wordladder init`: from a pasted token to the link that adds the bot to a server."""

import asyncio
import logging
import os
import sys
from collections.abc import Coroutine
from importlib.resources import files
from typing import Any, TypeVar

import click
from pydantic import SecretStr

from bot.chat.connection.api import PORTAL, TokenError
from bot.chat.connection.portal import Change, Profile, Survey, make_changes, survey
from bot.cli.output import is_terminal, warn, without_echo, write
from bot.config import TOKEN_NAME, Settings, load_settings
from bot.errors import InputError
from bot.hosting.logs import RedactingFormatter
from bot.hosting.setup.env_file import save_token
from bot.hosting.setup.pasted import token_in
from bot.locales import _

T = TypeVar("T")

ICON = files("bot") / "features/webboard/web/page/icon-512.png"


@click.command(
    help=_("Check a token and save it in .env, set the application up, and print its invite link."),
    context_settings={"allow_extra_args": True},  # So that the refusal says where a token goes.
)
@click.option("--yes", is_flag=True, help=_("Read the token from standard input, and ask nothing."))
@click.pass_context
def init(ctx: click.Context, yes: bool) -> None:
    if ctx.args or not (yes or is_terminal()):
        raise InputError(
            _(
                "Run `wordladder init` in a terminal and paste the token when asked, "
                "or give it to `wordladder init --yes` on standard input."
            )
        )
    link, is_complete = set_up(asks=not yes)
    write([_("Start the bot, then open this link to add it to a server:"), f"\n{link}\n"])
    sys.exit(0 if is_complete else 1)


def set_up(asks: bool) -> tuple[str, bool]:
    """Returns the invite link, and whether Discord made every change that was agreed to."""
    before = load_settings()
    description = _("Turn one word into another, a letter at a time. Type /daily to play.")
    profile = Profile(description, ICON.read_bytes())
    try:
        if asks or (sys.stdin.isatty() and not before.token):
            with without_echo():  # People paste again while Discord is being asked.
                settings, found = _ask_for_token(before, profile)
        else:
            settings, found = _read_token(before, profile)
    except ConnectionError as error:
        raise SystemExit(f"{error}\n{_('Nothing was changed.')}") from None
    warn(_("Discord accepted the token, for {name}.", name=found.bot_name))
    _save(settings.token.get_secret_value(), before)
    is_complete = _change_application(settings, profile, found.changes, asks)
    if found.requires_code_grant:
        warn(_("The link will fail until you turn off Requires OAuth2 Code Grant, under Bot."))
    if found.has_interactions_endpoint:
        warn(
            _(
                "Slash commands and buttons will not reach the bot until you clear "
                "Interactions Endpoint URL, under General Information."
            )
        )
    return found.install_link, is_complete


def _ask_for_token(settings: Settings, profile: Profile) -> tuple[Settings, Survey]:
    warn(_where_tokens_are())
    if settings.token:
        warn(_("A token is set already. Press Enter to keep it."))
    while True:
        try:
            pasted = _hidden_prompt()
            if pasted.strip() or settings.token:
                return _check(pasted, settings, profile)
        except InputError as error:
            warn(str(error))


def _read_token(settings: Settings, profile: Profile) -> tuple[Settings, Survey]:
    pasted = ""
    if not sys.stdin.isatty():
        lines = (line.decode("utf-8-sig", "replace").strip() for line in sys.stdin.buffer)
        pasted = next((line for line in lines if line and not line.startswith("#")), "")
    try:
        if not (pasted or settings.token):
            raise InputError(_("There is no token on standard input."))
        return _check(pasted, settings, profile)
    except InputError as error:
        raise InputError(f"{error}\n{_where_tokens_are()}") from None


def _where_tokens_are() -> str:
    return _("Get a token at {portal}: your application, Bot, Reset Token.", portal=PORTAL)


def _hidden_prompt() -> str:
    question = _("Paste the token, which stays hidden, and press Enter")
    try:
        return str(click.prompt(question, "", hide_input=True, show_default=False, err=True))
    except UnicodeDecodeError:
        raise InputError(_("That is not a token.")) from None


def _check(pasted: str, settings: Settings, profile: Profile) -> tuple[Settings, Survey]:
    """With nothing pasted, it checks the token that is set already."""
    token = token_in(pasted.strip() or settings.token.get_secret_value())
    settings = settings.model_copy(update={"token": SecretStr(token)})
    try:
        return settings, _ask_discord(survey(settings, profile), settings)
    except TokenError:
        raise InputError(
            _(
                "Discord rejected that token. Copy all of the newest one: older tokens stop "
                "working when you press Reset Token."
            )
        ) from None


def _ask_discord(request: Coroutine[Any, Any, T], settings: Settings) -> T:
    """Keeps the token out of the traceback of any error that we did not foresee."""
    try:
        return asyncio.run(request)
    except (InputError, ConnectionError):
        raise
    except Exception:
        facts = {"name": __name__, "levelname": "ERROR", "exc_info": sys.exc_info()}
        formatter = RedactingFormatter(settings.token.get_secret_value())
        raise SystemExit(formatter.format(logging.makeLogRecord(facts))) from None


def _save(token: str, before: Settings) -> None:
    is_in_environment = bool(os.environ.get(TOKEN_NAME))
    if is_in_environment and token == before.token.get_secret_value():
        warn(_("The token is in the environment, so .env was not changed."))
        return
    warn(_("The token is saved in {path}, which only its owner can read.", path=save_token(token)))
    if is_in_environment:
        warn(_("The environment has another DISCORD_TOKEN, which overrides .env. Unset it."))


def _change_application(
    settings: Settings, profile: Profile, changes: list[Change], asks: bool
) -> bool:
    if not changes:
        warn(_("The application needs no changes."))
        return True
    warn(_("Only these changes will be made to the application:"))
    for change in changes:
        warn(f"  - {_wording(change)}")
    if asks and not click.confirm(_("Make these changes?"), default=True, err=True):
        warn(
            _(
                "The application is unchanged. "
                "To make the changes later, run `wordladder init` again."
            )
        )
        return True
    try:
        failures = _ask_discord(make_changes(settings, profile, changes), settings)
    except ConnectionError as error:
        failures = dict.fromkeys(changes, str(error))
    if not failures:
        warn(_("The application is set up."))
        return True
    warn(
        _(
            "These changes failed. Run `wordladder init` again, or make them yourself at {url}",
            url=PORTAL,
        )
    )
    for change, reason in failures.items():
        warn(f"  - {_wording(change)}: {reason}")
    if Change.INTENT in failures:
        warn(
            _(
                "A verified or large application may have to apply for Message Content, under Bot. "
                "Slash commands, mentions and DMs work without it."
            )
        )
    return False


def _wording(change: Change) -> str:
    return {
        Change.INTENT: _("Turn on the Message Content intent, for typed commands"),
        Change.INSTALLS: _("Allow Guild and User Install, with their scopes and permissions"),
        Change.DESCRIPTION: _("Add a description"),
        Change.ICON: _("Add an icon"),
    }[change]
