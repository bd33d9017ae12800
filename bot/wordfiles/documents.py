"""JSON, and arrays in a program of any language: parsing them, and finding their words."""

import json
import re
from collections import ChainMap
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.wordfiles.cells import fraction, is_number, is_word, letters_of, sample
from bot.wordfiles.errors import Fault, UnreadableError
from bot.wordfiles.options import EVERY_CELL, KEYS, ReadOptions
from bot.wordfiles.report import Note, Reason, Report
from bot.wordfiles.tables import WORD_HEADERS, find_counts, is_known_header, read_records
from bot.wordfiles.tally import Listing
from bot.wordfiles.text import read_rows

_COMMENT = r"(?://|#|-- ).*+|/\*[\s\S]*?(?:\*/|\Z)"
_STRING = r'"(?:[^"\\\n]|\\.)*+"'
# What may stand before JSON. A bracket that holds bare words, as in "[animals]", is not JSON.
_LEAD = re.compile(
    rf"(?:\s++|{_COMMENT})*+(export default |[\w :.\[\]]{{1,60}}=\s*+)?(?=[\[{{])"
    r"(?!\[[\w ]++\]\s++\w|\[(?!null|true|false)[^\W\d][^\]\"'\[{]*+\])"
)
_LOOSE_PART = re.compile(rf"({_STRING}?)|(?<!\\)['`]((?:[^'`\"\\\n]|\\.)*+)['`]|{_COMMENT}")
# An item is a string, which may be wrapped as in `String::from("cat")` or `"cat".into()`.
_ITEM = rf"[\w:.]*+[({{]{_STRING}[)}}]|[@*\w]{{0,2}}{_STRING}(?:\.\w++\(\))*+|NULL|\.\.\.\w++"
_ARRAY = re.compile(rf"{_STRING}?|[\[({{]\s*+((?:(?:{_ITEM})[\s,;]*+)++)[\])}}]")
_UNQUOTED_ARRAY = re.compile(r'(?:[%~]|\bq)w[\[({]([^\[\](){}"]++).|"([\w ]++)"(?=\.split\()')
# A name, any type, the sign of assignment, and any constructor such as `new String[]`.
_ASSIGNED = r"\b(\w++)(?:: [^=\n]*|(?: ?\[\w*\]\w*)* *)(?:[:+]?=|<-|(?<=return))\s*(?:new ?)?\S*"
_NAME = re.compile(rf"(?:{_ASSIGNED}|(?:\{{\s*+|\], ?|,\n[ \t]++)(\w++):)\s*\Z")
_NEXT_VALUE = re.compile(r"[^\s,;]")
_LIST_NAMES = {*WORD_HEADERS, "entries", "vocab"}
_ABOUT_THE_LIST = {"tags", "keywords", "authors", "languages", "sources", "meta", "metadata"}


def parse(text: str, options: ReadOptions, report: Report) -> Any:
    """The file's value, with its numbers as text. None if it is neither JSON nor a program."""
    if not (lead := _LEAD.match(text)):
        return _arrays(text, report) if any(bracket in text for bracket in "[({") else None
    try:
        with suppress(json.JSONDecodeError):
            return _json(text[lead.end() :], options)
        return _json(_made_strict("\n" * lead[0].count("\n") + text[lead.end() :]), options)
    except json.JSONDecodeError as error:
        # JSON that was cut short may hold whole arrays too, but they are not all of its words.
        if lead[1] and (arrays := _arrays(text, report)):
            return arrays
        raise UnreadableError(Fault.BAD_JSON, error.msg, number=error.lineno) from None
    except RecursionError:
        raise UnreadableError(Fault.DEEP_JSON) from None


def _json(text: str, options: ReadOptions) -> Any:
    """One value, or a list of them if there is one to a line."""
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, object_hook=_with_plain_lists)
    values, end = [], 0
    while start := _NEXT_VALUE.search(text, end):
        value, end = decoder.raw_decode(text, start.start())
        values.append(value)
        options.check_entries(len(values))
    return values[0] if len(values) == 1 else values


def _with_plain_lists(found: dict[str, Any]) -> Any:
    """A list may also be written as {"0": "cat", "1": "ox"} or {"words": "cat, ox, emu"}."""
    for key in ("words", "Words", "wordlist"):
        if isinstance(found.get(key), str) and fraction(found[key].split(",")[2:], is_word) > 0.9:
            found[key] = found[key].split(",")
    is_numbered = found and all(map(str.isdecimal, found)) and list not in map(type, found.values())
    return [*found.values()] if is_numbered else found


def _made_strict(text: str) -> str:
    """Rewrites other quotes as JSON's, and drops comments and trailing commas. No line moves."""
    text = _LOOSE_PART.sub(
        lambda part: part[1] or ("\n" * part[0].count("\n") if part[2] is None else f'"{part[2]}"'),
        text,
    )
    return re.sub(rf"({_STRING}?)|,(?=\s*+[\]}}])", lambda part: part[1] or "", text)


def _arrays(text: str, report: Report) -> Any:
    """Finds a program's arrays of strings: the named ones, and any that makes up most of it."""
    code = _UNQUOTED_ARRAY.sub(lambda it: json.dumps((it[1] or it[2]).split()), _made_strict(text))
    code = re.sub(r"\\u\{?([\da-fA-F]{2,4})\}?", lambda escape: chr(int(escape[1], 16)), code)
    arrays: dict[str, list[str]] = {}
    others: list[str] = []
    lines = code.count("\n")
    for found in _ARRAY.finditer(code):
        strings = [string.strip('"') for string in re.findall(f"{_STRING}?", found[0])]
        name = len(strings) > 1 and _NAME.search(code, max(0, found.start() - 100), found.start())
        if name or len(strings) > 1 + lines - found[0].count("\n"):
            key = (name[1] or name[2]) if name else "unnamed"
            arrays.setdefault(key, []).extend(strings)
        else:
            others += strings
    if arrays:
        report.skip(Reason.CODE, *filter(is_word, others))
    if len(arrays) == 1:
        return next(iter(arrays.values()))
    return arrays or None


