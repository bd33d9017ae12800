"""Those who race, take turns in the relay and sign in, while the bot is killed around them.

Each kind has a server of its own. `act` makes one request, and `check` compares what is stored
with what the bot confirmed. A request that was sent and not confirmed may have been stored or not.
"""

import asyncio
import itertools
from collections import Counter
from dataclasses import dataclass, field
from time import time

from bot import find_shortest_ladder
from tests.features.webboard.rig import Client, token_of
from tests.hosting.launcher import until
from tests.hosting.loopback_discord import Message
from tests.hosting.payloads import CHANNEL_ID, GUILD_ID

RACERS = STARTER, WEB_RACER, _ = 4101, 4102, 4103
ROUNDS, SECONDS = 2, 300
POINTS_BY_PLACE = 13, 12, 11
ACCEPTED, TOO_LATE = "✅🎯🟡", "🐢"
COOKIE = "word_ladder"


class Regulars:
    def __init__(self, server, sql, guild):
        self.server, self.sql, self.guild = server, sql, guild
        self.server_id, self.channel_id = GUILD_ID + guild, CHANNEL_ID + guild
        self.confirmed = self.stored_unconfirmed = 0

    async def keep_acting(self, http):
        while True:
            await self.act(http)

    def say(self, text, by):
        return self.server.say(text, by, self.channel_id, self.server_id)


@dataclass
class Round:
    race_id: int
    ladder: list[str]
    steps: Counter = field(default_factory=Counter)
    finishers: list[int] = field(default_factory=list)

    def note_move(self, racer):
        self.steps[racer] += 1
        if self.steps[racer] == len(self.ladder) - 1:
            self.finishers.append(racer)


@dataclass
class Race:
    id: int
    phase: str
    round: int
    puzzle_id: int | None
    closes_at: int
    message_id: int | None


