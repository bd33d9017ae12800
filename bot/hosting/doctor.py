"""`wordladder doctor`: each check says what it found, and a failure how to mend it."""

import asyncio
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from bot.chat.link import INTENT_ADVICE, look_up_application
from bot.config import Settings
from bot.core.phrases import counted
from bot.db import checks
from bot.db.files import FILE_NAME, inspect, require_no_backups
from bot.engine.limits import MEGABYTE
from bot.engine.snapshot import unpack
from bot.errors import InputError
from bot.hosting.messages import worded
from bot.locales import _
from bot.wordfiles.english import english

LEAST_FREE_SPACE = 50 * MEGABYTE
_REINSTALL = "Install the bot again: pip install --force-reinstall ."


class Finding(NamedTuple):
    """`is_well` is None for a check that an earlier failure has prevented."""

    subject: str
    is_well: bool | None
    text: str


def examine(settings: Settings) -> Iterator[Finding]:
    """Changes nothing, and is safe while the bot runs."""
    folder = settings.data_dir
    yield from _discord(settings)
    yield (of_folder := _finding("data folder", lambda: _data_folder(folder)))
    of_database = Finding("database", None, "needs the data folder")
    if of_folder.is_well or _has_database(folder):
        of_database = _finding("database", lambda: _database(folder))
    yield of_database
    yield _finding("word lists", lambda: _word_lists(folder, bool(of_database.is_well)))


def _finding(subject: str, check: Callable[[], str]) -> Finding:
    try:
        with worded(_("Cannot read the database")):
            return Finding(subject, True, check())
    except InputError as error:
        return Finding(subject, False, str(error))


def _discord(settings: Settings) -> list[Finding]:
    try:
        name, has_intent = asyncio.run(look_up_application(settings))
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


def _database(folder: Path) -> str:
    if not _has_database(folder):
        require_no_backups(folder)
        return "none yet; the first start creates it"
    checks.require_writable(folder / FILE_NAME)
    with inspect(folder) as db:
        checks.require_sound(db, folder / FILE_NAME)
        return f"sound, with {counted(checks.result_count(db), 'result')}"


def _word_lists(folder: Path, may_read_stored: bool) -> str:
    found = f"{_built_in_words():,} built-in words"
    if not (may_read_stored and _has_database(folder)):
        return found
    with inspect(folder) as db:
        lists = checks.word_lists(db)
    for server_id, (expected, parts) in lists.items():
        if _word_count(parts) != expected:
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
