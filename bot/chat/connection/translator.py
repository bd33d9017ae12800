"""The slash commands' names and descriptions in each language."""

from asyncio import to_thread
from hashlib import sha256

import discord
from discord.app_commands import (
    TranslationContextLocation,
    TranslationContextTypes,
    Translator,
    locale_str,
)

from bot.locales.catalogues import FOLDER, LANGUAGES, Catalogue, language_for, read_catalogue

_DESCRIPTIONS = (
    TranslationContextLocation.command_description,
    TranslationContextLocation.group_description,
    TranslationContextLocation.parameter_description,
)


class CommandTranslator(Translator):
    """It holds every catalogue, so it is kept only while the commands are being registered."""

    async def load(self) -> None:
        self._catalogues: dict[str | None, Catalogue] = {
            code: await to_thread(read_catalogue, code) for code in LANGUAGES[1:]
        }

    async def translate(
        self, string: locale_str, locale: discord.Locale, context: TranslationContextTypes
    ) -> str | None:
        if (catalogue := self._catalogues.get(language_for(locale.value))) is None:
            return None
        is_description = context.location in _DESCRIPTIONS
        return (catalogue.gettext if is_description else catalogue.name)(string.message)


def translations_digest() -> str:
    files = [(FOLDER / f"{code}.po").read_bytes() for code in LANGUAGES[1:]]
    return sha256(b"".join(files)).hexdigest()
