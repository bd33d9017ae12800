"""Messages for the word-list reader's reports and refusals."""

from bot.engine.limits import ENTRIES_PER_WORD, MEGABYTE
from bot.locales import _, language, ngettext
from bot.locales.catalogues import catalogue
from bot.wordfiles.errors import Fault, UnreadableError
from bot.wordfiles.options import EVERY_CELL, KEYS, WHOLE_LINES
from bot.wordfiles.report import Note, Reason, Report
from bot.wording.style import Style


def report_lines(report: Report, style: Style) -> list[str]:
    """Returns a line for each choice that the reader made, and each kind of skipped entry."""
    lines = [_note(note, report, style) for note in report.notes]
    for reason in filter(report.skipped.get, Reason):
        count = report.skipped[reason]
        shown = [style.quote(entry) for entry in report.examples[reason]]
        if count > len(shown):
            shown.append("…")
        lines.append(_skipped(reason, count, ", ".join(shown), report.most_letters))
    return lines


def encoding_warning(report: Report, style: Style) -> str | None:
    """The report's line about a guessed encoding, if there is one."""
    is_guessed = Note.GUESSED_ENCODING in report.notes
    return _note(Note.GUESSED_ENCODING, report, style) if is_guessed else None


def file_name(name: str) -> str:
    return _("standard input") if name == "-" else name


def column_keywords() -> dict[str, str]:
    """The values of `column` that name no column, and each in the reader's language."""
    return {EVERY_CELL: _("all"), WHOLE_LINES: _("lines"), KEYS: _("keys")}


def why_unreadable(error: UnreadableError, style: Style) -> str:
    if error.fault is Fault.EMPTY_PATH:
        return _("The path of the word list is empty.")
    cause = _bad_file(error) or _unclear_content(error, style)
    if error.file_name is None:
        return cause
    return _("Cannot read {name}: {cause}", name=file_name(error.file_name), cause=cause)


def _option(style: Style, name: str, value: str) -> str:
    """The option as this front end's user would type it."""
    name = catalogue(language()).name(name)
    needs_quotes = " " in value and not style.quotes_every_value
    return style.quote(style.option.format(name, f"'{value}'" if needs_quotes else value))


def _note(note: Note, report: Report, style: Style) -> str:
    text = report.notes[note]
    name = style.quote(text)
    accented = report.accented if note is Note.GUESSED_ENCODING else []
    return {
        Note.GUESSED_ENCODING: _(
            "The file is not UTF-8, so I read it as {encoding}, which gives {words}. "
            "If those look wrong, name another encoding, such as {option}. "
            "If it is damaged UTF-8, use {utf8}.",
            encoding=text,
            words=", ".join(style.quote(word.decode(text, "replace")) for word in accented),
            utf8=_option(style, "encoding", "utf-8"),
            option=_option(style, "encoding", "cp1250" if text.endswith("1252") else "cp1252"),
        ),
        Note.SHEET: _("Read the sheet {name}.", name=name),
        Note.PART: _("Read the words under {name}.", name=name),
        Note.KEYS: _("Read the keys of its JSON object."),
        Note.COLUMN: _("Read the words in column {name}.", name=text if text.isdecimal() else name),
        Note.EVERY_CELL: _("Read every cell as a word."),
        Note.FIRST_WORDS: _("Read the word at the start of each line."),
        Note.STEMS_ONLY: _(
            "A Hunspell dictionary lists stems only, so plurals and other forms are missing."
        ),
        Note.KEPT_FIRST_LINE: _(
            "Kept the first line, {line}, as a word. If it is a title, give {option}.",
            line=name,
            option=_option(style, "column", text),
        ),
        Note.UNUSED_NUMBERS: _(
            "Left out the numbers in column {name}. "
            'To rank words by them, name that column "count".',
            name=name,
        ),
        Note.RANKED: _("Used its counts to rank the words by how common they are."),
    }[note]


