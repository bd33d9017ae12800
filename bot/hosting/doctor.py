"""`wordladder doctor`: each check says what it found, and a failure how to mend it."""

import asyncio
import shutil
from collections.abc import Callable, Iterator
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from bot.chat.connection.link import Application, intent_advice, look_up_application
from bot.config import Settings
from bot.db import checks
from bot.db.files import FILE_NAME, inspect, require_no_backups
from bot.engine.limits import MEGABYTE
from bot.engine.snapshot import unpack
from bot.errors import InputError
from bot.hosting.messages import explaining_data_errors
from bot.hosting.web_checks import TurnedOff, check_activity, check_link
from bot.locales import N_, _, ngettext
from bot.wordfiles.english import english

LEAST_FREE_SPACE = 50 * MEGABYTE
_REINSTALL = N_("Install the bot again: pip install --force-reinstall .")


class Verdict(StrEnum):
    OK = "ok"
    WARNING = "warn"  # The bot runs, but the host has something to do.
    FAILED = "FAIL"
    OFF = "off"  # An optional part.
    SKIPPED = "skip"  # An earlier failure prevented the check.


class Finding(NamedTuple):
    subject: str
    verdict: Verdict
    text: str


def examine(settings: Settings) -> Iterator[Finding]:
    """Runs every check. It changes nothing, and is safe while the bot runs."""
    folder = settings.data_dir
    yield from _discord(settings)
    yield (of_folder := _finding(_("data folder"), lambda: _data_folder(folder)))
    of_database = Finding(_("database"), Verdict.SKIPPED, _("needs the data folder"))
    if of_folder.verdict is Verdict.OK or _has_database(folder):
        of_database = _finding(_("database"), lambda: _database(folder))
    yield of_database
    is_readable = of_database.verdict is Verdict.OK
    yield _finding(_("word lists"), lambda: _word_lists(folder, is_readable))


def _finding(subject: str, check: Callable[[], str]) -> Finding:
    try:
        with explaining_data_errors(_("Cannot read the database")):
            return Finding(subject, Verdict.OK, check())
    except TurnedOff as advice:
        return Finding(subject, Verdict.OFF, str(advice))
    except InputError as error:
        return Finding(subject, Verdict.FAILED, str(error))


def _discord(settings: Settings) -> list[Finding]:
    try:
        application = asyncio.run(look_up_application(settings))
    except (InputError, ConnectionError) as error:
        return [
            Finding(_("token"), Verdict.FAILED, str(error)),
            Finding(_("intent"), Verdict.SKIPPED, _("needs the token")),
            Finding(_("install link"), Verdict.SKIPPED, _("needs the token")),
            *_addresses(settings, policy_in_portal=None),
            _finding(_("web board"), lambda: check_link(settings)),
            Finding(_("activity"), Verdict.SKIPPED, _("needs the token")),
        ]
    return [
        Finding(_("token"), Verdict.OK, _("accepted, for {name}", name=application.bot_name)),
        _intent(settings, application),
        Finding(_("install link"), Verdict.OK, application.install_link),
        *_addresses(settings, application.privacy_url),
        _finding(_("web board"), lambda: check_link(settings)),
        _finding(_("activity"), lambda: check_activity(settings, application)),
    ]


def _intent(settings: Settings, application: Application) -> Finding:
    if not settings.message_content:
        text = _("not needed, since WORDLADDER_MESSAGE_CONTENT is off")
        return Finding(_("intent"), Verdict.OK, text)
    if application.has_message_content:
        return Finding(_("intent"), Verdict.OK, _("Message Content is on"))
    return Finding(_("intent"), Verdict.FAILED, intent_advice(settings.prefix))


def _addresses(settings: Settings, policy_in_portal: str | None) -> list[Finding]:
    no_policy = _(
        "None is set, and Discord's terms ask for one. Publish docs/privacy.md, and give its "
        "address in the developer portal and in WORDLADDER_PRIVACY_URL."
    )
    no_support = _(
        "Discord's terms ask for a way to report problems. "
        "Give its address in WORDLADDER_SUPPORT_URL."
    )
    return [
        _address(_("privacy policy"), settings.privacy_url or policy_in_portal, no_policy),
        _address(_("support"), settings.support_url, no_support),
    ]


def _address(subject: str, url: object, advice: str) -> Finding:
    if url:
        return Finding(subject, Verdict.OK, str(url))
    return Finding(subject, Verdict.WARNING, advice)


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
