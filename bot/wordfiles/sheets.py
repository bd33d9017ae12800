"""Excel workbooks."""

import warnings
from collections.abc import Iterable
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from bot.errors import WordListError
from bot.wordfiles.cells import is_word
from bot.wordfiles.listing import Listing
from bot.wordfiles.options import ReadOptions
from bot.wordfiles.phrases import Phrase
from bot.wordfiles.sampling import sample, share
from bot.wordfiles.tables import read_table
from bot.wordfiles.text import read_text

MAX_COLUMNS = 256


def read_workbook(data: bytes, options: ReadOptions) -> Listing:
    try:
        with warnings.catch_warnings(action="ignore"):  # About styles and such, which we skip.
            sheets = _filled_sheets(data, options)
    except (WordListError, MemoryError):
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise.
        raise WordListError("it is a damaged .xlsx or zip file.") from error
    if not sheets:
        raise WordListError("it is empty.")
    lists = [name for name, rows in sheets.items() if _has_words(rows)] or [*sheets][:1]
    if len(lists) > 1:
        first, second = (options.spell("sheet", name) for name in lists[:2])
        raise WordListError(
            f"it has {len(lists)} sheets of words. Choose one, as in {{}} or {{}}.", first, second
        )
    rows = sheets[lists[0]]
    if all(sum(map(bool, row)) <= 1 for row in rows):  # Then a cell is as good as a line of text.
        listing = read_text([" ".join("".join(row).split()) for row in rows], options, True)
    else:
        listing = read_table(rows, options)
    if len(sheets) > 1:
        listing.notes.insert(0, Phrase("Read the sheet {}.", (lists[0],)))
    return listing


def _has_words(rows: list[list[str]]) -> bool:
    """A sheet of notes has sentences instead."""
    return share(sample([row for row in rows if row]), lambda row: any(map(is_word, row))) > 0.5


def _filled_sheets(data: bytes, options: ReadOptions) -> dict[str, list[list[str]]]:
    with ZipFile(BytesIO(data)) as archive:
        # zipfile never unpacks a member beyond its stated size.
        options.check_size(sum(member.file_size for member in archive.infolist()), unpacked=True)
        if "xl/workbook.xml" not in archive.namelist():
            raise WordListError(
                "it is a zip archive or an office document, but not .xlsx. "
                "Unpack it, or save it as .xlsx or plain text."
            )
    from openpyxl import load_workbook  # Slow to import, and seldom needed.

    sheets: list[Any] = load_workbook(BytesIO(data), read_only=True, data_only=True).worksheets
    if wanted := options.sheet:
        by_number = [sheet for n, sheet in enumerate(sheets, start=1) if str(n) == wanted]
        chosen = [sheet for sheet in sheets if sheet.title.lower() == wanted.lower()] or by_number
        if not chosen:
            raise WordListError("it has no sheet {}. Its first is {}.", wanted, sheets[0].title)
    else:
        chosen = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
    return {sheet.title: rows for sheet in chosen if any(rows := _rows(sheet, options))}


def _rows(sheet: Any, options: ReadOptions) -> list[list[str]]:
    sheet.reset_dimensions()  # Some programs state them wrongly, which would hide rows.
    rows = []
    for values in sheet.iter_rows(values_only=True):
        rows.append(_cells(values[:MAX_COLUMNS]))
        options.check_entries(len(rows))
    return rows


def _cells(values: Iterable[object]) -> list[str]:
    # Excel stores the words true and false as booleans, and str() brings them back.
    cells = ["" if value is None else str(value).strip() for value in values]
    return cells if any(cells) else []
