"""What a typed command may begin with, whether the host or an admin has chosen it."""

import re

MAX_PREFIX_LENGTH = 10


def clean_prefix(text: str) -> str | None:
    """A command prefix without the quotes around it, or None if it cannot be one."""
    prefix = re.sub("^[\"'“‘](.+)[\"'”’]$", r"\1", text.strip())
    fits = 1 <= len(prefix) <= MAX_PREFIX_LENGTH and prefix.isprintable()
    if not fits or prefix.startswith("/") or "`" in prefix or "@" in prefix:
        return None
    return prefix
