"""Setting a challenge, joining one, and keeping its card up to date."""

from collections.abc import Awaitable, Callable, Container, Iterator
from functools import partial

from bot.db.session import Session
from bot.features.challenges.rules import (
    OPEN_FOR,
    Challenge,
    ChallengeError,
    ChallengeFault,
    ChallengeView,
    check_room,
)
from bot.features.challenges.store import challenges as store
from bot.features.challenges.store import standings
from bot.features.play.rules.coach import masked_ladder
from bot.features.play.rules.game import Game, Mode, OpenPuzzle, SharedPuzzle
from bot.features.play.service.boards import Board, BoardService
from bot.features.play.service.lobby import only_game
from bot.features.play.service.puzzles import PLAYS_THERE_FOR, OpenPuzzleSearch, PuzzleService
from bot.features.play.store import games
from bot.features.play.store.puzzles import store_puzzle
from bot.features.servers.rules.members import Player
from bot.features.servers.store import players, servers
from bot.features.words.store import blocked_words
from bot.runtime import jobs
from bot.runtime.batches import finish_in_batches
from bot.runtime.clock import MINUTE
from bot.runtime.context import Runtime
from bot.runtime.delivery import RefusedError
from bot.runtime.jobs import Job

CARD_LAGS_BY = MINUTE  # Games finished within this time share one edit of the card.


class ChallengeService:
    def __init__(self, runtime: Runtime, puzzles: PuzzleService, boards: BoardService) -> None:
        self._database = runtime.database
        self._clock = runtime.clock
        self._puzzles = puzzles
        self._boards = boards
        runtime.jobs.handle(store.CLOSE_GAMES, self._close_games)

    async def set(
        self, author: Player, channel_id: int, pair: tuple[str, str] | None
    ) -> ChallengeView:
        server_id, user_id = author.server_id, author.user_id
        if pair:
            await self._puzzles.today(server_id)  # So that the daily is there to be guarded.
            drawn = await self._puzzles.of_pair(server_id, user_id, *pair, is_public=True)
        else:
            drawn = await self._puzzles.draw_like_the_daily(server_id, [user_id])

        def add(db: Session) -> ChallengeView:
            now = self._clock()
            check_room(store.open_in(db, server_id, now), user_id, store.count_set_by(db, user_id))
            servers.ensure(db, server_id)
            players.remember(db, author, now)
            puzzle_id = store_puzzle(db, *drawn, server_id)
            added = store.add(db, author, channel_id, puzzle_id, now + OPEN_FOR, bool(pair))
            return _view(db, added, now)

        return await self._database.write(add, user_id, server_id)

    async def cancel(self, challenge: Challenge) -> None:
        """Removes one that could not be posted, and so should count for nothing."""
        await finish_in_batches(
            self._database, lambda db: store.remove(db, challenge.id), challenge.server_id
        )

    async def note_card(self, challenge: Challenge, message_id: int) -> None:
        await self._database.write(
            lambda db: _note_card(db, challenge, message_id), challenge.server_id
        )

    async def to_end(self, challenge_id: int, by: Player, is_moderator: bool) -> ChallengeView:
        """Returns the challenge if this player may end it, and changes nothing."""
        return await self._database.read(
            lambda db: _view(db, _endable(db, challenge_id, by, is_moderator), self._clock())
        )

    async def end(self, challenge_id: int, by: Player, is_moderator: bool) -> None:
        def close(db: Session) -> None:
            challenge, now = _endable(db, challenge_id, by, is_moderator), self._clock()
            store.close(db, challenge, now, now)
            # An edit that is under way may land after the urgent one, so it must run again.
            for kind in (store.SHOW_ENDING, store.EDIT_CARD):
                jobs.schedule(db, kind, challenge.server_id, challenge.id, at=now)

        await self._database.write(close, by.server_id)

    async def end_if_card(self, server_id: int, deleted_ids: Container[int]) -> None:
        """Ends the challenges whose cards are among these deleted messages."""
        now = self._clock()
        for each in await self._database.read(lambda db: store.open_in(db, server_id, now)):
            if each.message_id in deleted_ids:
                close = partial(store.close, challenge=each, closes_at=now, now=now)
                await self._database.write(close, server_id)

    async def join(self, challenge_id: int, player: Player, card_id: int | None) -> Board:
        """Opens the player's game. `card_id` is the pressed message, if that is the card."""

        def resume_or_begin(db: Session) -> Board:
            challenge, now = store.load(db, challenge_id), self._clock()
            if challenge is None:
                raise ChallengeError(ChallengeFault.CLOSED)
            if challenge.server_id != player.server_id:
                raise ChallengeError(ChallengeFault.OTHER_SERVER)
            puzzle_id, user_id = challenge.puzzle_id, player.user_id
            game = games.latest(db, puzzle_id, user_id, Mode.CHALLENGE)
            if game is None and now >= challenge.closes_at:
                raise ChallengeError(ChallengeFault.CLOSED)
            if card_id and card_id != challenge.message_id:
                _note_card(db, challenge, card_id)  # The bot may have died as it posted the card.
            players.remember(db, player, now)
            game = only_game(db, puzzle_id, user_id, Mode.CHALLENGE, challenge.closes_at)
            games.mark_opened(db, game, player.server_id, now)
            return self._boards.of(db, game, now)

        board = await self._database.write(resume_or_begin, player.user_id, player.server_id)
        return await self._boards.with_review(board)

    async def view_for_board(self, board: Board) -> ChallengeView | None:
        game = board.game
        if game.mode is not Mode.CHALLENGE or board.is_playable:
            return None
        return await self._read(lambda db: store.of_puzzle(db, game.puzzle_id), game.user_id)

    async def edit_card(
        self, edit: Callable[[ChallengeView], Awaitable[None]], job: Job
    ) -> int | None:
        """The job that shows the standings. It runs once more when the challenge closes."""
        view = await self._read(lambda db: store.load(db, job.key.subject))
        if view is None or view.challenge.message_id is None:
            return None
        try:
            await edit(view)
        except RefusedError:  # The standings are still on each player's own board.
            return None
        return None if view.answer else view.challenge.closes_at

    async def _close_games(self, job: Job) -> None:
        steps = partial(store.close_games, job.key)
        await finish_in_batches(self._database, steps, job.key.server_id)

    async def _read(
        self, find: Callable[[Session], Challenge | None], reader: int | None = None
    ) -> ChallengeView | None:
        def read(db: Session) -> ChallengeView | None:
            challenge = find(db)
            return _view(db, challenge, self._clock(), reader) if challenge else None

        return await self._database.read(read)


