"""A round of a race as a way to play, and its part of the board."""

from bot.custom_ids import CustomId
from bot.db.session import Session
from bot.features.contests.mode import ContestMode
from bot.features.play import actions
from bot.features.play.rules.game import Game, OpenPuzzle, Status
from bot.features.play.rules.requests import Visitor
from bot.features.play.rules.view import Action, BoardView, Finish, HomeChoices
from bot.features.play.service.boards import Board
from bot.features.races import wording
from bot.features.races.rules import RACE, Phase, Race, RaceView
from bot.features.races.service.rounds import RaceService
from bot.features.races.store import races
from bot.features.scores.wording import ban_notice
from bot.locales import _, amounts

PLAY_RACE = CustomId("race:play", race=int)
LEAVE_RACE = CustomId("race:leave", race=int)
ROWS_ON_A_BOARD = 5


class RaceMode(ContestMode[Race, RaceView]):
    """A finisher sees no answer until the round is over, since they could tell the others."""

    key = RACE
    keeps_guesses = True
    is_shareable = has_hints = has_hunt = has_stars = shows_answer = False
    contests: RaceService

    @classmethod
    def name(cls, number: int, has_clues: bool) -> str:
        return _("Race")

    def after_move(self, db: Session, game: Game, now: int) -> None:
        if race := races.of_puzzle(db, game.puzzle_id):
            self.contests.record_move(db, race, game, now)

    def after_ban(self, db: Session, server_id: int, now: int) -> None:
        for race in races.open_for(db, server_id):
            races.note_progress(db, race, now)

    def spoiler_warning(self, spoiled: OpenPuzzle) -> tuple[str, Action | None]:
        return _("That would give away a round of a race."), None

    async def add_to_home(self, visitor: Visitor, home: HomeChoices) -> None:
        """The home lists the whole race as a match, and so not its round."""

    async def stats_line(self, server_id: int, user_id: int) -> str:
        record = await self.contests.record(server_id, user_id)
        return _("Races: {played:,} played · {won:,} won", **record._asdict())

    async def add_to_board(self, board: Board, view: BoardView) -> None:
        view.has_picture, view.difficulty = False, None  # An upload would be a wait.
        if (found := await self.contests.round_of(board.game)) is None:
            return
        race, number = found
        view.title = wording.round_title(race, number)
        if view.play:
            view.play.cost_of_giving_up = _(
                "You will score nothing in this round, but you stay in the race."
            )
        elif view.finish and (race_view := await self.contests.current(race.id)):
            if not view.is_finished:
                view.finish.announce(_("The round is over."))
            _add_race(race_view, number, board.game, view, view.finish)


def _add_race(
    race_view: RaceView, number: int, game: Game, view: BoardView, finish: Finish
) -> None:
    race, markup, racer = race_view.race, view.markup, race_view.racer(game.user_id)
    if race.phase is not Phase.OVER:
        view.next_games.clear()
    if number < race.round:
        view.actions.append(actions.play(PLAY_RACE.of(race.id)))
        return
    if racer and racer.is_banned:
        view.notes.append(ban_notice())
    elif racer and game.status is Status.SOLVED:
        view.notes.append(f"{wording.mark(racer)} +{amounts.points(racer.round_points)}")
    if not game.is_at_par:
        finish.answer = race_view.answer
    if race_view.has_podium:
        view.notes.append(wording.outcome(race_view, markup))
    else:
        view.notes.append(wording.what_comes_next(race, markup))
    if race.phase is not Phase.ROUND:
        table = wording.standings_table(race_view, ROWS_ON_A_BOARD, game.user_id, markup)
        view.tables.append(table)
    if race.phase is not Phase.OVER:
        # After a restart the bot cannot edit this board, and Play brings the next round.
        view.actions.append(actions.play(PLAY_RACE.of(race.id)))
        view.actions.append(Action(_("Leave"), LEAVE_RACE.of(race.id)))
