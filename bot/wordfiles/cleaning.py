"""Removing the comments, bullets and titles from plain text."""

import re
from itertools import takewhile

from bot.wordfiles.cells import (
    DEFINITION_MARK,
    are_one_list,
    fraction,
    is_word,
    sample,
)
from bot.wordfiles.delimiters import UNSPACED_DELIMITER
from bot.wordfiles.options import EVERY_CELL, WHOLE_LINES, ReadOptions
from bot.wordfiles.report import Reason, Report
from bot.wordfiles.tables import HEADER_WITHIN, Row, has_only_headers

_COMMENT = re.compile(
    r"(?m)^/\*[^*]{0,9999}+(?:\*(?!/)[^*]{0,999}+){0,99}+\*/.*\n?"
    r"|^[^\S\n]*+(?:#(?![,;\t|:]|\d{1,3}[.):]? +\S+$)|//|/\*|<!--|;+ |% |-- ).*\n?"
)
_BULLET = re.compile(
    r"^(?:[-*+>–—]\s+|[•·‣◦▪●○■□☐✓➤→\uf0b7]\s*|\(?\d{1,7}[.)\]:](?![\d,;|])\s*"
    r"|[#\[]\d{1,7}[.):\]]?\s+|\d{1,7}(?: +[-–—] +|- ?(?=[^\W\d]))|[a-z][.)] +(?!\d)|\[[ x]\] +)+"
)
_UNSPACED_BULLET = re.compile(r"^[-*](?=[^\W\d].*+(?<!\*))")
# Several to a line: "cat (n), dog (n)", "cat:5, dog:4" or "1. cat   2. dog".
_ITEM = re.compile(r"\b([^\W\d]++(?: ?\([^()]{1,30}\)|[: ] ?\d++(?![.)]))|\d{1,7}[.)] ?[^\W\d]++)")
_RULE = re.compile(r"[-=_*~]{3,}")


def lines_in(text: str, report: Report) -> tuple[list[str], str | None]:
    """Returns the lines that are not comments, and the delimiter if Excel's first line names it."""
    if comments := _COMMENT.findall(text):
        report.skip(Reason.COMMENT, *(comment.replace("\n", " ") for comment in comments))
        text = _COMMENT.sub("", text)
    lines = [line.strip(" ") for line in text.split("\n")]
    hint = re.match(r'(?i)"?sep=(.)"? *\n', text)
    return (lines[1:], hint[1]) if hint else (lines, None)


def without_bullets(lines: list[str], report: Report) -> list[str]:
    some = [*filter(None, map(str.strip, sample(lines)))]
    if fraction(some, _UNSPACED_BULLET.match) > 0.5:
        lines = [_UNSPACED_BULLET.sub("", line) for line in lines]
    has_headings = fraction(some, _BULLET.match) > 0.6
    has_cells = not has_headings and fraction(some, lambda line: "\t" in line) > 0.5
    plain = []
    for whole in lines:
        line = whole.strip(" " if has_cells and whole.strip() else None)  # A cell may be empty.
        if has_headings and (line[:1].isupper() or _RULE.fullmatch(line)):
            report.skip(Reason.TITLE, line)
        elif line.isalpha():
            plain.append(line)
        else:
            for item in _items_in(line):
                plain.append(re.sub(r"\s(#|//).*", "", _BULLET.sub("", item)).strip(" "))
    return plain


def _items_in(line: str) -> list[str]:
    """Splits a line that holds several items and nothing else."""
    items = _ITEM.findall(line) if _ITEM.match(line) else []
    return items if len(items) > 1 and not _ITEM.sub("", line).strip(" \t,;") else [line]


def without_title(lines: list[str], options: ReadOptions, report: Report) -> list[str]:
    """Drops blank lines, and a title: a few lines that a blank line or a rule sets off."""
    lines = lines[next((at for at, line in enumerate(lines) if line), 0) :]
    names = filter(is_word, DEFINITION_MARK.split(lines[0][:200])) if lines else ()
    if options.asks_for(*names) and not options.asks_for(EVERY_CELL, WHOLE_LINES):
        return [*filter(None, lines)]  # The line that names the chosen column is the header.
    end = next((at for at, line in enumerate(lines[:6]) if not line or _RULE.fullmatch(line)), 0)
    title, below = lines[:end], [*filter(None, lines[end + 1 : 1000])]
    is_underlined = end == 1 and lines[end] and not any(map(_RULE.match, below))
    is_title = is_underlined or all(stands_out(line, below) for line in title)
    if is_title and 0 < end < len(re.findall(r"\w+", " ".join(below[:6]))):
        report.skip(Reason.TITLE, *title)
        return [*filter(None, lines[end + 1 :])]
    return _without_prose_above([*filter(None, lines)], report)


def _without_prose_above(lines: list[str], report: Report) -> list[str]:
    above = [*takewhile(lambda line: not is_word(line), lines[:HEADER_WITHIN])]
    is_prose = above and not (UNSPACED_DELIMITER.search(above[0]) or has_only_headers(above[0]))
    title = above[:1] if is_prose and stands_out(above[0], sample(lines[1:])) else []
    # Above many bare words, "Source: a book" is no definition.
    if len(lines) > 2 * len(above) and fraction(lines[len(above) :], is_word) > 0.9:
        title = [*takewhile(lambda it: it[:2].istitle() or not it.strip(",;|"), above)] or title
    report.skip(Reason.TITLE, *title)
    return lines[len(title) :]


def stands_out(line: str, below: Row) -> bool:
    """Whether the line ends in a colon, or is capitalised differently from the lines below."""
    is_odd = line[:1].isupper() and fraction(below or [line], lambda it: it[:1].isupper()) < 0.1
    is_odd |= not line[:2].isupper() and fraction(below, lambda it: it[:2].isupper()) > 0.9
    return line.endswith(":") or (is_odd and not (is_word(line) and are_one_list([line, *below])))
