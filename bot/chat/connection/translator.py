"""The slash commands' names and descriptions in each language. Both functions read files."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any

import discord

from bot.locales.catalogues import FOLDER, LANGUAGES, Catalogue, borrowed, language_for

Payload = dict[str, Any]


def translated(commands: list[Payload]) -> list[Payload]:
    catalogues = {code: borrowed(code) for code in LANGUAGES[1:]}
    codes = {locale.value: language_for(locale.value) for locale in discord.Locale}
    by_locale = {locale: catalogues[code] for locale, code in codes.items() if code in catalogues}
    return [_translated(command, by_locale) for command in commands]


def _translated(part: Payload, catalogues: Mapping[str, Catalogue]) -> Payload:
    """Takes a command, an option or a choice."""
    done = dict(part)
    done["name_localizations"] = {key: each.name(part["name"]) for key, each in catalogues.items()}
    if text := part.get("description"):
        descriptions = {key: each.gettext(text) for key, each in catalogues.items()}
        done["description_localizations"] = descriptions
    for inner in part.keys() & {"options", "choices"}:
        done[inner] = [_translated(each, catalogues) for each in part[inner]]
    return done


def translations_digest() -> str:
    files = [(FOLDER / f"{code}.po").read_bytes() for code in LANGUAGES[1:]]
    return sha256(b"".join(files)).hexdigest()
