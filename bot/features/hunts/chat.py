"""The Hunt button, and what a hunt adds to a board."""

import discord
from discord.ext import commands

from bot.chat.client import WordLadderBot
from bot.chat.custom_ids import CustomId
from bot.chat.reply import Button
from bot.engine.route_map import RouteMap
from bot.features.hunts.rules import FACE_DOWN, Hunt
from bot.features.hunts.service import HuntService
from bot.features.hunts.wording import cost_of_giving_up, progress, prospects, verdict
from bot.features.play.chat.board import BoardAdditions
from bot.features.play.chat.presenter import BoardPresenter
from bot.features.play.rules.game import Mode
from bot.features.play.service.boards import Board
from bot.features.play.service.games import GameAction
from bot.locales import _, ngettext
from bot.sources.languages import all_shown

HUNT = CustomId("hunt:climb", game=int)
MOST_WORDS_IN_A_LAYER, MOST_WORDS_IN_A_MAP = 12, 150


class HuntsCog(commands.Cog):
    def __init__(self, bot: WordLadderBot, hunts: HuntService, presenter: BoardPresenter) -> None:
        self._hunts = hunts
        self._presenter = presenter
        bot.router.add(HUNT, self._climb)

    async def _climb(self, interaction: discord.Interaction, game: int) -> None:
        climb = self._hunts.climb(GameAction(game, interaction.user.id, interaction.guild_id))
        await self._presenter.show(interaction, climb)


def add_hunt_to_board(board: Board, additions: BoardAdditions) -> None:
    if not ((hunt := board.extra(Hunt)) and hunt.total):
        return
    lines = [f"🧭 {progress(hunt)} {prospects(hunt)}".rstrip()]
    if board.game.mode is Mode.HUNT:
        lines += _map_lines(hunt.map, board.game.language) if hunt.map else []
        additions.cost_of_giving_up = cost_of_giving_up()
        additions.verdict = f"**{verdict(hunt)}**"
        additions.playing_lines += lines
    if hunt.is_on or board.game.mode is Mode.HUNT:
        additions.final_lines += lines
    if hunt.is_on:
        additions.onward_buttons.append(Button(hunt_label(board), HUNT.of(board.game.id)))


def hunt_label(board: Board) -> str:
    return _("Hunt again") if board.game.mode is Mode.HUNT else _("Hunt for more")


def _map_lines(found: RouteMap, language: str) -> list[str]:
    """Lists the words at each step. Words are letters, so need no escaping."""
    layers, lines = found.layers[1:-1], []
    most = min(MOST_WORDS_IN_A_LAYER, MOST_WORDS_IN_A_MAP // len(layers))
    for step, layer in enumerate(layers, start=1):
        face_up = sorted(word for word in layer if not word.startswith(FACE_DOWN))
        shown = all_shown(face_up, language)
        words = shown[:most] + (["…"] if len(shown) > most else [])
        if hidden := len(layer) - len(shown):
            words.append(ngettext("*{n} face down*", "*{n} face down*", hidden))
        lines.append(f"`{step}` {' · '.join(words)}")
    return lines
