"""Finding the token in what was pasted. No message here quotes it."""

import re

from bot.errors import InputError
from bot.locales import _

_ESCAPES = re.compile(r"\x1b\[[0-9;]*[~A-Za-z]")  # Terminals put these around a paste.
_LABEL = re.compile(r"^.*[=:]")
_SCHEME = re.compile(r"^\W*bot\s+", re.IGNORECASE)
_COMMENT = re.compile(r"\s#.*")
_NOT_IN_A_TOKEN = re.compile(r"[^\w.-]", re.ASCII)


def token_in(pasted: str) -> str:
    """Raises if it is plainly something else. Only Discord can say that a token is good.

    >>> token_in('export DISCORD_TOKEN="Bot abc.de f.ghi"  # mine')
    'abc.def.ghi'
    """
    text = _without_repeats(_ESCAPES.sub("", pasted))
    for wrapping in (_COMMENT, _LABEL, _SCHEME, _NOT_IN_A_TOKEN):
        text = wrapping.sub("", text)
    token = _without_repeats(text.strip("."))
    if not token or "://" in pasted.partition("#")[0]:
        raise InputError(_("That is not a token."))
    if mistake := _mistake(text):
        raise InputError(mistake)
    return token


def _without_repeats(text: str) -> str:
    """A hidden prompt shows nothing, so people paste again."""
    repeated = re.fullmatch(r"(.+?)\1+", text, re.DOTALL)
    return repeated[1] if repeated else text


def _mistake(text: str) -> str | None:
    """The portal has other values to copy, and shows them before the token."""
    if re.fullmatch(r"\d{17,20}", text):
        return _("That is the application's ID, not the bot's token.")
    if re.fullmatch(r"[0-9a-f]{64}", text):
        return _("That is the public key, not the bot's token.")
    if re.fullmatch(r"[\w-]{32}", text):
        return _("That looks like the client secret, not the bot's token.")
    return None
