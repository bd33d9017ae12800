"""Word lists on disk or on standard input."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO

from bot.engine.familiarity import levels_by_count
from bot.engine.lexicon import Lexicon
from bot.engine.words import clip
from bot.errors import WordListError
from bot.wordfiles.formats import read_word_list
from bot.wordfiles.options import ReadOptions
from bot.wordfiles.tally import Progress, WordList, merged_counts

STANDARD_INPUT = "-"
_PAPERWORK = re.compile(r"(readme|licen[cs]e|copying|copyright)\b|~\$|.*\.aff$", re.IGNORECASE)

# Given a file's name and size, follows the progress of reading it.
Watch = Callable[[str, int], AbstractContextManager[Progress | None]]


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
            with _naming("standard input"):
                read("standard input", sys.stdin.buffer)
            continue
        for path in _lists_at(name):
            with _naming(str(path)), path.open("rb") as stream:
                read(str(path), stream)
    return lists


def lexicon_of(lists: Iterable[WordList]) -> Lexicon:
    return Lexicon.ranked(levels_by_count(merged_counts(lists)))


def _lists_at(name: str) -> list[Path]:
    if not name:  # Path("") would be the current folder.
        raise WordListError("The path of the word list is empty.")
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
            raise WordListError("the folder holds no word lists.")
        return lists


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise WordListError(f"Cannot read {name}: {error.strerror}.") from error
    except WordListError as error:
        cause = error.describe(lambda text: f'"{clip(text)}"')
        raise WordListError(f"Cannot read {name}: {cause}") from None