def read_document(value: Any, options: ReadOptions, report: Report) -> Listing:
    """Unwraps the value, a level at a time, until it is a list, a table or a dictionary."""
    while inner := (_in_object if isinstance(value, dict) else _in_records)(value, options):
        name, value = inner
        if name:
            report.notes[Note.PART] = name
            if options.asks_for(name):
                options = replace(options, column=None)
    options.check_entries(len(value))
    if isinstance(value, dict):
        report.notes[Note.KEYS] = ""
        items = [*value.values()]
        are_records = {*map(type, items)} == {dict}
        names, rows = _as_table(items) if are_records else ([""], [[_cell(it)] for it in items])
        return Listing([*value], find_counts(names, rows, [*value], report))
    if fraction(value, lambda each: isinstance(each, dict)) >= 0.5:
        records = [each if isinstance(each, dict) else {} for each in value]
        return read_records(*_as_table(records), options, report)
    if value and all(isinstance(each, list | None) for each in value):
        rows = [[*map(_cell, each or [])] for each in value]
        return read_rows(rows, options, report, is_csv=False, sep=",")
    return Listing([*map(_cell, value)])


def _in_records(items: list[Any], options: ReadOptions) -> tuple[str, Any] | None:
    if {*map(type, items)} != {dict}:
        return None
    for name, value in items[0].items():
        is_meant = options.asks_for(name) if options.column else letters_of(name) in _LIST_NAMES
        if is_meant and isinstance(value, list):  # Each is a group, with words of its own.
            return name, [w for it in items if isinstance(it.get(name), list) for w in it[name]]
    merged = {key: value for item in items for key, value in item.items()}
    are_keys_words = len(items) > 2 and len(merged) > 0.8 * sum(map(len, items))
    return ("", merged) if are_keys_words else None


def _in_object(found: dict[str, Any], options: ReadOptions) -> tuple[str, Any] | None:
    """Returns the name and content of the object's list, or None if its keys are the words."""
    if options.asks_for(KEYS):
        return None
    parts = {key: value for key, value in found.items() if value and isinstance(value, list | dict)}
    arrays = [part for part in parts.values() if isinstance(part, list)]
    is_data_frame = len(arrays) == len(found) > 1 and len({*map(len, arrays)}) == 1
    if is_data_frame and all(map(is_known_header, found)):
        return "", [dict(zip(found, row, strict=True)) for row in zip(*arrays, strict=True)]
    is_graph = "nodes" in parts and found.keys() & {"links", "edges"}
    if chosen := next(filter(options.asks_for, parts), "nodes" if is_graph else None):
        return chosen, parts[chosen]
    is_grouped = not any(len(key) > 1 and key.isalpha() for key in parts)  # By length, or initial.
    if len(arrays) > 1 and (is_grouped or options.asks_for(EVERY_CELL)):
        return "", [item for array in arrays for item in array]
    lists = [key for key in parts if letters_of(key) in _LIST_NAMES or _holds_words(parts[key])]
    lists = [key for key in lists if key.lower() not in _ABOUT_THE_LIST]
    is_dictionary = len(found) > 20 and fraction([*found], is_word) > 0.5
    if len(lists) == 1 and not is_dictionary and [*found.values()].count([]) < 2:
        return lists[0], parts[lists[0]]
    are_few = not lists or (is_dictionary and len(lists) < len(found) / 2)
    if are_few or _share_fields([parts[key] for key in sample(lists)]):
        return None
    raise UnreadableError(Fault.SEVERAL_LISTS, choices=[max(lists, key=lambda k: len(parts[k]))])


def _holds_words(part: Any) -> bool:
    if isinstance(part, list):
        return fraction(part, lambda item: not isinstance(item, str) or is_word(item)) >= 0.5
    # A few facts, such as a name and a version, are no list.
    has_array = any(isinstance(value, list) and len(value) > 1 for value in part.values())
    are_alike = all(isinstance(value, dict) or is_number(_cell(value)) for value in part.values())
    return has_array or len(part) > 10 or (len(part) > 1 and are_alike)


def _share_fields(parts: list[Any]) -> bool:
    """Whether all have a field in common, as in {"cat": {"senses": …}, "dog": {"senses": …}}."""
    firsts = [part[0] if isinstance(part, list) else part for part in parts]
    fields = set.intersection(*({*first} if isinstance(first, dict) else set() for first in firsts))
    return bool(fields) and not (isinstance(parts[0], list) and fields & {*WORD_HEADERS})


def _as_table(records: list[Any]) -> tuple[list[str], list[list[str]]]:
    """The fields of inner objects become columns too, unless a record has its own of that name."""
    if any(dict in map(type, record.values()) for record in sample(records)):
        records = [ChainMap(r, *(v for v in r.values() if isinstance(v, dict))) for r in records]
    names = list(dict.fromkeys(name for record in sample(records) for name in record))
    return names, [[_cell(record.get(name)) for name in names] for record in records]


def _cell(value: Any) -> str:
    if value is None:
        return ""
    return value.strip() if isinstance(value, str) else "…"
