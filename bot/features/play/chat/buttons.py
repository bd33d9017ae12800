"""The custom_ids of a game, and the buttons that open one."""

from bot.chat.custom_ids import CustomId
from bot.chat.reply import PRIMARY, Button
from bot.locales import _

PLAY_DAILY = CustomId("daily:play", server=int, number=int)
PLAY_PRACTICE = CustomId("practice:play", length=int, par=int)
PLAY_CLUED = CustomId("practice:clues", par=int)
PLAY_ARCHIVE = CustomId("archive:play", server=int, number=int)
OPEN = CustomId("game:open", game=int)
GUESS = CustomId("game:guess", game=int)
GUESS_MODAL = CustomId("game:words", game=int)
FINISH = CustomId("game:finish", game=int, version=int)
UNDO = CustomId("game:undo", game=int, version=int)
HINT = CustomId("game:hint", game=int, version=int)
GIVE_UP = CustomId("game:give-up", game=int)
REALLY_GIVE_UP = CustomId("game:really-give-up", game=int)
SHARE = CustomId("game:share", game=int)


def play_daily(server_id: int, number: int = 0, label: str | None = None) -> Button:
    """Makes a button that opens puzzle `number`, from the archive once it closes. 0 is today's."""
    return Button(label or _("Play"), PLAY_DAILY.of(server_id, number), style=PRIMARY)


def play_practice(label: str, length: int = 0, par: int = 0) -> Button:
    """Makes a button that starts a practice game. A `length` or `par` of 0 means the default."""
    return Button(label, PLAY_PRACTICE.of(length, par))


def play_clued(label: str, par: int = 0) -> Button:
    return Button(label, PLAY_CLUED.of(par))


def play_archive(server_id: int, number: int) -> Button:
    return Button(_("Archive #{number}", number=number), PLAY_ARCHIVE.of(server_id, number))


def open_game(game_id: int, label: str | None = None) -> Button:
    """Makes a button that opens a game, for its own player only."""
    return Button(label or _("Play"), OPEN.of(game_id), style=PRIMARY)
