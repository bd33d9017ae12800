"""The checks of the database and the word lists."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryFile

from bot.db import checks
from bot.db.opening import inspect, require_driver
from bot.db.sqlite.checks import require_sound, require_writable
from bot.db.sqlite.files import FILE_NAME, require_no_backups
from bot.db.url import Location, PostgresUrl
from bot.engine.limits import MEGABYTE
from bot.engine.snapshot import unpack
from bot.errors import InputError
from bot.hosting.backups import room_for_a_backup
from bot.hosting.doctor.findings import Finding, Verdict, finding
from bot.locales import N_, _, ngettext
from bot.shards import Shards
from bot.sources.languages import CODES, built_in

LEAST_FREE_SPACE = 50 * MEGABYTE
_REINSTALL = N_("Install the bot again: pip install --force-reinstall .")


def examine_data(location: Location) -> Iterator[Finding]:
    if isinstance(location, PostgresUrl):
        yield (of_database := finding(_("database"), lambda: _postgres(location)))
        if of_database.verdict is Verdict.OK and _has_database(location):
            yield _shards(location)
    else:
        yield (of_folder := finding(_("data folder"), lambda: _data_folder(location)))
        of_database = Finding(_("database"), Verdict.SKIPPED, _("needs the data folder"))
        if of_folder.verdict is Verdict.OK or _has_database(location):
            of_database = finding(_("database"), lambda: _sqlite(location))
        yield of_database
    is_readable = of_database.verdict is Verdict.OK
    yield finding(_("word lists"), lambda: _word_lists(location, is_readable))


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
                "Give this user write permission, or set WORDLADDER_DATA_DIR to another folder.",
                folder=folder,
                cause=error.strerror,
            )
        ) from error
    facts = {"folder": folder, "free": free // MEGABYTE}
    if free < max(LEAST_FREE_SPACE, room_for_a_backup(folder) if _has_database(folder) else 0):
        raise InputError(_("The disk of {folder} has {free} MB free. Make room on it.", **facts))
    if nearest == folder:
        return _("{folder} is writable, with {free:,} MB free", **facts)
    return _("{folder} will be created, with {free:,} MB free", **facts)


def _sqlite(folder: Path) -> str:
    if not _has_database(folder):
        require_no_backups(folder)
        return _("none yet; the first start creates it")
    require_writable(folder / FILE_NAME)
    with inspect(folder) as db:
        require_sound(db, folder / FILE_NAME)
        count = checks.result_count(db)
    return ngettext("sound, with {n} result", "sound, with {n} results", count)


def _postgres(url: PostgresUrl) -> str:
    require_driver(url)
    from bot.db.postgres.checks import require_usable

    require_usable(url)
    if not _has_database(url):
        return _("{place} has no tables yet; the first start makes them", place=url)
    with inspect(url) as db:
        checks.require_columns(db, url)
        checks.require_consistent(db, url)
        count = checks.result_count(db)
    return ngettext(
        "{place} is sound, with {n} result", "{place} is sound, with {n} results", count, place=url
    )


def _shards(url: PostgresUrl) -> Finding:
    from bot.db.postgres.leases import processes

    with inspect(url) as db:
        running = processes(db)
    serving = [shards for shards, is_serving in running if is_serving]
    if not serving:
        return Finding(_("shards"), Verdict.OFF, _("no process is running"))
    served = {shard for shards in serving for shard in shards.ids}
    if missing := sorted({*range(serving[0].count)} - served):
        text = _("no process serves {shards}", shards=Shards(serving[0].count, (*missing,)))
        return Finding(_("shards"), Verdict.FAILED, text)
    text = _(
        "all are served. Processes: {serving} serving, {waiting} standing by",
        serving=len(serving),
        waiting=len(running) - len(serving),
    )
    return Finding(_("shards"), Verdict.OK, text)


def _word_lists(location: Location, may_read_stored: bool) -> str:
    words = _built_in_words()
    if not (may_read_stored and _has_database(location)):
        return _("{words:,} built-in words", words=words)
    with inspect(location) as db:
        lists = checks.word_lists(db)
    for server_id, (expected, parts) in lists.items():
        if _word_count(parts) != expected:
            raise InputError(
                _(
                    "The word list of server {id} is damaged. "
                    "Its admins can fix it with `words upload` or `words reset`.",
                    id=server_id,
                )
            )
    return ngettext(
        "{words:,} built-in words, and {n} uploaded list",
        "{words:,} built-in words, and {n} uploaded lists",
        len(lists),
        words=words,
    )


def _has_database(location: Location) -> bool:
    if isinstance(location, PostgresUrl):
        from bot.db.postgres.checks import has_tables

        return has_tables(location)
    try:
        return (location / FILE_NAME).exists()
    except OSError:
        return False  # The check of the folder has said why.


def _built_in_words() -> int:
    try:
        lexicons = [*map(built_in, CODES)]
        sizes = [len(each.levels(length)) for each in lexicons for length in each.lengths]
    except (OSError, ValueError, ImportError) as error:
        problem = _("The built-in words cannot be read: {cause}.", cause=error)
        raise InputError(f"{problem} {_(_REINSTALL)}") from error
    if not (all(sizes) and all(each.blocked and each.quiet for each in lexicons)):
        raise InputError(f"{_('Some of the built-in words are missing.')} {_(_REINSTALL)}")
    return sum(sizes)


def _word_count(parts: list[str]) -> int | None:
    try:
        return sum(len(unpack(part)) for part in parts)
    except ValueError:
        return None