def _skipped(reason: Reason, n: int, shown: str, most: int) -> str:
    """English has one form for each, but other languages need the number to choose theirs."""
    match reason:
        case Reason.DIGIT:
            return ngettext(
                "Skipped {n} (has a digit): {shown}",
                "Skipped {n} (has a digit): {shown}",
                n,
                shown=shown,
            )
        case Reason.SPACE:
            return ngettext(
                "Skipped {n} (has a space): {shown}",
                "Skipped {n} (has a space): {shown}",
                n,
                shown=shown,
            )
        case Reason.PUNCTUATION:
            return ngettext(
                "Skipped {n} (has punctuation): {shown}",
                "Skipped {n} (has punctuation): {shown}",
                n,
                shown=shown,
            )
        case Reason.DAMAGED:
            return ngettext(
                "Skipped {n} (has a damaged character): {shown}",
                "Skipped {n} (has a damaged character): {shown}",
                n,
                shown=shown,
            )
        case Reason.LONG:
            return ngettext(
                "Skipped {n} (has over {most} letters): {shown}",
                "Skipped {n} (has over {most} letters): {shown}",
                n,
                shown=shown,
                most=most,
            )
        case Reason.TITLE:
            return ngettext(
                "Skipped {n} (is a title or a total): {shown}",
                "Skipped {n} (is a title or a total): {shown}",
                n,
                shown=shown,
            )
        case Reason.COMMENT:
            return ngettext(
                "Skipped {n} comment: {shown}", "Skipped {n} comments: {shown}", n, shown=shown
            )
        case Reason.CODE:
            return ngettext(
                "Skipped {n} (is in no array): {shown}",
                "Skipped {n} (is in no array): {shown}",
                n,
                shown=shown,
            )
        case Reason.DUPLICATE:
            return ngettext(
                "Skipped {n} duplicate: {shown}", "Skipped {n} duplicates: {shown}", n, shown=shown
            )
        case Reason.BLANK:
            return ngettext(
                "Skipped {n} entry with no word.", "Skipped {n} entries with no word.", n
            )


