"""Names that look like settings but are none. A misspelt one would otherwise pass in silence."""

import os
from difflib import get_close_matches

from dotenv import dotenv_values

from bot.config import Settings
from bot.locales import _

PREFIX = "WORDLADDER_"
_READ_BY_OTHERS = ("DOMAIN", "TEST_")  # Compose and the tests read these.


def unknown_settings() -> list[str]:
    """Returns a warning for each. None gives the value, which may be a secret."""
    known = [
        name.upper() for name, field in Settings.model_fields.items() if not field.validation_alias
    ]
    given = {name.upper() for name in [*os.environ, *dotenv_values(".env", encoding="utf-8-sig")]}
    names = {name.removeprefix(PREFIX) for name in given if name.startswith(PREFIX)}
    warnings = []
    for name in sorted(names.difference(known)):
        if not name.startswith(_READ_BY_OTHERS):
            warning = _("{name} is not a setting, so it has no effect.", name=PREFIX + name)
            for meant in get_close_matches(name, known, n=1):
                warning += " " + _("Did you mean {name}?", name=PREFIX + meant)
            warnings.append(warning)
    return warnings
