"""gettext for the front ends. The messages are written in English, and `{name}` marks a value.

Every message is a whole sentence. A value in one may be a name, a list, a number with its unit,
or the cause that follows a colon.

`make messages` collects the messages into wordladder.pot, which each CODE.po translates.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from bot.locales.catalogues import ENGLISH, Catalogue, catalogue, is_loaded

_catalogue: ContextVar[Catalogue] = ContextVar("catalogue", default=ENGLISH)
_public: ContextVar[Catalogue] = ContextVar("public catalogue", default=ENGLISH)


async def set_language(own: str | None, public: str) -> None:
    """Sets the languages of this task, and of the tasks and threads that it starts.

    `own` is that of the reader's Discord, if it is known. `public` is for what others see too.
    """
    for code in {own or public, public}:
        if not is_loaded(code):
            from asyncio import to_thread  # The command line would spend 20 ms on importing it.

            await to_thread(catalogue, code)
    _catalogue.set(catalogue(own).with_own_commands if own else catalogue(public))
    _public.set(catalogue(public))


@contextmanager
def using(chosen: Catalogue) -> Iterator[None]:
    token = _catalogue.set(chosen)
    try:
        yield
    finally:
        _catalogue.reset(token)


@contextmanager
def in_public() -> Iterator[None]:
    """Words an answer that everyone sees in the server's language, whoever asked for it."""
    with using(_public.get()):
        yield


def language() -> str:
    return _catalogue.get().code


def public_language() -> str:
    return _public.get().code


def _(message: str, /, **values: object) -> str:
    chosen = _catalogue.get()
    return chosen.fill(chosen.gettext(message), values)


def ngettext(singular: str, plural: str, n: int, /, **values: object) -> str:
    """Picks the plural form for `n`, which the message can show as `{n}`.

    >>> ngettext("{n} word", "{n} words", 1200)
    '1,200 words'
    """
    chosen = _catalogue.get()
    return chosen.fill(chosen.ngettext(singular, plural, n), {"n": grouped(n), **values})


def grouped(n: int) -> str:
    """Formats the number with thousands separators."""
    return _catalogue.get().format_number(n, ",")


def percentage(share: float) -> str:
    return _catalogue.get().format_number(share, ".0%")


def slash_name(command: str) -> str:
    """The command as the reader's Discord lists it."""
    return _catalogue.get().slash_name(command)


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
