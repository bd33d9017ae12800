"""Word lists on disk or on standard input."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO

from bot.wordfiles.errors import Fault, UnreadableError
from bot.wordfiles.formats import read_word_list
from bot.wordfiles.options import ReadOptions
from bot.wordfiles.tally import Progress, WordList

STANDARD_INPUT = "-"
_PAPERWORK = re.compile(r"(readme|licen[cs]e|copying|copyright)\b|~\$|.*\.aff$", re.IGNORECASE)

# Given a file's name and size, follows the progress of reading it.
Watch = Callable[[str, int], AbstractContextManager[Progress]]


def read_word_files(
    paths: Iterable[str], options: ReadOptions, watch: Watch = lambda *_: nullcontext()
) -> dict[str, WordList]:
    """Each list by its name. A folder stands for all the lists in and below it."""
    lists = {}

    def read(name: str, stream: BinaryIO) -> None:
        data = stream.read(options.limits.size + 1)
        with watch(name, len(data)) as progress:
            lists[name] = read_word_list(data, name, options, progress)

    for name in dict.fromkeys(paths):
        if name == STANDARD_INPUT:
            with _naming(name):
                read(name, sys.stdin.buffer)
            continue
        for path in _lists_at(name):
            with _naming(str(path)), path.open("rb") as stream:
                read(str(path), stream)
    return lists


def _lists_at(name: str) -> list[Path]:
    if not name:  # Path("") would be the current folder.
        raise UnreadableError(Fault.EMPTY_PATH)
    with _naming(name):
        if not (folder := Path(name)).is_dir():
            return [folder]
        lists = [
            path
            for path in sorted(folder.rglob("*"))
            if path.is_file()
            and not _PAPERWORK.match(path.name)
            and not any(part.startswith(".") for part in path.relative_to(folder).parts)
        ]
        if not lists:
            raise UnreadableError(Fault.EMPTY_FOLDER)
        return lists


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UnreadableError(Fault.SYSTEM, error.strerror or "", file_name=name) from error
    except UnreadableError as error:
        error.file_name = name
        raise