class Racers(Regulars):
    """They move one at a time, so the order in which they finish is known."""

    def __init__(self, server, sql, guild, rng):
        super().__init__(server, sql, guild)
        self.rng, self.rounds, self.joined, self.interrupted = rng, {}, set(), set()
        self.link = self.unconfirmed = self.overdue = None
        self.fresh_clocks = 0

    def open_race(self):
        rows = self.sql(
            """SELECT race_id, phase, round, puzzle_id, closes_at, message_id FROM races
               WHERE ending IS NULL"""
        )
        return Race(*rows[0]) if rows else None

    async def act(self, http):
        race = self.open_race()
        if race is None or race.message_id is None:
            assert "Join" in (await self.say(f"!race {ROUNDS} {SECONDS}", STARTER)).labels
            await until(lambda: self.open_race().message_id)
        elif race.phase == "lobby":
            await self.join_or_start(race)
        elif race.phase == "round":
            await self.move(race, http)
        else:
            await asyncio.sleep(0.05)

    async def join_or_start(self, race):
        card = Message(self.server.messages[self.channel_id][str(race.message_id)])
        racer = next((each for each in RACERS if (race.id, each) not in self.joined), None)
        if racer is None:
            await self.server.use(f"race:start:{race.id}", card, STARTER, self.guild)
            return
        answer = await self.server.use(f"race:join:{race.id}", card, racer, self.guild)
        self.joined.add((race.id, racer))
        if racer == WEB_RACER:
            self.link = answer.link

    async def move(self, race, http):
        [(ladder,)] = self.sql("SELECT ladder FROM puzzles WHERE puzzle_id = ?", race.puzzle_id)
        this_round = self.rounds.setdefault(race.puzzle_id, Round(race.id, ladder.split()))
        racer = self.rng.choice([each for each in RACERS if each not in this_round.finishers])
        climbed = this_round.ladder[: this_round.steps[racer] + 2]
        self.unconfirmed = race.puzzle_id, racer
        if racer == WEB_RACER:
            game = "SELECT game_id FROM games WHERE puzzle_id = ? AND user_id = ?"
            page = Client(http, f"{self.link}&game={self.sql(game, *self.unconfirmed)[0][0]}")
            move = {"version": this_round.steps[racer], "word": climbed[-1]}
            assert (await page.call("games/{game}/move", move))[1]["ladder"] == climbed
        else:
            board = await self.server.slash("guess", words=climbed[-1], by=racer, guild=self.guild)
            shown = "Solved" if climbed == this_round.ladder else climbed[-1]
            assert shown in board.replace("**", ""), board
        this_round.note_move(racer)
        self.unconfirmed, self.confirmed = None, self.confirmed + 1

    def stay_away(self, seconds):
        """While the bot is dead, this puts a race's deadline that far in the past."""
        race = self.open_race()
        if race is None or race.phase == "lobby" or (race.phase == "round" and not seconds):
            return
        deadline = int(time()) - seconds
        self.sql("UPDATE races SET closes_at = ? WHERE race_id = ?", deadline, race.id)
        self.sql("UPDATE games SET deadline = ? WHERE puzzle_id = ?", deadline, race.puzzle_id)
        self.sql(
            "UPDATE jobs SET due_at = ? WHERE kind = 'race deadline' AND subject = ?",
            *(deadline, race.id),
        )
        if seconds > 600:
            self.interrupted.add(race.id)
        elif race.phase == "round":
            self.overdue = race

    async def check(self, http):
        await until(lambda: not (race := self.open_race()) or race.id not in self.interrupted)
        if before := self.overdue:
            race, self.overdue = self.open_race(), None
            assert (race.id, race.phase, race.round) == (before.id, "round", before.round)
            assert race.closes_at > time()
            self.fresh_clocks += 1
        if self.unconfirmed:
            (puzzle_id, racer), self.unconfirmed = self.unconfirmed, None
            if len(self.moves_of(puzzle_id, racer)) > self.rounds[puzzle_id].steps[racer]:
                self.rounds[puzzle_id].note_move(racer)
                self.stored_unconfirmed += 1
        self.check_moves([*self.rounds][-2:])
        assert self.joined <= {*self.sql("SELECT race_id, user_id FROM racers")}

    def moves_of(self, puzzle_id, racer):
        sql = """SELECT word FROM games JOIN moves USING (game_id)
                 WHERE puzzle_id = ? AND user_id = ? ORDER BY step"""
        return [word for (word,) in self.sql(sql, puzzle_id, racer)]

    def check_moves(self, puzzle_ids):
        for puzzle_id, racer in itertools.product(puzzle_ids, RACERS):
            played = self.rounds[puzzle_id]
            assert self.moves_of(puzzle_id, racer) == played.ladder[1 : played.steps[racer] + 1]

    async def finish(self, http):
        """Plays until no race is open, and at least one has been played to its end."""
        while self.open_race() or not self.sql("SELECT 1 FROM races WHERE ending = 'finished'"):
            await self.act(http)

    def check_the_end(self):
        """Returns the number of podiums."""
        self.check_moves(self.rounds)
        played, won, podiums = Counter(), Counter(), []
        for race_id, ending in self.sql("SELECT race_id, ending FROM races ORDER BY race_id"):
            rounds = [each for each in self.rounds.values() if each.race_id == race_id]
            points = Counter()
            for each in rounds:
                points.update(dict(zip(each.finishers, POINTS_BY_PLACE, strict=False)))
            if race_id in self.interrupted:
                assert ending == "interrupted"
            elif (race_id, STARTER) in self.joined:
                assert (ending, points.total()) == ("finished", ROUNDS * sum(POINTS_BY_PLACE))
            else:
                assert ending == "cancelled"  # The bot died as it sent the card.
            sql = "SELECT user_id, points, seconds_left FROM racers WHERE race_id = ?"
            scores = {racer: tuple(score) for racer, *score in self.sql(sql, race_id)}
            assert Counter({racer: score[0] for racer, score in scores.items()}) == points
            if points:
                movers = {racer for each in rounds for racer in each.steps}
                best = max(scores.values())
                played.update(movers)
                won.update(each for each in movers if scores[each] == best and len(movers) > 1)
                podiums.append(f"race:rematch:{race_id}:{ROUNDS}:{SECONDS}")
        records = self.sql("SELECT user_id, played, won FROM race_records ORDER BY user_id")
        assert records == [(each, played[each], won[each]) for each in RACERS]
        posted = [each for each in self.server.posted(self.channel_id) if "Rematch" in each.labels]
        assert sorted(each.button("Rematch") for each in posted) == sorted(podiums)
        return len(podiums)


