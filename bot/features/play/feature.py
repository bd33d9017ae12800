"""What the play feature adds to the bot, and what the features above it can add to a game."""

from bot.chat.client import WordLadderBot
from bot.chat.commands import Cog
from bot.features.base import Feature
from bot.features.play.chat.games import GamesCog
from bot.features.play.chat.help import HelpCog
from bot.features.play.chat.lobby import LobbyCog
from bot.features.play.chat.presenter import BoardPresenter
from bot.features.play.chat.shortcuts import ShortcutsCog
from bot.features.play.mode import ArchiveMode, DailyMode, PracticeMode
from bot.features.play.service.boards import BoardService
from bot.features.play.service.games import GameService
from bot.features.play.service.lobby import LobbyService
from bot.features.play.service.modes import Mode, Modes
from bot.features.play.service.puzzles import PuzzleService
from bot.features.play.service.snapshots import Snapshots
from bot.features.play.store.privacy import STORED_DATA
from bot.features.play.view.builder import BoardViews
from bot.features.words.feature import Words
from bot.runtime.context import Runtime


class Play(Feature):
    stored_data = STORED_DATA

    def __init__(self, runtime: Runtime, words: Words) -> None:
        modes: Modes = {}
        self.modes = modes
        self.snapshots = Snapshots(runtime, words.cache)
        self.puzzles = PuzzleService(runtime, words.vocabularies, modes)
        self.boards = BoardService(self.snapshots)
        self.lobby = LobbyService(runtime, self.puzzles, self.boards)
        self.games = GameService(runtime, self.puzzles, self.snapshots, self.boards, modes)
        self.views = BoardViews(modes)
        self.presenter = BoardPresenter(self.views)
        self.daily = DailyMode(self.lobby)
        for mode in [self.daily, ArchiveMode(self.lobby), PracticeMode(self.lobby)]:
            self.add_mode(mode)

    def add_mode(self, mode: Mode) -> None:
        self.modes[mode.key] = mode

    def cogs(self, bot: WordLadderBot) -> list[Cog]:
        return [
            LobbyCog(bot, self.lobby, self.presenter),
            GamesCog(bot, self.games, self.presenter),
            ShortcutsCog(self.games, self.presenter),
            HelpCog(bot),
        ]
