"""The world daily as a way to play, and its part of the board."""

from collections import Counter
from collections.abc import Iterable, Mapping

from bot.custom_ids import CustomId
from bot.db.session import Session
from bot.features.crowd.store import count_finish
from bot.features.play import actions
from bot.features.play.rules.game import Game, OpenPuzzle
from bot.features.play.rules.requests import GameRequest, OpenPuzzleSearch, Visitor
from bot.features.play.rules.view import Action, BoardView, HomeChoices, Table, TableRow
from bot.features.play.service.boards import Board
from bot.features.play.service.modes import Mode
from bot.features.scores.rules.spread import LAST_BAND
from bot.features.scores.wording import band_label, streak_figure
from bot.features.world import store
from bot.features.world.rules import GAVE_UP, WORLD_DAILY, band_of, share_beaten
from bot.features.world.service import WorldService, open_world_dailies
from bot.locales import _, in_public, ngettext, percentage, public_language
from bot.locales.dates import short_date
from bot.sources.languages import theme_title

PLAY_WORLD = CustomId("world:play", language=str)


class WorldMode(Mode):
    key = WORLD_DAILY
    requests = (WORLD_DAILY,)
    is_global = replaces_daily = True

    def __init__(self, world: WorldService) -> None:
        self._world = world

    @classmethod
    def name(cls, number: int, has_clues: bool) -> str:
        return _("World daily")

    async def open(self, visitor: Visitor, request: GameRequest) -> Board:
        return await self._world.open(visitor.user_id, visitor.server_id, visitor.public_language)

    async def add_to_home(self, visitor: Visitor, home: HomeChoices) -> None:
        home.today.append(_offer(None))

    def after_finish(self, db: Session, game: Game, now: int) -> None:
        store.count_finisher(db, game)
        count_finish(db, game, now)

    def open_puzzles(self, db: Session, search: OpenPuzzleSearch) -> Iterable[OpenPuzzle]:
        return open_world_dailies(db, search)

    def spoiler_warning(self, spoiled: OpenPuzzle) -> tuple[str, Action | None]:
        play = actions.play(PLAY_WORLD.of(spoiled.puzzle.language))  # It opens only today's.
        return _("That would give away the world daily."), play if spoiled.is_current else None

    async def add_to_board(self, board: Board, view: BoardView) -> None:
        game, world = board.game, await self._world.view(board.game)
        day, streak = world.day, world.streak
        view.title, view.date = _("World daily #{number}", number=day.number), short_date(day.date)
        view.theme = theme_title(game.puzzle.start, game.puzzle.end, game.language)
        if view.play:
            cost = _("You cannot try this puzzle again, and it counts as a missed day.")
            view.play.cost_of_giving_up = cost
        elif view.finish and world.is_todays:
            view.finish.next_puzzle_at = day.ends_at
        else:
            view.next_games.insert(0, _offer(PLAY_WORLD.of(game.language)))
        if world.previous_game:
            view.open_games.append(actions.back_to(day.number - 1, world.previous_game.id))
        if streak:
            view.figures.append(streak_figure(streak))
        if world.tally:
            rows, footer = _bands(game, world.tally), _comparison(game, world.tally)
            view.tables.append(Table(_("How the world did"), rows, f"🌍 {footer}"))
        with in_public():
            view.shared.title = _("World daily #{number}", number=day.number)
            view.shared.date = short_date(day.date)
            view.shared.actions.append(actions.play(PLAY_WORLD.of(game.language)))
            if streak and streak.length and world.is_todays:
                view.shared.facts.append(_("streak {length}", length=streak.length))


async def offer_world_daily(board: Board, view: BoardView) -> None:
    """Offers it after any other game. Chat shows the button only after the server's daily."""
    if view.finish and board.game.mode is not WorldMode:
        button_id = PLAY_WORLD.of(public_language()) if board.is_todays else None
        view.next_games.insert(0 if board.is_todays else 1, _offer(button_id))


def _offer(button_id: str | None) -> Action:
    return Action(_("World daily"), button_id, GameRequest(WORLD_DAILY), _("The same for everyone"))


def _comparison(game: Game, tally: Mapping[int, int]) -> str:
    players = sum(tally.values())
    if players == 1:
        return _("You are the first to finish. Come back to see how the world did.")
    count = ngettext("{n} player has finished.", "{n} players have finished.", players)
    if (share := share_beaten(game, tally)) >= 0.01:
        return count + " " + _("You did better than {share:.0%} of the others.", share=share)
    return count


def _bands(game: Game, tally: Mapping[int, int]) -> list[TableRow]:
    """A row for each number of steps over par that anyone took, with its share of the players."""
    if sum(tally.values()) < 2:
        return []
    bands: Counter[int] = Counter()
    for band, players in tally.items():
        bands[min(band, LAST_BAND)] += players
    own = min(band_of(game), LAST_BAND)
    return [
        TableRow(
            rank=None,
            name=band_label(None if band == GAVE_UP else band),
            score=percentage(bands[band] / bands.total()),
            is_own=band == own,
        )
        for band in [*range(LAST_BAND + 1), GAVE_UP]
        if bands[band]
    ]
