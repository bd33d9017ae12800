"""Saving the token in .env. python-dotenv's `set_key` would lose line ends, `export` and notes."""

import os
import re
import tempfile
from contextlib import suppress
from io import StringIO
from pathlib import Path

from dotenv.parser import parse_stream

from bot.config import ENV_FILE, TOKEN_NAME
from bot.errors import InputError
from bot.locales import _

BYTE_ORDER_MARK = "\ufeff"
OWNER_ONLY = 0o600


def save_token(token: str) -> Path:
    """Leaves the file for its owner alone, and returns it. A link to it stays a link."""
    path = Path(os.path.realpath(ENV_FILE))
    try:
        if path.exists() and not path.is_file():
            raise OSError(0, _("it is not an ordinary file"))
        old = path.read_bytes().decode() if path.exists() else ""
        if (new := _with_token(old, token)) != old:
            _replace(path, new)
        elif path.stat().st_mode & 0o077:
            path.chmod(OWNER_ONLY)
    except OSError as error:
        message = _("Cannot write {path}: {cause}.", path=path, cause=error.strerror)
        raise InputError(message) from None
    return path


def _with_token(text: str, token: str) -> str:
    mark = BYTE_ORDER_MARK if text.startswith(BYTE_ORDER_MARK) else ""
    text, setting = text.removeprefix(mark), f"{TOKEN_NAME}={token}"
    lines, is_set = [], False
    for binding in parse_stream(StringIO(text, newline="")):
        line = binding.original.string
        if (binding.key or "").upper() == TOKEN_NAME:
            around = r"(\s*(?:export\s+)?).*?((?:[ \t]+#[^\r\n]*)?[\r\n]*)"
            parts = re.fullmatch(around, line, re.DOTALL)
            assert parts
            line, is_set = parts[1] + setting + parts[2], True
        lines.append(line)
    if not is_set:
        newline = "\r\n" if "\r\n" in text else "\n"
        lines += [newline if text and not text.endswith("\n") else "", setting, newline]
    return mark + "".join(lines)


def _replace(path: Path, text: str) -> None:
    """Renames a new file into place, so that a full disk cannot cost the old settings."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=path.name)  # Its mode is 600.
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(descriptor)
        if hasattr(os, "chown"):  # Under sudo, the file must stay its owner's.
            with suppress(FileNotFoundError, PermissionError):
                os.chown(name, path.stat().st_uid, path.stat().st_gid)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
