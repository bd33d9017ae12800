"""How the page writes words and other players."""

from collections.abc import Iterable, Sequence

from babel.dates import format_timedelta

from bot import locales
from bot.engine.words import ARROW, clip
from bot.features.play.rules.game import Status
from bot.features.webboard.rules import Climber
from bot.locales import _, ngettext
from bot.sources.languages import shown, shown_in_capitals


def spellings(words: Iterable[str], language: str) -> dict[str, str]:
    """How to show those of the words that have an accent."""
    return {word: accented for word in words if (accented := shown(word, language)) != word}


class PlainText:
    """The page shows text as it is, and words in capitals, as on its tiles."""

    is_compact = False

    def __init__(self, now: int) -> None:
        self._now = now

    def word(self, word: str, language: str, is_linked: bool = False) -> str:
        return shown_in_capitals(word, language)

    def typed(self, text: str, language: str) -> str:
        return shown_in_capitals(clip(text), language)

    def text(self, text: str) -> str:
        return text

    def name(self, text: str) -> str:
        return text

    def strong(self, text: str) -> str:
        return text

    def ladder(self, ladder: Sequence[str], language: str) -> str:
        return ARROW.join(self.word(word, language) for word in ladder)

    def time(self, moment: int) -> str:
        return format_timedelta(moment - self._now, add_direction=True, locale=locales.language())


def climber_line(climber: Climber) -> str:
    match climber.status:
        case Status.PLAYING:
            return ngettext("{n} step so far", "{n} steps so far", climber.steps)
        case Status.SOLVED:
            return ngettext("solved in {n} step", "solved in {n} steps", climber.steps)
        case Status.GAVE_UP:
            return _("gave up")
