"""The custom_ids of a game's buttons, and the actions that open a game."""

from bot.custom_ids import CustomId
from bot.engine.puzzles.pool import Puzzle
from bot.engine.words import ARROW
from bot.features.play.rules.modes import ARCHIVE, DAILY, PRACTICE
from bot.features.play.rules.requests import GameRequest
from bot.features.play.rules.view import Action
from bot.locales import _
from bot.sources.languages import shown_in_capitals

PLAY_DAILY = CustomId("daily:play", server=int, number=int)
PLAY_PRACTICE = CustomId("practice:play", length=int, par=int)
PLAY_CLUED = CustomId("practice:clues", par=int)
PLAY_ARCHIVE = CustomId("archive:play", server=int, number=int)
OPEN = CustomId("game:open", game=int)
GUESS = CustomId("game:guess", game=int)
GUESS_MODAL = CustomId("game:words", game=int)
# `blanked` is the current word, with BLANK in place of the letter to change.
LETTER = CustomId("game:letter", game=int, version=int, blanked=str)
BLANK = "?"
FINISH = CustomId("game:finish", game=int, version=int)
UNDO = CustomId("game:undo", game=int, version=int)
HINT = CustomId("game:hint", game=int, version=int)
GIVE_UP = CustomId("game:give-up", game=int)
REALLY_GIVE_UP = CustomId("game:really-give-up", game=int)
SHARE = CustomId("game:share", game=int)

# The web board asks for these two kinds of practice by names of their own.
CLUES, PAIR = "clues", "pair"
RESUME = "resume"  # The web board asks by this name to reopen a game of any mode.


def play(button_id: str) -> Action:
    return Action(_("Play"), button_id, is_primary=True)


def back_to(number: int, game_id: int, request: GameRequest | None = None) -> Action:
    """Reopens the day before's game."""
    label = _("Back to #{number}", number=number)
    return Action(label, OPEN.of(game_id), request, _("It still counts"), is_primary=True)


def resume(label: str, puzzle: Puzzle, request: GameRequest) -> Action:
    """An open game, as the web board's home lists it."""
    pair = ARROW.join(shown_in_capitals(end, puzzle.language) for end in (puzzle.start, puzzle.end))
    return Action(label, None, request, f"{pair} · {_('par {par}', par=puzzle.par)}")


def todays_daily(server_id: int | None) -> Action:
    button_id = PLAY_DAILY.of(server_id, 0) if server_id else None
    detail = _("Today's puzzle, for points")
    return Action(_("Play"), button_id, GameRequest(DAILY), detail, is_primary=True)


def practice(label: str, detail: str, length: int = 0, par: int = 0) -> Action:
    """A `length` or `par` of 0 means the default."""
    request = GameRequest(PRACTICE, length=length or None, par=par or None)
    return Action(label, PLAY_PRACTICE.of(length, par), request, detail)


def clued(label: str, detail: str, par: int = 0) -> Action:
    return Action(label, PLAY_CLUED.of(par), GameRequest(CLUES, par=par or None), detail)


def own_pair() -> Action:
    return Action(_("Your own pair"), None, GameRequest(PAIR), _("Choose the two words"))


def archive(server_id: int, number: int) -> Action:
    label, detail = _("Archive #{number}", number=number), _("A daily that you missed")
    request = GameRequest(ARCHIVE, number=number)
    return Action(label, PLAY_ARCHIVE.of(server_id, number), request, detail)
