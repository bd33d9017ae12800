"""Telling the settings page what length the daily really has."""

from contextlib import suppress
from functools import partial

from bot.features.servers.rules.settings import ServerSettings
from bot.features.words.rules.vocabulary import daily_length
from bot.features.words.service.vocabularies import SECONDS_TO_FIND_PUZZLES, Vocabularies
from bot.runtime.workers import BusyError, TooMuchWorkError


async def length_in_use(vocabularies: Vocabularies, settings: ServerSettings) -> int:
    if not vocabularies.is_built_in(settings.server_id):
        with suppress(BusyError, TooMuchWorkError):  # The rest of the page is still worth showing.
            work = partial(daily_length, settings.length)
            return await vocabularies.use(settings.server_id, work, seconds=SECONDS_TO_FIND_PUZZLES)
    return settings.length
