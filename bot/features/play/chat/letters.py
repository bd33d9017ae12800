"""A board's menus, one for each letter of the current word."""

import unicodedata

from bot.chat.reply import Menu
from bot.engine.words import capitals
from bot.features.play.actions import BLANK, LETTER
from bot.features.play.rules.view import BoardView, Playing
from bot.sources.languages import shown_in_capitals

FINAL_SIGMA = "ς"  # It has the same capital as σ, so it is labelled as it is.


def letter_menus(view: BoardView, play: Playing) -> list[Menu]:
    word, menus = view.ladder[-1], []
    written = shown_in_capitals(word, view.language)
    for place, letters in enumerate(play.letters):
        custom_id = LETTER.of(view.game_id, view.version, _blanked(word, place))
        caption = " ".join(_blanked(written, place))
        if play.hint and play.hint.position == place:
            caption += " 💡"
        menus.append(Menu(custom_id, _options(letters, view.language), placeholder=caption))
    return menus


def _blanked(word: str, place: int) -> str:
    return word[:place] + BLANK + word[place + 1 :]


def _options(letters: str, language: str) -> dict[str, str]:
    """Sorts the letters so that one with an accent follows its plain form."""
    in_order = sorted(letters, key=lambda letter: unicodedata.normalize("NFD", letter))
    return {each: each if each == FINAL_SIGMA else capitals(each, language) for each in in_order}