def note_finisher(db: Session, game: Game, now: int) -> None:
    if game.mode is Mode.CHALLENGE and (challenge := store.of_puzzle(db, game.puzzle_id)):
        # A game may be finished in the moment between the challenge's closing and its own.
        if challenge.ranks(game.user_id) and now < challenge.closes_at:
            standings.add(db, challenge.id, game)
        jobs.schedule(db, store.EDIT_CARD, challenge.server_id, challenge.id, at=now + CARD_LAGS_BY)


def show_ban(db: Session, server_id: int, now: int) -> None:
    for challenge in store.open_in(db, server_id, now):
        jobs.schedule(db, store.EDIT_CARD, server_id, challenge.id, at=now)


def open_challenges(db: Session, search: OpenPuzzleSearch) -> Iterator[OpenPuzzle]:
    server_id, user_id, now, match = search
    for each in store.still_open(db, server_id, user_id, now - PLAYS_THERE_FOR, now):
        if match(each.puzzle.start, each.puzzle.end):
            shared = SharedPuzzle(Mode.CHALLENGE, each.id, each.puzzle_id, each.puzzle)
            is_finished = games.has_finished(db, each.puzzle_id, user_id, Mode.CHALLENGE)
            yield OpenPuzzle(shared, each.closes_at, not is_finished)


def _note_card(db: Session, challenge: Challenge, message_id: int) -> None:
    store.set_message(db, challenge.id, message_id)
    jobs.schedule(db, store.EDIT_CARD, challenge.server_id, challenge.id, at=challenge.closes_at)


def _endable(db: Session, challenge_id: int, by: Player, is_moderator: bool) -> Challenge:
    challenge = store.load(db, challenge_id)
    if challenge is None or challenge.server_id != by.server_id:
        raise ChallengeError(ChallengeFault.CLOSED)
    if not (is_moderator or by.user_id == challenge.author_id):
        raise ChallengeError(ChallengeFault.NOT_YOURS)
    return challenge


def _view(db: Session, challenge: Challenge, now: int, reader: int | None = None) -> ChallengeView:
    puzzle, answer = challenge.puzzle, None
    entries, finishers = standings.shown_to(db, challenge, reader)
    if now >= challenge.closes_at:
        answer = masked_ladder(
            puzzle.ladder, blocked_words(db, challenge.server_id, len(puzzle.start))
        )
    return ChallengeView(challenge, store.author_name(db, challenge), entries, finishers, answer)
