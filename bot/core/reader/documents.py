"""JSON: an array, an object's keys, an object that holds an array, or records."""

import json
import re
from typing import Any

from bot.core.errors import WordListError
from bot.core.phrases import Phrase
from bot.core.reader.cells import WORD_HEADERS, header_key, is_word, sample, share
from bot.core.reader.numbers import as_counts
from bot.core.reader.options import EVERY_CELL, KEYS, Listing, ReadOptions
from bot.core.reader.tables import read_records, read_table

# Comments, or the `const words =` of a list copied from a program.
_LEAD = re.compile(r"(?:\s++|(?://|#).*+|/\*[\s\S]*?\*/)*+(?:[\w :.\[\]]{1,60}=\s*)?(?=[\[{])")
_BRACKETED_LABEL = re.compile(r"\[[\w ]+\][ \t\n]+\w")
_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_LOOSE_PART = re.compile(rf"({_STRING})|'([^'\"\n]*)'|(?://|#).*|/\*[\s\S]*?(?:\*/|\Z)")
_TRAILING_COMMA = re.compile(rf"({_STRING})|,(?=\s*+[\]}}])")
_BETWEEN_VALUES = re.compile(r"[\s,;]*")
_DEEPEST = 8


def looks_like_json(text: str) -> bool:
    lead = _LEAD.match(text)
    return lead is not None and not _BRACKETED_LABEL.match(text, lead.end())


def read_json(text: str, options: ReadOptions) -> Listing:
    try:
        try:
            values = _values(text, options)
        except json.JSONDecodeError:
            values = _values(_made_strict(text), options)
    except json.JSONDecodeError as error:
        raise WordListError(f"its JSON is not valid at line {error.lineno}: {error.msg}.") from None
    except RecursionError:
        raise WordListError("its JSON is nested too deeply.") from None
    return _listing(values[0] if len(values) == 1 else values, options, depth=0)


def _values(text: str, options: ReadOptions) -> list[Any]:
    """One value, or one a line. Numbers stay text, like the cells of any table."""
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str)
    lead = _LEAD.match(text)
    values, position = [], lead.end() if lead else 0
    while position < len(text):
        value, position = decoder.raw_decode(text, position)
        values.append(value)
        options.check_entries(len(values))
        position = gap.end() if (gap := _BETWEEN_VALUES.match(text, position)) else position
    return values


def _made_strict(text: str) -> str:
    """Without comments, single quotes and trailing commas, and with its lines in place."""
    text = _LOOSE_PART.sub(
        lambda part: part[1] or ("\n" * part[0].count("\n") if part[2] is None else f'"{part[2]}"'),
        text,
    )
    return _TRAILING_COMMA.sub(lambda part: part[1] or "", text)


def _listing(value: Any, options: ReadOptions, depth: int) -> Listing:
    if depth > _DEEPEST:
        raise WordListError("its JSON is nested too deeply.")
    if isinstance(value, dict):
        return _of_object(value, options, depth)
    items = [item for item in value if item is not None]
    options.check_entries(len(items))
    if items and all(isinstance(item, dict) for item in items):
        records = [_flat(item) for item in items]
        names = list(dict.fromkeys(name for record in sample(records) for name in record))
        if len(names) > len(records) / 2 > 1 and all(len(record) == 1 for record in records):
            return _keys({name: cell for record in records for name, cell in record.items()})
        return read_records(names, [[r.get(name, "") for name in names] for r in records], options)
    if items and all(isinstance(item, list) for item in items):
        return read_table([[*map(_cell, item)] for item in items], options, may_have_header=False)
    return Listing([item if isinstance(item, str) else f"<{_cell(item)}>" for item in items])


