"""Registering the slash commands. Discord limits that, so it is done only after a change."""

import hashlib
import json
import logging
from asyncio import to_thread
from http import HTTPStatus

import discord
from discord import app_commands

from bot.chat.connection.translator import translated, translations_digest
from bot.chat.internals import fetch_entry_points, replace_commands
from bot.chat.replies import REQUEST_FAILED
from bot.chat.scheduler import Sleep
from bot.db.database import Database
from bot.db.errors import StorageError
from bot.runtime.clock import HOUR, MINUTE

log = logging.getLogger(__name__)

FIRST_WAIT, LONGEST_WAIT = MINUTE, HOUR

Tree = app_commands.CommandTree[discord.Client]


async def sync_with_retries(tree: Tree, database: Database, sleep: Sleep) -> None:
    """Runs beside the bot, which meanwhile serves the commands that Discord already has."""
    back_off = FIRST_WAIT
    while True:
        try:
            await sync_if_changed(tree, database)
            return
        except (*REQUEST_FAILED, OSError, StorageError) as error:
            if getattr(error, "status", None) == HTTPStatus.BAD_REQUEST:
                log.error("Discord refused the slash commands: %s", error)
                return
            wait = error.retry_after if isinstance(error, discord.RateLimited) else back_off
            log.warning("Slash commands not registered; trying again in %.0f s: %r", wait, error)
        except Exception:
            log.exception("Failed in registering the slash commands")
            return
        await sleep(wait)
        back_off = min(2 * back_off, LONGEST_WAIT)


async def sync_if_changed(tree: Tree, database: Database) -> None:
    commands = sorted((c.to_dict(tree) for c in tree.get_commands()), key=lambda c: c["name"])
    described = json.dumps([commands, await to_thread(translations_digest)], sort_keys=True)
    digest = hashlib.sha256(described.encode()).hexdigest()
    record = f"commands-{tree.client.application_id}.sha256"
    if await database.note(record) == digest:
        log.info("Slash commands are up to date")
        return
    commands = await to_thread(translated, commands)
    # Discord refuses a list that leaves out the Activity's Entry Point command.
    await replace_commands(tree.client, [*commands, *await fetch_entry_points(tree.client)])
    log.info("Registered %d slash commands", len(commands))
    try:
        await database.change_note(record, lambda _: digest)
    except StorageError as error:
        log.warning("Cannot write %s, so the next start registers them again: %s", record, error)
