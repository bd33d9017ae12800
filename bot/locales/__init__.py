"""gettext for the front ends. The messages are written in English, and `{name}` marks a value.

`make messages` collects them into wordladder.pot, the catalogue that translations start from.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations

ENGLISH = NullTranslations()
_catalogue: ContextVar[NullTranslations] = ContextVar("catalogue", default=ENGLISH)


@contextmanager
def using(catalogue: NullTranslations) -> Iterator[None]:
    """Sets the language of this task, and of the tasks and threads that it starts."""
    token = _catalogue.set(catalogue)
    try:
        yield
    finally:
        _catalogue.reset(token)


def _(message: str, /, **values: object) -> str:
    return _catalogue.get().gettext(message).format(**values)


def ngettext(singular: str, plural: str, n: int, /, **values: object) -> str:
    """Picks the plural form for `n`, which the message can show as `{n}`.

    >>> ngettext("{n} word", "{n} words", 1200)
    '1,200 words'
    """
    return _catalogue.get().ngettext(singular, plural, n).format(n=f"{n:,}", **values)


def N_(message: str) -> str:
    """Marks a message for the catalogue where its reader's language is not known yet."""
    return message


def all_of(items: Sequence[str]) -> str:
    """
    >>> all_of(["cold", "cord", "card"])
    'cold, cord and card'
    """
    *others, last = items
    return _("{others} and {last}", others=", ".join(others), last=last) if others else last


def one_of(items: Sequence[str]) -> str:
    *others, last = items
    return _("{others} or {last}", others=", ".join(others), last=last) if others else last