def _of_object(document: dict[str, Any], options: ReadOptions, depth: int) -> Listing:
    """Its keys are the words, unless it is only a wrapper around them."""
    options.check_entries(len(document))
    if options.asks_for(KEYS):
        return _keys(document)
    parts = {key: part for key, part in document.items() if isinstance(part, list | dict)}
    for key in parts:
        if options.asks_for(key):
            return _part(key, parts[key], ReadOptions(limits=options.limits), depth)
    if "nodes" in parts and parts.keys() & {"links", "edges"}:
        return _listing(parts["nodes"], options, depth + 1)
    lists = {key: part for key, part in parts.items() if _holds_words(part)}
    named = [key for key in lists if re.search("words$|wordlist|vocab|^entries$", header_key(key))]
    is_dictionary = len(document) > 20 and share(sample([*document]), is_word) > 0.5
    if len(named) == 1 and not is_dictionary:
        return _part(named[0], lists[named[0]], options, depth)
    arrays = [part for part in lists.values() if isinstance(part, list)]
    is_grouped = not any(len(key) > 1 and key.isalpha() for key in lists)  # By length, or initial.
    if len(arrays) > 1 and (is_grouped or options.asks_for(EVERY_CELL)):
        return _listing([item for part in arrays for item in part], options, depth + 1)
    if len(lists) == 1 and not is_dictionary:
        return _part(*lists.popitem(), options, depth)
    if len(lists) < 2 or _are_records(lists) or (is_dictionary and len(lists) < len(document) / 2):
        return _keys(document)
    raise WordListError(
        "its JSON holds several lists. Choose one, as in {}; take {}; or take the object's {}.",
        *(options.spell("column", choice) for choice in (next(iter(lists)), EVERY_CELL, KEYS)),
    )


def _holds_words(part: list[Any] | dict[str, Any]) -> bool:
    if isinstance(part, dict):
        # Not a few facts about the list, or about one word: {"name": …, "version": …}.
        has_array = any(isinstance(inner, list) and len(inner) > 1 for inner in part.values())
        kinds = {type(inner) for inner in part.values()}
        is_counts = as_counts([*map(_cell, sample([*part.values()]))]) is not None
        return has_array or len(part) > 10 or (len(part) > 1 and (is_counts or kinds == {dict}))
    return share(sample(part), lambda item: not isinstance(item, str) or is_word(item)) >= 0.5


def _are_records(parts: dict[str, Any]) -> bool:
    """As in {"cat": {"senses": […]}, "dog": {"senses": […]}}, whose parts share their fields."""
    firsts = [part[0] if isinstance(part, list) else part for part in sample([*parts.values()])]
    if not all(isinstance(first, dict) for first in firsts):
        return False
    fields = set.intersection(*map(set, firsts))
    is_nested_lists = isinstance(next(iter(parts.values())), list) and fields & {*WORD_HEADERS}
    return bool(fields) and not is_nested_lists


def _part(key: str, part: Any, options: ReadOptions, depth: int) -> Listing:
    listing = _listing(part, options, depth + 1)
    listing.notes.insert(0, Phrase("Read the words under {}.", (key,)))
    return listing


def _keys(document: dict[str, Any]) -> Listing:
    values = [*document.values()]
    if values and all(isinstance(value, dict) for value in values):
        records = [{**_flat(value), "word": key} for key, value in document.items()]
        names = list(dict.fromkeys(name for record in sample(records) for name in record))
        rows = [[record.get(name, "") for name in names] for record in records]
        counts = read_records(names, rows, ReadOptions(column="word")).counts
    else:
        counts = as_counts([*map(_cell, values)], unless_numbering=True) or []
    return Listing([*document], counts, notes=[Phrase("Read the keys of its JSON object.")])


def _flat(record: dict[str, Any]) -> dict[str, str]:
    """With the fields of inner objects beside its own, which win."""
    inner = [
        field for value in record.values() if isinstance(value, dict) for field in value.items()
    ]
    return {name: _cell(value) for name, value in [*inner, *record.items()]}


def _cell(value: Any) -> str:
    return value.strip() if isinstance(value, str) else "" if value is None else "…"
