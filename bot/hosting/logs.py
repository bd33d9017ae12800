"""Logging that holds no token or password, and nothing that anyone wrote."""

import logging
import re
import traceback
from typing import Any

_INTERACTION_TOKEN = re.compile(r"(/(?:interactions|webhooks)/\d+/)[\w.-]+")
_PASSWORD = re.compile(r"(://[^:/@\s]*:)[^@\s]+(?=@)|(password=)\S+")
_BOARD_TOKEN = re.compile(r"(&token=)[\w-]+")


class RedactingFormatter(logging.Formatter):
    def __init__(self, secret: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secret = secret

    def format(self, record: logging.LogRecord) -> str:
        line = _INTERACTION_TOKEN.sub(r"\1[token]", super().format(record))
        line = _BOARD_TOKEN.sub(r"\1[token]", line)
        line = _PASSWORD.sub(r"\1\2[password]", line)
        return line.replace(self._secret, "[token]") if self._secret else line

    def formatException(self, exc_info: Any) -> str:
        """Formats every frame, but withholds an error's message if it may quote a user's text."""
        parts: list[str] = []
        error: BaseException | None = exc_info[1]
        while error and len(parts) < 5:
            kind = type(error)
            is_from_quoter = any(name in kind.__module__ for name in ("commands", "psycopg"))
            quotes = is_from_quoter or isinstance(error, ValueError | KeyError)
            frames = "".join(traceback.format_tb(error.__traceback__))
            parts.append(f"{frames}{kind.__qualname__}: {'[withheld]' if quotes else error}")
            error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
        return "Traceback (most recent call last):\n" + "\nwhich led to:\n".join(reversed(parts))


def start_logging(level: str, secret: str = "") -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(secret))
    ours = logging.getLevelNamesMapping()[level]
    # Below WARNING, libraries log whole payloads, and SQL with its values.
    logging.basicConfig(level=max(logging.WARNING, ours), handlers=[handler])
    logging.getLogger("bot").setLevel(ours)
    logging.getLogger("discord.gateway").setLevel(max(logging.INFO, ours))
    # Its pool would repeat, for each connection, a failure that we have logged once.
    logging.getLogger("psycopg").setLevel(max(logging.ERROR, ours))
