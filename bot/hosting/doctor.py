"""`wordladder doctor`: each check says what it found, and a failure how to mend it."""

import asyncio
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from bot.chat.link import intent_advice, look_up_application
from bot.config import Settings
from bot.db import checks
from bot.db.files import FILE_NAME, inspect, require_no_backups
from bot.engine.limits import MEGABYTE
from bot.engine.snapshot import unpack
from bot.errors import InputError
from bot.hosting.messages import explaining_data_errors
from bot.locales import N_, _, ngettext
from bot.wordfiles.english import english

LEAST_FREE_SPACE = 50 * MEGABYTE
_REINSTALL = N_("Install the bot again: pip install --force-reinstall .")


class Finding(NamedTuple):
    """The outcome of a check. `is_well` is None if an earlier failure prevented it."""

    subject: str
    is_well: bool | None
    text: str


def examine(settings: Settings) -> Iterator[Finding]:
    """Runs every check. It changes nothing, and is safe while the bot runs."""
    folder = settings.data_dir
    yield from _discord(settings)
    yield (of_folder := _finding(_("data folder"), lambda: _data_folder(folder)))
    of_database = Finding(_("database"), None, _("needs the data folder"))
    if of_folder.is_well or _has_database(folder):
        of_database = _finding(_("database"), lambda: _database(folder))
    yield of_database
    yield _finding(_("word lists"), lambda: _word_lists(folder, bool(of_database.is_well)))


def _finding(subject: str, check: Callable[[], str]) -> Finding:
    try:
        with explaining_data_errors(_("Cannot read the database")):
            return Finding(subject, True, check())
    except InputError as error:
        return Finding(subject, False, str(error))


def _discord(settings: Settings) -> list[Finding]:
    try:
        name, has_intent = asyncio.run(look_up_application(settings))
    except (InputError, ConnectionError) as error:
        return [
            Finding(_("token"), False, str(error)),
            Finding(_("intent"), None, _("needs the token")),
        ]
    intent = _("Message Content is on") if has_intent else intent_advice(settings.prefix)
    return [
        Finding(_("token"), True, _("accepted, for {name}", name=name)),
        Finding(_("intent"), has_intent, intent),
    ]


def _data_folder(folder: Path) -> str:
    try:
        nearest = next(each for each in (folder, *folder.absolute().parents) if each.exists())
        with TemporaryFile(dir=nearest) as probe:
            probe.write(b"x")
        free = shutil.disk_usage(nearest).free
    except OSError as error:
        raise InputError(
            _(
                "Cannot write in {folder}: {cause}. "
                "Give this user the right to, or set WORDLADDER_DATA_DIR to another folder.",
                folder=folder,
                cause=error.strerror,
            )
        ) from error
    facts = {"folder": folder, "free": free // MEGABYTE}
    if free < LEAST_FREE_SPACE:
        raise InputError(_("The disk of {folder} has {free} MB free. Make room on it.", **facts))
    if nearest == folder:
        return _("{folder} is writable, with {free:,} MB free", **facts)
    return _("{folder} will be created, with {free:,} MB free", **facts)


def _database(folder: Path) -> str:
    if not _has_database(folder):
        require_no_backups(folder)
        return _("none yet; the first start creates it")
    checks.require_writable(folder / FILE_NAME)
    with inspect(folder) as db:
        checks.require_sound(db, folder / FILE_NAME)
        count = checks.result_count(db)
    return ngettext("sound, with {n} result", "sound, with {n} results", count)


def _word_lists(folder: Path, may_read_stored: bool) -> str:
    built_in = _built_in_words()
    if not (may_read_stored and _has_database(folder)):
        return _("{words:,} built-in words", words=built_in)
    with inspect(folder) as db:
        lists = checks.word_lists(db)
    for server_id, (expected, parts) in lists.items():
        if _word_count(parts) != expected:
            raise InputError(
                _(
                    "The list of server {id} is damaged. Its admins can mend it with "
                    "`words upload` or `words reset`.",
                    id=server_id,
                )
            )
    return ngettext(
        "{words:,} built-in words, and {n} uploaded list",
        "{words:,} built-in words, and {n} uploaded lists",
        len(lists),
        words=built_in,
    )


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
        problem = _("The built-in words cannot be read: {cause}.", cause=error)
        raise InputError(f"{problem} {_(_REINSTALL)}") from error
    if not (all(sizes) and lexicon.blocked and lexicon.quiet):
        raise InputError(f"{_('Some of the built-in words are missing.')} {_(_REINSTALL)}")
    return sum(sizes)


def _word_count(parts: list[str]) -> int | None:
    try:
        return sum(len(unpack(part)) for part in parts)
    except ValueError:
        return None
