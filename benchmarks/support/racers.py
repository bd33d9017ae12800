"""People who race in chat, by the menus on their boards."""

import asyncio
import re
from contextlib import suppress
from random import Random
from time import monotonic
from types import SimpleNamespace

from benchmarks.support.rig import first_player
from bot import WordIndex
from tests.hosting import payloads
from tests.hosting.payloads import CHANNEL_ID, GUILD_ID

THINKING, CHANCE_OF_A_GOOD_STEP = (3, 7), 0.5
SECONDS_FOR_A_LOST_ANSWER = 5


def menus_on(board):
    return [each for each in payloads.walk(board.payload["components"]) if "options" in each]


def phase_on(message):
    """The round that a card or a board shows, and whether that is in play."""
    number = re.search(r"round (\d+) of", message)
    return number and (int(number[1]), "The round ends" in message or bool(menus_on(message)))


class Racer:
    """The first in each race never finishes, so that every round runs to its deadline."""

    def __init__(self, server, guild, number, waits):
        self.server, self.waits, self.may_finish = server, waits, number > 0
        self.who = {"by": first_player(guild) + number, "guild": guild}
        self.rng, self.board, self.saw = Random(self.who["by"]), None, {}

    async def ask(self, exchange):
        """The answer, and any later edit of it, becomes the racer's board."""
        answered = asyncio.Event()

        def receive(board):
            self.board = board
            self.saw.setdefault(phase_on(board), monotonic())
            answered.set()

        exchange.answers = SimpleNamespace(put_nowait=receive)
        with suppress(TimeoutError):  # Discord refuses an answer that is too late.
            async with asyncio.timeout(SECONDS_FOR_A_LOST_ANSWER):
                await answered.wait()
        return monotonic() - exchange.sent_at

    def press(self, card, label):
        return self.ask(self.server.press(card, label, **self.who))

    async def play(self):
        await asyncio.sleep(self.rng.uniform(0, THINKING[1]))
        while True:
            if step := self._next_step():
                exchange = self.server.choose(*step, on=self.board, **self.who)
                self.waits.append(await self.ask(exchange))
            await asyncio.sleep(self.rng.uniform(*THINKING))

    def _next_step(self):
        """A menu's custom_id, and the letter to choose from it."""
        if not (menus := menus_on(self.board)):
            return None
        first, second = (each["placeholder"].lower().split() for each in menus[:2])
        word, words = "".join([second[0], *first[1:]]), WordIndex.english()
        target = re.search(r"→ (\w+)\W+par", self.board)[1].lower()
        if self.may_finish and self.rng.random() < CHANCE_OF_A_GOOD_STEP:
            step = words.solve(word, target).best[1]
        else:
            step = self.rng.choice([each for each in words.neighbors(word) if each != target])
        place = next(n for n, letter in enumerate(step) if letter != word[n])
        return menus[place]["custom_id"], step[place]


async def gather_racers(server, guild, waits, players, rounds, seconds):
    where = {"channel_id": CHANNEL_ID + guild, "guild_id": GUILD_ID + guild}
    card = await server.say(f"!race {rounds} {seconds}", by=first_player(guild), **where)
    racers = [Racer(server, guild, number, waits) for number in range(players)]
    for racer in racers:
        await racer.press(card, "Join")
        await asyncio.sleep(racer.rng.uniform(0, 0.5))
    return card, racers
