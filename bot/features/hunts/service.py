"""Beginning a climb of a hunt, ending a hunt, and telling how one stands."""

from functools import partial

from bot.db.session import Session
from bot.features.hunts import store
from bot.features.hunts.rules import HUNT, Hunt, adds_nothing, has_hunt, hunt_of, is_ended
from bot.features.play.rules.errors import PlayError, PlayFault
from bot.features.play.rules.game import Game, Status
from bot.features.play.service.boards import Board, BoardService
from bot.features.play.service.games import GameAction, GameService
from bot.features.play.service.lobby import check_room
from bot.features.play.service.snapshots import Snapshots
from bot.features.play.store import games
from bot.features.words.store import all_blocked_words
from bot.runtime.context import Runtime


class HuntService:
    def __init__(
        self, runtime: Runtime, games: GameService, boards: BoardService, snapshots: Snapshots
    ) -> None:
        self._database = runtime.database
        self._clock = runtime.clock
        self._games = games
        self._boards = boards
        self._snapshots = snapshots

    async def of(self, game: Game, with_map: bool) -> Hunt:
        finished, blocked = await self._database.read(
            lambda db: (
                games.finished_by(db, game.puzzle_id, game.user_id),
                all_blocked_words(db, game.server_id, game.language),
            )
        )
        search = partial(hunt_of, game, finished, self._clock(), blocked, with_map)
        return await self._snapshots.use(game, search)

    async def climb(self, action: GameAction) -> Board:
        """Opens a climb of the hunt that follows the game. If that hunt is over, it shows why."""
        game = await self._games.game(action)
        if not has_hunt(game):
            raise PlayError(PlayFault.NO_HUNT)
        is_on = (await self.of(game, with_map=False)).is_on

        def begin(db: Session, game: Game, now: int) -> Board:
            finished = games.finished_by(db, game.puzzle_id, game.user_id)
            if is_on and not is_ended(finished):
                if (climb := _reused_climb(db, game, finished)) is None:
                    check_room(db, game.puzzle_id, game.user_id)
                game = climb or _new_climb(db, game)
                games.mark_opened(db, game, action.server_id, now)
            elif latest := games.latest(db, game.puzzle_id, game.user_id, HUNT):
                game = latest
            return self._boards.of(db, game, now)

        return await self._games.act(action, begin)

    async def end(self, puzzle_id: int, user_id: int) -> bool:
        """Ends a finisher's hunt, since they are about to see its answers. Says if it was on."""
        finished = await self._database.read(lambda db: games.finished_by(db, puzzle_id, user_id))
        if not (finished and (await self.of(finished[-1], with_map=False)).is_on):
            return False

        def give_up(db: Session) -> None:
            finished = games.finished_by(db, puzzle_id, user_id)
            if finished and not is_ended(finished):
                game = finished[-1]
                climb = _reused_climb(db, game, finished) or _new_climb(db, game)
                games.advance(db, climb, climb.ladder, Status.GAVE_UP)

        await self._database.write(give_up, finished[-1].owner_id)
        return True


def _reused_climb(db: Session, game: Game, finished: list[Game]) -> Game | None:
    """Returns the last climb, if it is unfinished or found nothing, to close when `game` does."""
    climb = games.latest(db, game.puzzle_id, game.user_id, HUNT)
    if climb and adds_nothing(climb, finished):
        climb = games.restart(db, climb)
    if climb is None or climb.status is not Status.PLAYING:
        return None
    return store.set_deadline(db, climb, game.closes_at)


def _new_climb(db: Session, game: Game) -> Game:
    return games.start(db, game.puzzle_id, game.user_id, HUNT, game.closes_at)
