"""Each language's messages, read from its CODE.po when it is first needed."""

import re
from collections.abc import Mapping
from functools import cached_property
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO
from string import Formatter
from typing import Any

FOLDER = files("bot.locales")
_TRANSLATED = [each.name[:-3] for each in FOLDER.iterdir() if each.name.endswith(".po")]
LANGUAGES = ("en", *sorted(_TRANSLATED))
# These can be typed in translation, as the names of commands and options can.
KEYWORDS = ("on", "off", "yes", "no", "none")
# These stand for what to type in a usage line, and are the name of no command or option.
PLACEHOLDERS = ("name", "range")
RELATIVE_DATES = ("yesterday", "today", "tomorrow", "day after tomorrow")

# This is a whole code span that begins with a slash, or a bare command's name.
_SLASH_COMMAND = re.compile(r"(?<=`/)[^`]+|(?<=\s/)[a-z]+\b")
# This finds the names of commands, options and choices, and passes over a `{field}`.
_NAME = re.compile(r"(?<![{\w])[a-z]{2,}\b")


class Catalogue:
    """English, and the base of the others."""

    code = "en"
    _translations = NullTranslations()

    @property
    def with_own_commands(self) -> "Catalogue":
        """For a reader whose Discord is in this language, and so shows the commands' own names."""
        return self

    def gettext(self, message: str) -> str:
        return self._translations.gettext(message)

    def ngettext(self, singular: str, plural: str, n: int) -> str:
        return self._translations.ngettext(singular, plural, n)

    def name(self, english: str) -> str:
        """The name of a slash command, or of one of its options or choices."""
        return self._translations.pgettext("name", english)

    def names(self, command: str) -> str:
        """Translates each name in a command, or in part of one."""
        return _NAME.sub(lambda found: self.name(found[0]), command)

    def slash_name(self, command: str) -> str:
        return command

    def fill(self, text: str, values: Mapping[str, object]) -> str:
        return text.format_map(values)

    def format_number(self, value: float, form: str) -> str:
        return format(value, form)


class _Translation(Catalogue, Formatter):
    def __init__(self, code: str, translations: NullTranslations, symbols: dict[int, str]) -> None:
        self.code = code
        self._translations = translations
        self._symbols = symbols

    @cached_property
    def with_own_commands(self) -> Catalogue:
        return _WithOwnCommands(self.code, self._translations, self._symbols)

    def fill(self, text: str, values: Mapping[str, object]) -> str:
        return self.vformat(text, (), values)

    def format_field(self, value: Any, format_spec: str) -> str:
        is_number = isinstance(value, int | float)
        return self.format_number(value, format_spec) if is_number else format(value, format_spec)

    def format_number(self, value: float, form: str) -> str:
        return format(value, form).translate(self._symbols)


class _WithOwnCommands(_Translation):
    def fill(self, text: str, values: Mapping[str, object]) -> str:
        return super().fill(_SLASH_COMMAND.sub(lambda c: self.slash_name(c[0]), text), values)

    def slash_name(self, command: str) -> str:
        return self.names(command)


ENGLISH = Catalogue()
_loaded = {ENGLISH.code: ENGLISH}


def is_loaded(code: str) -> bool:
    return code in _loaded


def catalogue(code: str) -> Catalogue:
    """The first call for a language reads its file, so make that one in a thread."""
    if code not in _loaded:
        _loaded[code] = _read(code)
    return _loaded[code]


def borrowed(code: str) -> Catalogue:
    """Like `catalogue`, but does not keep in memory a language that is not in use."""
    return _loaded.get(code) or _read(code)


def _read(code: str) -> Catalogue:
    from babel import numbers  # A bot that only speaks English needs none of these.
    from babel.messages import mofile, pofile

    with (FOLDER / f"{code}.po").open("rb") as file:
        mofile.write_mo(compiled := BytesIO(), pofile.read_po(file))
    compiled.seek(0)
    symbols = {ord(","): numbers.get_group_symbol(code), ord("."): numbers.get_decimal_symbol(code)}
    symbols[ord("%")] = numbers.format_percent(0, locale=code).removeprefix("0")
    return _Translation(code, GNUTranslations(compiled), symbols)


def language_for(locale: str) -> str | None:
    """
    >>> [language_for(each) for each in ("es-419", "pt-BR", "en-GB", "ja")]
    ['es', 'pt', 'en', None]
    """
    code = locale.partition("-")[0].lower()
    return code if code in LANGUAGES else None
