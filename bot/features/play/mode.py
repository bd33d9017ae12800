"""Play's own modes: the daily, its archive, and practice."""

from collections.abc import Iterable

from bot.db.session import Session
from bot.engine.tokens import one_word
from bot.features.play import actions
from bot.features.play.rules.game import Game, OpenPuzzle, points
from bot.features.play.rules.modes import ARCHIVE, DAILY, PRACTICE
from bot.features.play.rules.requests import GameRequest, OpenPuzzleSearch, Visitor
from bot.features.play.rules.view import Action, BoardView, Figure, HomeChoices
from bot.features.play.service.boards import Board
from bot.features.play.service.lobby import LobbyService
from bot.features.play.service.modes import Mode
from bot.features.play.service.puzzles import open_dailies
from bot.features.play.wording import daily_name
from bot.locales import _, in_public, ngettext
from bot.runtime.events import Event


class DailyMode(Mode):
    key = DAILY
    requests = (DAILY,)
    is_ranked = True

    def __init__(self, lobby: LobbyService) -> None:
        self.finished: Event[[Session, Game, int]] = Event()
        self._lobby = lobby

    @classmethod
    def name(cls, number: int, has_clues: bool) -> str:
        return daily_name(number)

    async def open(self, visitor: Visitor, request: GameRequest) -> Board:
        assert visitor.player
        return await self._lobby.daily(visitor.player, visitor.server_id, request.number)

    async def add_to_home(self, visitor: Visitor, home: HomeChoices) -> None:
        is_finished = visitor.player and await self._lobby.has_finished_daily(visitor.player)
        detail = _("Finished. See your result") if is_finished else _("Today's puzzle, for points")
        home.today.append(Action(_("Daily"), None, GameRequest(DAILY), detail))
        home.open_games += await _unfinished(self._lobby, visitor, DAILY)

    def after_finish(self, db: Session, game: Game, now: int) -> None:
        self.finished.announce(db, game, now)

    def open_puzzles(self, db: Session, search: OpenPuzzleSearch) -> Iterable[OpenPuzzle]:
        return open_dailies(db, search)

    def spoiler_warning(self, spoiled: OpenPuzzle) -> tuple[str, Action | None]:
        assert spoiled.server_id
        warning = _("That would give away Daily #{number}.", number=spoiled.id)
        return warning, actions.play(actions.PLAY_DAILY.of(spoiled.server_id, spoiled.id))

    async def add_to_board(self, board: Board, view: BoardView) -> None:
        game, daily = board.game, board.game.daily
        assert daily
        if view.play:
            view.play.cost_of_giving_up = _("You score 0, and cannot try this puzzle again.")
        if view.finish and board.is_todays:
            view.finish.next_puzzle_at = daily.day.ends_at
        if view.is_finished and not game.is_voided:
            view.figures.append(Figure(points(game), ngettext("point", "points", points(game))))
        if previous := board.previous_game:
            number, when = daily.day.number - 1, view.markup.time(daily.day.previous_closes_at)
            view.open_games.append(
                actions.back_to(number, previous.id, GameRequest(DAILY, number=number))
            )
            view.notes.append(
                _(
                    "Your game of #{number} still counts. It closes {when}.",
                    number=number,
                    when=when,
                )
            )
        with in_public():
            button_id = actions.PLAY_DAILY.of(daily.server_id, daily.day.number)
            view.shared.actions.append(actions.play(button_id))


class ArchiveMode(Mode):
    key = ARCHIVE
    requests = (ARCHIVE,)
    is_replayable = True

    def __init__(self, lobby: LobbyService) -> None:
        self._lobby = lobby

    @classmethod
    def name(cls, number: int, has_clues: bool) -> str:
        return _("Archive #{number}", number=number)

    async def open(self, visitor: Visitor, request: GameRequest) -> Board:
        assert visitor.server_id
        return await self._lobby.archive(visitor.server_id, visitor.user_id, request.number)

    async def add_to_home(self, visitor: Visitor, home: HomeChoices) -> None:
        home.open_games += await _unfinished(self._lobby, visitor, ARCHIVE)


class PracticeMode(Mode):
    key = PRACTICE
    requests = (PRACTICE, actions.CLUES, actions.PAIR)
    shows_other_players = False

    def __init__(self, lobby: LobbyService) -> None:
        self._lobby = lobby

    @classmethod
    def name(cls, number: int, has_clues: bool) -> str:
        return _("Clued ladder") if has_clues else _("Practice")

    async def open(self, visitor: Visitor, request: GameRequest) -> Board:
        user_id, server_id = visitor.user_id, visitor.server_id
        if request.mode == actions.CLUES:
            return await self._lobby.clued(user_id, server_id, request.par)
        if request.mode == actions.PAIR:
            pair = one_word(request.start, "start"), one_word(request.end, "end")
            return await self._lobby.own_pair(user_id, server_id, *pair)
        language = None if visitor.has_daily else visitor.language
        return await self._lobby.practice(user_id, server_id, request.length, request.par, language)

    async def add_to_home(self, visitor: Visitor, home: HomeChoices) -> None:
        home.open_games += await _unfinished(self._lobby, visitor, PRACTICE)
        clued = actions.clued(_("With clues"), _("A clue for each word"))
        home.practice += [clued, actions.own_pair()]


async def _unfinished(lobby: LobbyService, visitor: Visitor, mode: str) -> list[Action]:
    return [
        actions.resume(game.name, game.puzzle, GameRequest(actions.RESUME, game.id))
        for game in await lobby.unfinished(visitor.user_id, visitor.server_id, mode)
    ]
