"""Telling a list from the title above it and the total below it."""

import math
import re
from collections.abc import Sequence

from bot.errors import WordListError
from bot.wordfiles import cells
from bot.wordfiles.cells import is_word
from bot.wordfiles.header_names import WORD_HEADERS, header_key
from bot.wordfiles.listing import Listing
from bot.wordfiles.options import EVERY_CELL, WHOLE_LINES, ReadOptions
from bot.wordfiles.phrases import Phrase
from bot.wordfiles.sampling import sample, share

HEADER_WITHIN = 20
LONGEST_TITLE = 5

_SEVERAL = re.compile(r"[,;] ?\w+[,;]")
_UNDERLINE = re.compile(r"[-=_*~]{3,}")


def title_length(lines: Sequence[str]) -> int:
    """How many lines the title takes, with the blank line or the rule that sets it off."""
    start = next((at for at, line in enumerate(lines) if line), 0)
    head = lines[start : start + LONGEST_TITLE + 1]
    end = next((at for at, line in enumerate(head) if not line or _UNDERLINE.fullmatch(line)), 0)
    block, below = head[:end], [line for line in lines[start + end + 1 :][:1000] if line]
    if not block or (len(below) <= len(block) and not any(map(_SEVERAL.search, below))):
        return 0
    is_underlined = len(block) == 1 and bool(head[end]) and not any(map(_UNDERLINE.match, below))
    return start + end + 1 if is_underlined or all(stands_out(b, below) for b in block) else 0


def stands_out(line: str, below: Sequence[str]) -> bool:
    """Whether it is written unlike the lines below, and is not simply the first of them."""
    if line.endswith(":"):
        return True
    is_odd_case = line[:1].isupper() and share(below, lambda other: other[:1].isupper()) < 0.1
    is_odd_case |= not line.isupper() and share(below, str.isupper) > 0.9
    return is_odd_case and not (is_word(line) and cells.are_one_list([line, *below]))


def is_total(entry: str, counts: list[float]) -> bool:
    """Of a table's last row."""
    is_sum = len(counts) > 2 and math.isclose(counts[-1], sum(counts[:-1]), rel_tol=1e-6)
    return is_sum and header_key(entry) in ("total", "totals", "sum", "grandtotal")


def read_single_column(lines: Sequence[str], options: ReadOptions, is_table: bool) -> Listing:
    """Blank `lines` are kept until here, since one may set off a title."""
    skip = title_length(lines)
    titles = [line for line in lines[:skip] if any(map(str.isalnum, line))]
    entries = [line for line in lines[skip:] if line]
    start = next((at for at, line in enumerate(entries[:HEADER_WITHIN]) if is_word(line)), 0)
    first, rest = "".join(entries[start : start + 1]), sample(entries[start + 1 :])
    notes = []
    is_known = header_key(first) in WORD_HEADERS and not options.asks_for(WHOLE_LINES)
    is_named = options.asks_for(first) and not options.asks_for(EVERY_CELL)
    is_title = len(rest) > 4 and not options.column and stands_out(first, rest)
    if (
        is_named
        or (is_known and (is_table or _is_header(first, rest)))
        or (is_title and cells.are_one_list(rest))
    ):
        titles += [*entries[:start], first]
        entries = [entry for entry in entries[start + 1 :] if entry != first or first.islower()]
    elif is_known or is_title:
        note = "Kept the first line, {}, as a word. If it is a title, give {}."
        notes.append(Phrase(note, (first, options.spell("column", first))))
    elif options.column and not any(map(options.asks_for, ("1", EVERY_CELL, WHOLE_LINES))):
        raise WordListError("it has no column {}, only one word to a line.", options.column)
    return Listing(entries, titles=titles, notes=notes)


def _is_header(first: str, rest: Sequence[str]) -> bool:
    """It needs a sign, because "word" could as well be a word."""
    breaks_order = (
        len(rest) > 5 and cells.in_order(rest) and header_key(first) > header_key(rest[0])
    )
    breaks_length = len(rest) > 3 and {*map(len, rest)} == {len(rest[0])} != {len(first)}
    is_odd_case = all(entry[:1].isupper() != first[:1].isupper() for entry in rest)
    return bool(rest) and (breaks_order or breaks_length or is_odd_case)