class RelayPlayers(Regulars):
    """Each takes one turn, by a message or by the command, on a shortest way to the target."""

    def __init__(self, server, sql, guild):
        super().__init__(server, sql, guild)
        self.user_ids, self.turns, self.unconfirmed = itertools.count(1_000_000), [], None

    async def set_up(self, admin):
        channel = self.server.channel_option(self.guild)
        await self.server.slash("settings relay", channel=channel, by=admin, guild=self.guild)
        await until(lambda: self.sql("SELECT * FROM relays"))

    async def act(self, http):
        [(leg, target)] = self.sql("SELECT leg, target FROM relays")
        user_id, word = next(self.user_ids), find_shortest_ladder(leg.split()[-1], target)[1]
        self.unconfirmed = user_id, word
        if user_id % 2:
            verdict = (await self.server.slash("relay", word=word, by=user_id, guild=self.guild))[0]
        else:
            verdict = await self.reaction_to(word, user_id)
        assert verdict in ACCEPTED + TOO_LATE
        if verdict in ACCEPTED:
            self.turns.append(self.unconfirmed)
            self.confirmed += 1
        self.unconfirmed = None

    async def reaction_to(self, word, user_id):
        requests, known = self.server.requests, len(self.server.requests)
        self.say(word, user_id)
        message_id = next(reversed(self.server.messages[self.channel_id]))
        route = f"PUT channels/{self.channel_id}/messages/{message_id}/reactions/"
        [request] = await until(lambda: [r for r in requests[known:] if r.line.startswith(route)])
        return request.line.removeprefix(route)[0]

    async def check(self, http):
        stored = self.sql("SELECT user_id, word FROM relay_steps WHERE user_id > 0 ORDER BY number")
        if self.unconfirmed in stored:
            self.turns.append(self.unconfirmed)
            self.stored_unconfirmed += 1
        self.unconfirmed = None
        assert stored == self.turns[-len(stored) :]  # Only a run's last 1,000 words are kept.
        assert self.sql("SELECT run, words FROM relays") == [(1, len(self.turns))]
        credited = self.sql("SELECT user_id, words FROM relay_players WHERE words > 0 ORDER BY 1")
        assert credited == [(user_id, 1) for user_id, _word in self.turns]


@dataclass
class Browser:
    """`is_signed_in` is None while a sign-in or a sign-out has been sent and not confirmed."""

    user_id: int
    link: str
    cookie: str | None = None
    is_signed_in: bool | None = None


class Visitors(Regulars):
    """Each signs a browser in, and every second one then signs it out."""

    def __init__(self, server, sql, guild):
        super().__init__(server, sql, guild)
        self.user_ids, self.browsers, self.checked = itertools.count(2_000_000), [], 0

    async def act(self, http):
        board = await self.server.slash(
            "daily", by=(user_id := next(self.user_ids)), guild=self.guild
        )
        self.browsers.append(browser := Browser(user_id, board.link))
        answer = await self.post(http, browser, "sign-in", is_confirmed=True)
        browser.cookie, browser.is_signed_in = answer.cookies[COOKIE].value, True
        if user_id % 2:
            browser.is_signed_in = None
            assert (await self.post(http, browser, "sign-out")).status == 200
            browser.is_signed_in = False
        self.confirmed += 1
        await asyncio.sleep(0.05)

    async def post(self, http, browser, action, **body):
        url = f"{browser.link.split('/#')[0]}/api/browser/{action}"
        headers = {"Authorization": f"Bearer {token_of(browser.link)}"}
        if browser.cookie:
            headers["Cookie"] = f"{COOKIE}={browser.cookie}"
        async with http.post(url, json=body, headers=headers) as answer:
            return answer

    async def check(self, http):
        for browser in self.browsers[self.checked :]:
            rows = len(self.sql("SELECT * FROM web_browsers WHERE user_id = ?", browser.user_id))
            assert rows in ((0, 1) if browser.is_signed_in is None else (browser.is_signed_in,))
            if browser.cookie:
                assert (await self.post(http, browser, "resume")).status == (200 if rows else 401)
            browser.is_signed_in = bool(rows)
        self.checked = len(self.browsers)

    async def check_the_end(self, http):
        self.checked = 0
        await self.check(http)
