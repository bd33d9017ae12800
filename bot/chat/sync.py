"""Registering the slash commands, which Discord rations, only when they have changed."""

import hashlib
import json
import logging
from asyncio import to_thread
from pathlib import Path

import discord
from discord import app_commands

from bot.chat.replies import REQUEST_FAILED

log = logging.getLogger(__name__)


async def sync_if_changed(tree: app_commands.CommandTree[discord.Client], data_dir: Path) -> None:
    commands = sorted((c.to_dict(tree) for c in tree.get_commands()), key=lambda c: c["name"])
    digest = hashlib.sha256(json.dumps(commands, sort_keys=True).encode()).hexdigest()
    record = data_dir / f"commands-{tree.client.application_id}.sha256"
    if await to_thread(_recorded, record) == digest.encode():
        log.info("Slash commands are up to date")
        return
    try:
        await tree.sync()
    except REQUEST_FAILED as error:
        log.error("Could not register the slash commands; the next start tries again: %s", error)
        return
    log.info("Registered %d slash commands", len(commands))
    try:
        await to_thread(record.write_text, digest)
    except OSError as error:
        log.warning("Cannot write %s, so the next start registers them again: %s", record, error)


def _recorded(record: Path) -> bytes | None:
    try:
        return record.read_bytes()
    except OSError:
        return None
