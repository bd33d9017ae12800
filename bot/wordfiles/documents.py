"""JSON: an array, an object's keys, an object that holds an array, or records."""

import json
import re
from typing import Any

from bot.errors import WordListError
from bot.wordfiles.cells import is_word
from bot.wordfiles.header_names import WORD_HEADERS, header_key, is_known_header
from bot.wordfiles.listing import Listing
from bot.wordfiles.numbers import as_counts, is_numbering
from bot.wordfiles.options import EVERY_CELL, KEYS, ReadOptions
from bot.wordfiles.phrases import Phrase
from bot.wordfiles.sampling import sample, share
from bot.wordfiles.tables import read_records, read_table

# Comments, or the `const words =` of a list copied from a program.
_LEAD = re.compile(
    r"(?:\s++|(?://|#).*+|/\*[\s\S]*?\*/)*+(?:export default |[\w :.\[\]]{1,60}=\s*)?(?=[\[{])"
)
# As in "[animals]", "[1] cat" or "[cat, dog]".
_NOT_JSON = re.compile(r"\[[\w ]++\][ \t\n]+\w|\[(?!null|true|false)[^\W\d][^\]\"'\[{]*+\]")
_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_LOOSE_PART = re.compile(rf"({_STRING})|'([^'\"\n]*)'|(?://|#).*|/\*[\s\S]*?(?:\*/|\Z)")
_TRAILING_COMMA = re.compile(rf"({_STRING})|,(?=\s*+[\]}}])")
_BETWEEN_VALUES = re.compile(r"[\s,;]*")
_LIST_NAMES = {*WORD_HEADERS, "entries", "vocab"}
_ABOUT_THE_LIST = {"tags", "keywords", "authors", "languages", "sources", "meta", "metadata"}
_DEEPEST = 8


def looks_like_json(text: str) -> bool:
    lead = _LEAD.match(text)
    return lead is not None and not _NOT_JSON.match(text, lead.end())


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
    if not isinstance(value, list | dict):
        value = [value]
    if isinstance(value, dict):
        return _of_object(value, options, depth)
    items = [item for item in value if item is not None]
    options.check_entries(len(items))
    if items and all(isinstance(item, dict) for item in items):
        return _of_records(items, options, depth)
    if items and all(isinstance(item, list) for item in items):
        return read_table([[*map(_cell, item)] for item in items], options, is_table=False)
    return Listing([item if isinstance(item, str) else f"<{_cell(item)}>" for item in items])


def _of_records(items: list[dict[str, Any]], options: ReadOptions, depth: int) -> Listing:
    for name, value in items[0].items():
        is_meant = options.asks_for(name) or (
            not options.column and header_key(name) in _LIST_NAMES
        )
        if isinstance(value, list) and is_meant:  # Groups, each with words of its own.
            groups = [group for item in items if isinstance(group := item.get(name), list)]
            return _part(name, [word for group in groups for word in group], options, depth)
    records = [_flat(item) for item in items]
    if all(len(record) == 1 for record in records) and len(_names(records)) > len(records) / 2 > 1:
        return _keys({name: cell for record in records for name, cell in record.items()})
    return read_records(*_as_table(records), options)


def _of_object(document: dict[str, Any], options: ReadOptions, depth: int) -> Listing:
    """Its keys are the words, unless it is only a wrapper around them."""
    options.check_entries(len(document))
    if options.asks_for(KEYS):
        return _keys(document)
    if rows := _columns_as_rows(document):
        return read_records([*document], rows, options)
    parts = {key: part for key, value in document.items() if (part := _as_part(key, value))}
    if chosen := next(filter(options.asks_for, parts), None):
        return _part(chosen, parts[chosen], options, depth)
    if "nodes" in parts and document.keys() & {"links", "edges"}:
        return _listing(parts["nodes"], options, depth + 1)
    is_grouped = not any(len(key) > 1 and key.isalpha() for key in parts)  # By length, or initial.
    arrays = [part for part in parts.values() if isinstance(part, list)]
    if len(arrays) > 1 and (is_grouped or options.asks_for(EVERY_CELL)):
        return _listing([item for part in arrays for item in part], options, depth + 1)
    if document and all(map(str.isdecimal, document)):
        return _listing([*document.values()], options, depth + 1)
    return _keys_or_part(document, parts, options, depth)


def _keys_or_part(
    document: dict[str, Any], parts: dict[str, Any], options: ReadOptions, depth: int
) -> Listing:
    is_dictionary = len(document) > 20 and share(sample([*document]), is_word) > 0.5
    lists = {
        key: part
        for key, part in parts.items()
        if key.lower() not in _ABOUT_THE_LIST
        and (header_key(key) in _LIST_NAMES or _holds_words(part))
    }
    has_empty_rivals = sum(value == [] for value in document.values()) > 1
    if len(lists) == 1 and not (is_dictionary or has_empty_rivals):
        return _part(*lists.popitem(), options, depth)
    if not lists or _are_records(lists) or (is_dictionary and len(lists) < len(document) / 2):
        return _keys(document)
    raise WordListError(
        "its JSON holds several lists. Choose one, as in {}; take {}; or take the object's {}.",
        *(options.spell("column", choice) for choice in (next(iter(lists)), EVERY_CELL, KEYS)),
    )


def _as_part(key: str, value: Any) -> list[Any] | dict[str, Any] | None:
    if isinstance(value, str) and header_key(key) in _LIST_NAMES:
        pieces = value.split(",")
        return pieces if len(pieces) > 2 and share(pieces, is_word) > 0.9 else None
    return value if isinstance(value, list | dict) else None


def _columns_as_rows(document: dict[str, Any]) -> list[list[str]]:
    """Of a data frame: {"word": ["cat", …], "count": [7, …]}, or with numbers for keys."""
    columns = [
        [*part.values()] if isinstance(part, dict) and all(map(str.isdecimal, part)) else part
        for part in document.values()
    ]
    are_level = all(isinstance(each, list) and len(each) == len(columns[0]) for each in columns)
    if len(columns) < 2 or not are_level or not all(map(is_known_header, document)):
        return []
    return [[*map(_cell, row)] for row in zip(*columns, strict=True)]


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
    listing = _listing(
        part, ReadOptions(limits=options.limits) if options.asks_for(key) else options, depth + 1
    )
    listing.notes.insert(0, Phrase("Read the words under {}.", (key,)))
    return listing


def _keys(document: dict[str, Any]) -> Listing:
    values = [*document.values()]
    if values and all(isinstance(value, dict) for value in values):
        records = [{**_flat(value), "word": key} for key, value in document.items()]
        counts = read_records(*_as_table(records), ReadOptions(column="word")).counts
    else:
        counts = as_counts([*map(_cell, values)]) or []
        counts = [] if counts and is_numbering(counts) else counts
    return Listing([*document], counts, notes=[Phrase("Read the keys of its JSON object.")])


def _names(records: list[dict[str, str]]) -> list[str]:
    return list(dict.fromkeys(name for record in sample(records) for name in record))


def _as_table(records: list[dict[str, str]]) -> tuple[list[str], list[list[str]]]:
    names = _names(records)
    return names, [[record.get(name, "") for name in names] for record in records]


def _flat(record: dict[str, Any]) -> dict[str, str]:
    """With the fields of inner objects beside its own, which win."""
    inner = [
        field for value in record.values() if isinstance(value, dict) for field in value.items()
    ]
    return {name: _cell(value) for name, value in [*inner, *record.items()]}


def _cell(value: Any) -> str:
    return value.strip() if isinstance(value, str) else "" if value is None else "…"
