"""`wordladder doctor`: each check says what it found, and a failure how to mend it."""

import shutil
from asyncio import to_thread
from collections.abc import AsyncIterator, Awaitable
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from bot.chat.session import INTENT_ADVICE, look_up_application
from bot.config import Settings
from bot.core.errors import InputError
from bot.core.limits import MEGABYTE
from bot.core.phrases import counted
from bot.core.snapshot import unpack
from bot.sources.english import english
from bot.storage import checks
from bot.storage.files import FILE_NAME, inspect, require_no_backups

LEAST_FREE_SPACE = 50 * MEGABYTE
_REINSTALL = "Install the bot again: pip install --force-reinstall ."


class Finding(NamedTuple):
    """`is_well` is None for a check that an earlier failure has prevented."""

    subject: str
    is_well: bool | None
    text: str


async def examine(settings: Settings) -> AsyncIterator[Finding]:
    """Changes nothing, and is safe while the bot runs."""
    for finding in await _discord(settings):
        yield finding
    yield (folder := await _finding("data folder", to_thread(_data_folder, settings.data_dir)))
    database = Finding("database", None, "needs the data folder")
    if folder.is_well or await to_thread(_has_database, settings.data_dir):
        database = await _finding("database", _database(settings.data_dir))
    yield database
    yield await _finding("word lists", _word_lists(settings.data_dir, bool(database.is_well)))


async def _finding(subject: str, check: Awaitable[str]) -> Finding:
    try:
        return Finding(subject, True, await check)
    except InputError as error:
        return Finding(subject, False, str(error))


async def _discord(settings: Settings) -> list[Finding]:
    try:
        name, has_intent = await look_up_application(settings)
    except (InputError, ConnectionError) as error:
        return [Finding("token", False, str(error)), Finding("intent", None, "needs the token")]
    intent = "Message Content is on" if has_intent else INTENT_ADVICE.format(settings.prefix)
    return [Finding("token", True, f"accepted, for {name}"), Finding("intent", has_intent, intent)]


def _data_folder(folder: Path) -> str:
    try:
        nearest = next(each for each in (folder, *folder.absolute().parents) if each.exists())
        with TemporaryFile(dir=nearest) as probe:
            probe.write(b"x")
        free = shutil.disk_usage(nearest).free
    except OSError as error:
        raise InputError(
            f"Cannot write in {folder}: {error.strerror}. "
            "Give this user the right to, or set WORDLADDER_DATA_DIR to another folder."
        ) from error
    if free < LEAST_FREE_SPACE:
        raise InputError(f"The disk of {folder} has {free // MEGABYTE} MB free. Make room on it.")
    state = "is writable" if nearest == folder else "will be created"
    return f"{folder} {state}, with {free // MEGABYTE:,} MB free"


async def _database(folder: Path) -> str:
    if not await to_thread(_has_database, folder):
        await to_thread(require_no_backups, folder)
        return "none yet; the first start creates it"
    await to_thread(checks.require_writable, folder / FILE_NAME)
    async with inspect(folder) as db:
        await checks.require_sound(db, folder / FILE_NAME)
        return f"sound, with {counted(await checks.result_count(db), 'result')}"


async def _word_lists(folder: Path, may_read_stored: bool) -> str:
    found = f"{await to_thread(_built_in_words):,} built-in words"
    if not (may_read_stored and await to_thread(_has_database, folder)):
        return found
    async with inspect(folder) as db:
        lists = await checks.word_lists(db)
    for server_id, (expected, parts) in lists.items():
        if await to_thread(_word_count, parts) != expected:
            raise InputError(
                f"The list of server {server_id} is damaged. Its admins can mend it with "
                "`words upload` or `words reset`."
            )
    return f"{found}, and {counted(len(lists), 'uploaded list')}"


def _has_database(folder: Path) -> bool:
    try:
        return (folder / FILE_NAME).exists()
    except OSError:
        return False  # The check of the folder has said why.


def _built_in_words() -> int:
    try:
        lexicon = english()
        sizes = [len(lexicon.levels(length)) for length in range(3, 17)]
    except (OSError, ValueError, ImportError) as error:
        raise InputError(f"The built-in words cannot be read: {error}. {_REINSTALL}") from error
    if not (all(sizes) and lexicon.blocked and lexicon.quiet):
        raise InputError(f"Some of the built-in words are missing. {_REINSTALL}")
    return sum(sizes)


def _word_count(parts: list[str]) -> int | None:
    try:
        return sum(len(unpack(part)) for part in parts)
    except ValueError:
        return None
