"""Players with huge histories, which are made by copying rows, and a crowd of silent browsers."""

import asyncio
import itertools
from contextlib import AsyncExitStack, closing, suppress

from tests.hosting.launcher import sql

ERASING, HUNTING, PRACTISING, FIRST_FINISHER = range(900_001, 900_005)
GAMES_TO_ERASE, CLIMBS, PRACTICE_GAMES, FINISHERS = 34_000, 17_000, 204_000, 20_000
CONNECTIONS = 2000
COUNTING = (
    "WITH RECURSIVE counted (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < ?)"
)
ROUTE = "cord card ward warm"


class Hoarders:
    """They all play in the server `guild`. `hear` awaits an exchange, and notes its wait."""

    def __init__(self, server, folder, guild, hear, port):
        self.server, self.folder, self.guild = server, folder, guild
        self.hear, self.port = hear, port
        self.newcomers = itertools.count(FIRST_FINISHER + FINISHERS + 1)

    def ask(self, by, command, **options):
        return self.hear(self.server.slash(command, by=by, guild=self.guild, **options))

    def press(self, by, message, label):
        return self.hear(self.server.press(message, label, by=by, guild=self.guild))

    async def pile_up(self):
        for user_id, copies in [(ERASING, GAMES_TO_ERASE), (PRACTISING, PRACTICE_GAMES)]:
            await self.ask(user_id, "practice", length=4)
            self._copy_practice(user_id, copies)

        await self.ask(HUNTING, "practice", start="cold", end="warm")
        await self.press(HUNTING, await self.ask(HUNTING, "guess", words=ROUTE), "Hunt for more")
        self.hunted = await self.ask(HUNTING, "guess", words=ROUTE)
        self._copy_last_game(CLIMBS, "user_id")

        self.card = await self.ask(FIRST_FINISHER, "challenge", start="head", end="tail")
        await self.finish_challenge(FIRST_FINISHER + FINISHERS)
        self._copy_last_game(FINISHERS - 1, "user_id - n")
        sql(
            self.folder,
            f"""{COUNTING} INSERT INTO players (server_id, user_id, name, seen_at)
                SELECT server_id, user_id + n, name, seen_at FROM players, counted
                WHERE user_id = ?""",
            *(FINISHERS - 1, FIRST_FINISHER),
        )
        sql(
            self.folder,
            f"""{COUNTING} INSERT INTO contest_entries
                SELECT puzzle_id, user_id - n, game_id + n, steps, hints, points, has_star
                FROM contest_entries, counted""",
            FINISHERS - 1,
        )
        sql(self.folder, "UPDATE contest_tallies SET players = ?", FINISHERS)

    async def erase(self):
        question = await self.press(ERASING, await self.ask(ERASING, "privacy"), "Erase my data")
        await self.press(ERASING, question, "Yes, erase")

    async def export(self):
        await self.press(PRACTISING, await self.ask(PRACTISING, "privacy"), "Export my data")

    async def hunt(self):
        await self.press(HUNTING, self.hunted, "Hunt again")
        self.hunted = await self.ask(HUNTING, "guess", words=ROUTE)
        await asyncio.sleep(1)  # This keeps one player inside the rate limit.

    async def practise(self):
        await self.ask(PRACTISING, "practice", length=4)

    async def finish_challenge(self, user_id=None):
        user_id = user_id or next(self.newcomers)
        await self.press(user_id, self.card, "Play")
        await self.ask(user_id, "guess", words="heal teal tell tall tail")

    async def load_the_page(self):
        """Half of the connections ask for the page, and half say nothing."""
        async with AsyncExitStack() as stack:
            for number in range(CONNECTIONS):
                with suppress(OSError):
                    _, writer = await asyncio.open_connection("127.0.0.1", self.port)
                    stack.enter_context(closing(writer))
                    if number % 2:
                        writer.write(b"GET / HTTP/1.1\r\nHost: a\r\nAccept-Encoding: gzip\r\n\r\n")
            await asyncio.sleep(15)

    def _copy_practice(self, user_id, copies):
        [(last,)] = sql(self.folder, "SELECT MAX(puzzle_id) FROM puzzles")
        columns = "drawn_for, start_word, end_word, par, ladder, word_set"
        sql(
            self.folder,
            f"""{COUNTING} INSERT INTO puzzles ({columns})
                SELECT {columns} FROM puzzles, counted WHERE puzzle_id = ?""",
            *(copies, last),
        )
        sql(
            self.folder,
            """INSERT INTO games (puzzle_id, user_id, mode, opened_at, opened_in, opened_order)
               SELECT puzzle_id, ?, 'practice', unixepoch(), drawn_for, puzzle_id FROM puzzles
               WHERE puzzle_id > ?""",
            *(user_id, last),
        )

    def _copy_last_game(self, copies, player):
        """`player` is the SQL for the player of copy number `n`."""
        [(last,)] = sql(self.folder, "SELECT MAX(game_id) FROM games")
        columns = "puzzle_id, mode, is_replayable, status, version, opened_at, deadline, trail"
        sql(
            self.folder,
            f"""{COUNTING} INSERT INTO games (user_id, {columns})
                SELECT {player}, {columns} FROM games, counted WHERE game_id = ?""",
            *(copies, last),
        )
        sql(
            self.folder,
            """INSERT INTO moves SELECT games.game_id, step, word FROM games, moves
               WHERE games.game_id > ? AND moves.game_id = ?""",
            *(last, last),
        )
