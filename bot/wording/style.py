"""How each front end shows someone's text, and spells an option, inside a message."""

from collections.abc import Callable
from typing import NamedTuple

from bot.engine.words import clip

Quote = Callable[[str], str]


class Style(NamedTuple):
    """`option` is a format for an option's name and value."""

    quote: Quote
    option: str
    quotes_every_value: bool = False


def quoted(text: str) -> str:
    return f'"{clip(text)}"'


LIBRARY = Style(quoted, "{}='{}'", quotes_every_value=True)
COMMAND_LINE = Style(quoted, "--{} {}")
