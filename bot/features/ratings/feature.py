"""What the ratings feature adds to the bot."""

from bot.features.base import Feature
from bot.features.play.feature import Play
from bot.features.ratings.mode import RatedPracticeMode
from bot.features.ratings.service import RatingService
from bot.features.ratings.store import STORED_DATA
from bot.runtime.context import Runtime


class Ratings(Feature):
    stored_data = STORED_DATA

    def __init__(self, runtime: Runtime, play: Play) -> None:
        self.service = RatingService(runtime, play.puzzles, play.boards)
        play.add_mode(RatedPracticeMode(play.lobby, self.service))