def _bad_file(error: UnreadableError) -> str | None:
    """Explains the faults that no option can fix."""
    number = error.number
    return {
        Fault.EMPTY_FOLDER: _("the folder holds no word lists."),
        Fault.SYSTEM: _("{problem}.", problem=error.text),
        Fault.TOO_LARGE: _("it is more than {size} MB, the limit.", size=number // MEGABYTE),
        Fault.UNPACKS_TOO_LARGE: _(
            "it unpacks to more than {size} MB, the limit.", size=number // MEGABYTE
        ),
        Fault.TOO_MANY_ENTRIES: ngettext(
            "it has over {entries:,} entries, and the limit is {n} word.",
            "it has over {entries:,} entries, and the limit is {n} words.",
            number,
            entries=number * ENTRIES_PER_WORD,
        ),
        Fault.TOO_MANY_WORDS: ngettext(
            "it has more than {n} word, the limit.",
            "it has more than {n} words, the limit.",
            number,
        ),
        Fault.MARKUP: _(
            "it is a web page, XML or rich text. Download the raw list, or save it as plain text."
        ),
        Fault.NOT_TEXT: _(
            "it is not a text file. If it is an archive, unpack it. "
            "Otherwise save its words as plain text or .xlsx."
        ),
        Fault.NOT_XLSX: _(
            "it is a zip archive or an office document, but not .xlsx. "
            "Unpack it, or save it as .xlsx or plain text."
        ),
        Fault.BAD_XLSX: _("it is a damaged .xlsx or zip file."),
        Fault.BAD_GZIP: _("its gzip data is damaged or cut short."),
        Fault.BAD_JSON: _(
            "its JSON is not valid at line {line}: {problem}.", line=number, problem=error.text
        ),
        Fault.DEEP_JSON: _("its JSON is nested too deeply."),
        Fault.EMPTY: _("it is empty."),
        Fault.ONLY_A_HEADER: _("it has a header, but no rows below it."),
    }.get(error.fault)


def _unclear_content(error: UnreadableError, style: Style) -> str:
    text = style.quote(error.text)
    option = "sheet" if error.fault is Fault.SEVERAL_SHEETS else "column"
    choices = [*error.choices, "1", "2"]  # A column with no name is chosen by its number.
    first, second = _option(style, option, choices[0]), _option(style, option, choices[1])
    every, lines, keys = (_option(style, "column", each) for each in column_keywords().values())
    names = ", ".join(style.quote(name) for name in error.choices if name)
    match error.fault:
        case Fault.NO_WORDS if error.reason is None:
            return _("it holds no words.")
        case Fault.NO_WORDS:
            return _("it holds no plain words: {problem}.", problem=_problem(error, text))
        case Fault.FEW_WORDS:
            return _(
                "most entries are not plain words: {problem}. Name the column of words, as in "
                "{first}, or keep the lines that are one word with {lines}.",
                problem=_problem(error, text),
                first=first,
                lines=lines,
            )
        case Fault.NO_WORD_COLUMN:
            return _("no column holds plain words. It begins {text}.", text=text)
        case Fault.UNKNOWN_COLUMN if names:
            return _(
                "it has no column {text}. Its columns are {names}. "
                "Give one of those, or a number from 1 to {width}.",
                text=text,
                names=names,
                width=error.number,
            )
        case Fault.UNKNOWN_COLUMN if error.number > 1:
            return _(
                "it has no column {text}. It has no header, so give a number from 1 to {width}.",
                text=text,
                width=error.number,
            )
        case Fault.UNKNOWN_COLUMN:
            return _("it has no column {text}, only one word to a line.", text=text)
        case Fault.UNKNOWN_SHEET:
            return _("it has no sheet {text}. Its first sheet is {name}.", text=text, name=names)
        case Fault.UNKNOWN_ENCODING:
            example = _option(style, "encoding", "cp1251")
            return _(
                "{text} is not an encoding. Try one such as {example}.", text=text, example=example
            )
        case Fault.SEVERAL_COLUMNS:
            return _(
                "more than one column holds words. "
                "Choose one with {first} or {second}, or use them all with {every}.",
                first=first,
                second=second,
                every=every,
            )
        case Fault.SEVERAL_SHEETS:
            return ngettext(
                "it has {n} sheet of words. Choose one, as in {first} or {second}.",
                "it has {n} sheets of words. Choose one, as in {first} or {second}.",
                error.number,
                first=first,
                second=second,
            )
        case Fault.SEVERAL_LISTS:
            return _(
                "it holds several lists. Choose one, as in {first}, use them all with {every}, "
                "or use the object's keys with {keys}.",
                first=first,
                every=every,
                keys=keys,
            )
        case Fault.WORDS_ON_BOTH_SIDES:
            return _(
                "lines such as {text} have words on both sides of a separator. "
                "Choose a side with {first} or {second}.",
                text=text,
                first=first,
                second=second,
            )
        case Fault.SPACED_LINES:
            return _(
                "lines such as {text} have spaces in them. Take each first word with {first}, "
                "every word with {every}, or only the lines of one word with {lines}.",
                text=text,
                first=first,
                every=every,
                lines=lines,
            )
    raise NotImplementedError(error.fault)


def _problem(error: UnreadableError, entry: str) -> str:
    return {
        Reason.DIGIT: _("{entry} has a digit", entry=entry),
        Reason.SPACE: _("{entry} has a space", entry=entry),
        Reason.DAMAGED: _("{entry} has a damaged character", entry=entry),
        Reason.LONG: ngettext(
            "{entry} has over {n} letter", "{entry} has over {n} letters", error.number, entry=entry
        ),
        Reason.PUNCTUATION: _("{entry} has punctuation", entry=entry),
    }[error.reason or Reason.PUNCTUATION]
