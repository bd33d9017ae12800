"""A race in the real process, across kill -9 and a takeover."""

import asyncio
import time

import pytest

from tests.hosting.launcher import until
from tests.hosting.payloads import ALICE, CHANNEL_ID, GUILD_ID
from tests.hosting.test_kills import POST, database_url, kill  # noqa: F401

pytestmark = pytest.mark.slow
BOB = ALICE + 1


class Party:
    """Alice and Bob's race in one server."""

    def __init__(self, server, sql, guild=0):
        self.server, self.sql, self.guild = server, sql, guild
        server.limits_channels = True

    async def open(self, rounds, seconds=60):
        self.server.say(
            f"!race {rounds} {seconds}",
            channel_id=CHANNEL_ID + self.guild,
            guild_id=GUILD_ID + self.guild,
        )
        await until(lambda: self._race("message_id"))
        await self.press("Join", BOB)

    @property
    def posted(self):
        return self.server.posted(CHANNEL_ID + self.guild)

    def press(self, label, by=ALICE):
        return self.server.press(self.posted[0], label, by, self.guild)

    async def card_shows(self, text):
        await until(lambda: text in self.posted[0])

    async def climb(self, by, steps=slice(1, None)):
        words = self._race("ladder").split()[steps]
        return await self.server.slash("guess", by=by, guild=self.guild, words=" ".join(words))

    async def play_round(self, number):
        await self.card_shows(f"round {number} of")
        for racer in (ALICE, BOB):
            assert "Solved" in await self.climb(racer)

    async def check_the_end(self, rounds):
        """One card and one podium, and Alice first and Bob second in every round."""
        await self.card_shows("The race is over")
        jobs = "SELECT * FROM jobs WHERE kind = 'race podium' AND server_id = ?"
        await until(lambda: not self.sql(jobs, GUILD_ID + self.guild))
        _card, podium = self.posted
        assert "Rematch" in podium.labels
        assert self.sql(
            """SELECT user_id, points, played, won FROM racers JOIN races USING (race_id)
               JOIN race_records USING (server_id, user_id) WHERE server_id = ? ORDER BY 1""",
            GUILD_ID + self.guild,
        ) == [(ALICE, 13 * rounds, 1, 1), (BOB, 12 * rounds, 1, 0)]
        assert 429 not in {request.status for request in self.server.requests}

    def _race(self, column):
        rows = self.sql(
            f"""SELECT {column} FROM races LEFT JOIN puzzles USING (puzzle_id)
                WHERE server_id = ? ORDER BY race_id DESC""",
            GUILD_ID + self.guild,
        )
        return rows and rows[0][0]


@pytest.fixture
def party(server, sql):
    return Party(server, sql)


@pytest.fixture
def restart(connect, kill):  # noqa: F811
    async def restart(bot, seconds_away=0):
        await kill(bot)
        await asyncio.sleep(seconds_away)
        return await connect()

    return restart


async def test_a_race_goes_on_after_a_kill_in_its_lobby_a_round_and_a_break(
    party, connect, restart
):
    bot = await connect()
    await party.open(rounds=2)
    bot = await restart(bot)
    await party.card_shows("2 racers")
    await party.press("Start")

    await party.card_shows("round 1 of")
    await party.climb(ALICE, slice(1, 2))
    bot = await restart(bot)
    await party.card_shows("alice · 1 step")
    assert "1 step" in await party.press("Play")
    await party.climb(ALICE, slice(2, None))
    await party.climb(BOB)

    bot = await restart(bot)
    await party.play_round(2)
    await party.check_the_end(rounds=2)
    assert "Traceback" not in bot.output


async def test_a_round_that_ran_out_while_the_bot_was_dead_gets_a_fresh_clock(
    party, connect, restart, sql
):
    bot = await connect()
    await party.open(rounds=1, seconds=20)
    await party.press("Start")
    await party.card_shows("round 1 of")
    await party.climb(ALICE, slice(1, 2))
    [(deadline,)] = sql("SELECT closes_at FROM races")

    await restart(bot, seconds_away=deadline + 2 - time.time())

    # She does not wait for the card, and her move must not fall into the daily.
    assert "Solved" in await party.climb(ALICE, slice(2, None))
    await party.climb(BOB)
    await party.check_the_end(rounds=1)


@pytest.mark.parametrize("has_arrived", [False, True])
async def test_a_kill_as_the_podium_is_sent_gives_one_podium(
    server, party, connect, restart, has_arrived
):
    server.nonce_seconds = 0
    bot = await connect()
    await party.open(rounds=1)
    await party.press("Start")
    sending = server.stall(POST, seconds=3600, after_it_is_done=has_arrived)
    await party.play_round(1)
    await sending

    await restart(bot)

    await party.check_the_end(rounds=1)


async def test_a_kill_as_the_card_is_sent_leaves_the_channel_able_to_race(
    server, party, connect, restart
):
    bot = await connect()
    sending = server.stall(POST, seconds=3600)
    server.say("!race 1")
    await sending
    await restart(bot)

    await party.open(rounds=1)

    await party.card_shows("2 racers")
