"""Setting a challenge, joining one, and ranking its finishers."""

from dataclasses import replace

from bot.db.session import Session
from bot.engine.puzzles.pool import Puzzle
from bot.features.challenges import store
from bot.features.challenges.rules import (
    CHALLENGE,
    OPEN_FOR,
    Challenge,
    ChallengeError,
    ChallengeFault,
    ChallengeView,
    check_room,
)
from bot.features.contests.service import ContestService, answer_to
from bot.features.contests.store import deadlines, standings
from bot.features.play.rules.game import Game, points
from bot.features.play.rules.requests import OpenPuzzleSearch
from bot.features.play.service.boards import Board, BoardService
from bot.features.play.service.puzzles import PLAYS_THERE_FOR, PuzzleService
from bot.features.play.store import games
from bot.features.play.store.puzzles import store_puzzle
from bot.features.servers.rules.members import Player
from bot.features.servers.store import players, servers
from bot.runtime.batches import finish_in_batches
from bot.runtime.clock import MINUTE
from bot.runtime.context import Runtime

CARD_LAGS_BY = MINUTE  # Games finished within this time share one edit of the card.


class ChallengeService(ContestService[Challenge, ChallengeView]):
    kind = Challenge
    load = staticmethod(store.load)
    of_puzzle = staticmethod(store.of_puzzle)
    open_in = staticmethod(store.open_in)
    end_without_card = staticmethod(store.close)

    def __init__(self, runtime: Runtime, puzzles: PuzzleService, boards: BoardService) -> None:
        super().__init__(runtime)
        self._puzzles = puzzles
        self._boards = boards

    async def set(
        self, author: Player, channel_id: int, pair: tuple[str, str] | None
    ) -> ChallengeView:
        server_id, user_id = author.server_id, author.user_id
        if pair:
            await self._puzzles.today(server_id)  # The pair is checked against the daily.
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
            return self.view(db, added, now)

        return await self._database.write(add, user_id, server_id)

    async def cancel(self, contest: Challenge) -> None:
        await finish_in_batches(
            self._database, lambda db: store.remove(db, contest.id), contest.server_id
        )

    async def note_card(self, contest: Challenge, message_id: int) -> None:
        await self._database.write(
            lambda db: _note_card(db, contest, message_id), contest.server_id
        )

    async def to_end(self, challenge_id: int, by: Player, is_moderator: bool) -> ChallengeView:
        """Returns the challenge if this player may end it, and changes nothing."""
        return await self._database.read(
            lambda db: self.view(db, _endable(db, challenge_id, by, is_moderator), self._clock())
        )

    async def end(self, challenge_id: int, by: Player, is_moderator: bool) -> None:
        def close(db: Session) -> None:
            store.close(db, _endable(db, challenge_id, by, is_moderator), self._clock())

        await self._database.write(close, by.server_id)

    async def join(self, challenge_id: int, player: Player, card_id: int | None) -> Board:
        """Opens the player's game. `card_id` is the pressed message, if that is the card."""

        def resume_or_begin(db: Session) -> Board:
            challenge, now = store.load(db, challenge_id), self._clock()
            if challenge is None:
                raise ChallengeError(ChallengeFault.CLOSED)
            if challenge.server_id != player.server_id:
                raise ChallengeError(ChallengeFault.OTHER_SERVER)
            game = games.latest(db, challenge.puzzle_id, player.user_id, CHALLENGE)
            if game is None and not challenge.is_open(now):
                raise ChallengeError(ChallengeFault.CLOSED)
            if card_id and card_id != challenge.message_id:
                _note_card(db, challenge, card_id)  # The bot may have died as it posted the card.
            players.remember(db, player, now)
            return self._boards.of(db, self.enter(db, challenge, player.user_id, now), now)

        board = await self._database.write(resume_or_begin, player.user_id, player.server_id)
        return await self._boards.with_review(board)

    def under_way(self, db: Session, search: OpenPuzzleSearch) -> list[tuple[Challenge, Puzzle]]:
        server_id, user_id, now, _match = search
        found = store.still_open(db, server_id, user_id, now - PLAYS_THERE_FOR, now)
        return [(challenge, challenge.puzzle) for challenge in found]

    def record_finish(self, db: Session, contest: Challenge, game: Game, now: int) -> None:
        # A game may be finished in the moment between the challenge's closing and its own.
        if contest.ranks(game.user_id) and contest.is_open(now):
            standings.add(db, game, points(game))
        deadlines.update_card(db, contest, at=now + CARD_LAGS_BY)

    def view(
        self, db: Session, contest: Challenge, now: int, reader_id: int | None = None
    ) -> ChallengeView:
        server_id, author_id = contest.server_id, contest.author_id
        author = players.name_of(db, server_id, author_id) if author_id else None
        answer = None if contest.is_open(now) else answer_to(db, contest.puzzle, server_id)
        return ChallengeView(contest, author, standings.shown_to(db, contest, reader_id), answer)


def _note_card(db: Session, challenge: Challenge, message_id: int) -> None:
    store.set_message(db, challenge.id, message_id)
    deadlines.update_card(db, replace(challenge, message_id=message_id), at=challenge.closes_at)


def _endable(db: Session, challenge_id: int, by: Player, is_moderator: bool) -> Challenge:
    challenge = store.load(db, challenge_id)
    if challenge is None or challenge.server_id != by.server_id:
        raise ChallengeError(ChallengeFault.CLOSED)
    if not (is_moderator or by.user_id == challenge.author_id):
        raise ChallengeError(ChallengeFault.NOT_YOURS)
    return challenge
