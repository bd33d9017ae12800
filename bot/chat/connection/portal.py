"""The developer portal's settings that a bot's token can change. Nothing is ever taken away."""

import asyncio
from collections.abc import Collection
from enum import Enum, auto
from typing import Any, NamedTuple

import discord

from bot.chat.connection.api import logged_in, reason_for
from bot.chat.permissions import INVITED_WITH, install_link
from bot.chat.replies import REQUEST_FAILED
from bot.config import Settings
from bot.locales import _

SERVER_SCOPES, USER_SCOPES = {"applications.commands", "bot"}, {"applications.commands"}
NO_PERMISSIONS = discord.Permissions.none()
SECONDS_TO_EDIT = 60  # Long enough to sit out a short rate limit.

# The arguments of `AppInfo.edit`.
Edit = dict[str, Any]


class Change(Enum):
    INTENT = auto()
    INSTALLS = auto()
    DESCRIPTION = auto()
    ICON = auto()


class Profile(NamedTuple):
    """What an application is given if it has none of its own."""

    description: str
    icon: bytes


class Survey(NamedTuple):
    bot_name: str
    install_link: str
    changes: list[Change]
    requires_code_grant: bool
    has_interactions_endpoint: bool


async def survey(settings: Settings, profile: Profile) -> Survey:
    async with logged_in(settings) as client:
        application = client.application
        assert application
        return Survey(
            str(client.user),
            install_link(application.id),
            [*_edits(application, settings, profile)],
            application.bot_require_code_grant,
            bool(application.interactions_endpoint_url),
        )


async def make_changes(
    settings: Settings, profile: Profile, agreed: Collection[Change]
) -> dict[Change, str]:
    """Returns why each change that failed did so.

    Each has a request of its own, so that one refusal does not cost the others. The application
    is read afresh, since its owner may have edited it while being asked.
    """
    failures: dict[Change, str] = {}
    async with logged_in(settings) as client:
        assert client.application
        edits = _edits(client.application, settings, profile)
        pending = [change for change in edits if change in agreed]
        while pending:
            change = pending.pop(0)
            try:
                async with asyncio.timeout(SECONDS_TO_EDIT):
                    edited = await client.application.edit(**edits[change])
            except (OSError, *REQUEST_FAILED) as error:
                failures[change] = reason_for(error, settings)
                if not _is_refusal(error):  # The others would fare no better.
                    return failures | dict.fromkeys(pending, failures[change])
            else:
                if change in _edits(edited, settings, profile):
                    failures[change] = _("Discord did not apply the change")
    return failures


def _is_refusal(error: Exception) -> bool:
    return isinstance(error, discord.HTTPException) and error.status in (400, 403)


def _edits(
    application: discord.AppInfo, settings: Settings, profile: Profile
) -> dict[Change, Edit]:
    edits = {
        Change.INTENT: _intent(application.flags) if settings.message_content else {},
        Change.INSTALLS: _installs(application),
        Change.DESCRIPTION: {} if application.description else {"description": profile.description},
        Change.ICON: {} if application.icon else {"icon": profile.icon},
    }
    return {change: edit for change, edit in edits.items() if edit}


def _intent(flags: discord.ApplicationFlags) -> Edit:
    if flags.gateway_message_content or flags.gateway_message_content_limited:
        return {}
    return {"flags": flags | discord.ApplicationFlags(gateway_message_content_limited=True)}


def _installs(application: discord.AppInfo) -> Edit:
    """Sends both kinds of install together, since they are one field of the application."""
    server, user = (
        config.oauth2_install_params if config else None
        for config in (application.guild_integration_config, application.user_integration_config)
    )
    wanted = {
        "guild_install": (server, SERVER_SCOPES, INVITED_WITH),
        "user_install": (user, USER_SCOPES, NO_PERMISSIONS),
    }
    # Sending these would turn on an install link that the owner has turned off or replaced.
    if application.install_params:
        wanted["install_params"] = (application.install_params, SERVER_SCOPES, INVITED_WITH)
    edit: Edit = {}
    is_lacking = False
    for name, (params, scopes, permissions) in wanted.items():
        has_scopes = {*params.scopes} if params else set()
        has_permissions = params.permissions if params else NO_PERMISSIONS
        is_lacking |= not (scopes <= has_scopes and permissions <= has_permissions)
        edit[f"{name}_scopes"] = sorted(scopes | has_scopes)
        if "bot" in scopes:
            edit[f"{name}_permissions"] = permissions | has_permissions
    return edit if is_lacking else {}
