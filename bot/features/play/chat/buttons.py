"""The custom_ids of a game, and the buttons that open one."""

from bot.chat.custom_ids import CustomId
from bot.chat.reply import PRIMARY, Button
from bot.locales import _

PLAY_DAILY = CustomId("daily:play", server=int, number=int)
PLAY_PRACTICE = CustomId("practice:play", length=int, par=int)
OPEN = CustomId("game:open", game=int)
GUESS = CustomId("game:guess", game=int)
GUESS_MODAL = CustomId("game:words", game=int)
UNDO = CustomId("game:undo", game=int, version=int)
HINT = CustomId("game:hint", game=int, version=int)
GIVE_UP = CustomId("game:give-up", game=int)
REALLY_GIVE_UP = CustomId("game:really-give-up", game=int)
SHARE = CustomId("game:share", game=int)


def play_daily(server_id: int, number: int = 0) -> Button:
    """Opens today's puzzle, unless the player can still finish that `number`."""
    return Button(_("Play"), PLAY_DAILY.of(server_id, number), style=PRIMARY)


def play_practice(label: str, length: int = 0, par: int = 0) -> Button:
    """0 stands for the usual length, or par."""
    return Button(label, PLAY_PRACTICE.of(length, par))


def open_game(game_id: int, label: str | None = None) -> Button:
    """Only the game's player can use it."""
    return Button(label or _("Play"), OPEN.of(game_id), style=PRIMARY)
