"""Knuth's words.dat and Hunspell's .dic files."""

import re

from bot.wordfiles.cells import fraction
from bot.wordfiles.report import Note, Report
from bot.wordfiles.tally import Listing


def read_dictionary(text: str, name: str, report: Report) -> Listing | None:
    """Returns None if the file is in neither format."""
    if re.match(r"\*.*Stanford GraphBase", text):
        # Five letters, * if common or + if advanced, and counts in seven bodies of text.
        lines = re.findall(r"(?m)^[^*\s].*", text.replace("+", " 10 ").replace("*", "* 100 "))
        counts = [sum(map(float, re.findall("[0-9]{1,15}", line[5:]))) for line in lines]
        return Listing([line[:5] for line in lines], counts)
    some = re.findall(r"(?m)^[^\s#/].*", text[:100_000])
    has_count = bool(some) and some[0].strip().isdecimal()
    is_marked = name.lower().endswith(".dic") or fraction(some, re.compile(r"\w+/\S").match) > 0.01
    has_flags = fraction(some, re.compile(r"[^\s/]+/([A-Z]$|[^\s/]+?[A-Z])").match) > 1 / 3
    if not (has_flags or (has_count and is_marked)):
        return None
    report.notes[Note.STEMS_ONLY] = ""
    stems = re.findall(r"(?m)^(?![\s#])(?:\\/|(?! \w\w:)[^/\t\n])+", text)
    return Listing(stems[1:] if has_count else stems)
