"""Word lists on disk or on standard input."""

import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from bot.core.errors import WordListError
from bot.core.wordfile import WordFile, parse_word_file

STANDARD_INPUT = "-"
_PAPERWORK = re.compile(r"(readme|licen[cs]e|copying|copyright)\b", re.IGNORECASE)


def read_word_files(paths: Iterable[str]) -> Iterator[tuple[str, WordFile]]:
    """Each list with its name. A folder stands for all the lists in and below it."""
    for name in dict.fromkeys(paths):
        if not name:  # Path("") would be the current folder.
            raise WordListError("The path of the word list is empty.")
        try:
            if name == STANDARD_INPUT:
                name = "standard input"
                yield name, parse_word_file(sys.stdin.buffer.read())
                continue
            for path in _lists_in(Path(name)) if Path(name).is_dir() else [Path(name)]:
                name = str(path)
                yield name, parse_word_file(path.read_bytes())
        except OSError as error:
            raise WordListError(f"Cannot read {name}: {error.strerror}.") from error
        except WordListError as error:
            raise WordListError(f"Cannot read {name}: {error}") from None


def _lists_in(folder: Path) -> list[Path]:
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
