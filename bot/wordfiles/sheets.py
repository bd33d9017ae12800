"""The sheet of words in an .xlsx file."""

import warnings
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from bot.wordfiles.cells import fraction, is_word
from bot.wordfiles.errors import Fault, UnreadableError
from bot.wordfiles.options import ReadOptions
from bot.wordfiles.report import Note, Report


def sheet_of_words(data: bytes, options: ReadOptions, report: Report) -> list[list[str]]:
    try:
        with warnings.catch_warnings(action="ignore"):  # About styles and such, which we skip.
            sheets = _sheets(data, options)
    except (UnreadableError, MemoryError):
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise.
        raise UnreadableError(Fault.BAD_XLSX) from error
    filled = {name: [*filter(None, rows)] for name, rows in sheets.items() if any(rows)}
    lists = [it for it in filled if fraction(filled[it], lambda row: any(map(is_word, row))) > 0.5]
    if len(lists) > 1:
        raise UnreadableError(Fault.SEVERAL_SHEETS, choices=lists[:2], number=len(lists))
    name = report.notes[Note.SHEET] = next(iter(lists or filled), "")
    return sheets.get(name, [])


def _sheets(data: bytes, options: ReadOptions) -> dict[str, list[list[str]]]:
    from openpyxl import load_workbook  # Slow to import, and seldom needed.

    archive = ZipFile(BytesIO(data))  # It never unpacks a member beyond its stated size.
    options.check_size(sum(each.file_size for each in archive.infolist()), Fault.UNPACKS_TOO_LARGE)
    if "xl/workbook.xml" not in archive.namelist():
        raise UnreadableError(Fault.NOT_XLSX)
    book: list[Any] = load_workbook(BytesIO(data), read_only=True, data_only=True).worksheets
    chosen = [sheet for sheet in book if sheet.sheet_state == "visible"]
    if wanted := (options.sheet or "").lower():
        by_number = [sheet for n, sheet in enumerate(book, start=1) if str(n) == wanted]
        chosen = [sheet for sheet in book if sheet.title.lower() == wanted] or by_number
        if not chosen:
            raise UnreadableError(Fault.UNKNOWN_SHEET, options.sheet or "", [book[0].title])
    sheets: dict[str, list[list[str]]] = {sheet.title: [] for sheet in chosen}
    for sheet in chosen:
        sheet.reset_dimensions()  # Some programs state them wrongly, which would hide rows.
        for values in sheet.iter_rows(values_only=True):
            cells = ["" if value is None else str(value).strip() for value in values[:256]]
            sheets[sheet.title].append(cells if any(cells) else [])
            options.check_entries(len(sheets[sheet.title]))
    return sheets
