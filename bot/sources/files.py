"""Word lists on disk or on standard input."""

import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from bot.core.errors import WordListError
from bot.core.wordfile import WordFile, parse_word_file

STANDARD_INPUT = Path("-")
_PAPERWORK = re.compile(r"(readme|licen[cs]e|copying|copyright)\b", re.IGNORECASE)


def read_word_files(paths: Iterable[Path]) -> Iterator[tuple[str, WordFile]]:
    """Each list with its name. A folder stands for all the lists in and below it."""
    for given in dict.fromkeys(paths):
        name = str(given)
        try:
            for path in _lists_in(given) if given.is_dir() else [given]:
                is_piped = path == STANDARD_INPUT
                name = "standard input" if is_piped else str(path)
                data = sys.stdin.buffer.read() if is_piped else path.read_bytes()
                yield name, parse_word_file(data)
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
