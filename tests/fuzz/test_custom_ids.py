"""Whatever a button's custom_id is, the real process answers in time, and with no apology."""

import asyncio
import itertools
import re
from random import Random

import pytest

from scripts.offline_bot import interface
from tests.fuzz.mutation import EFFORT, mutated
from tests.hosting import payloads
from tests.hosting.launcher import until

pytestmark = pytest.mark.slow

LONGEST = 100
PRESSES_A_PLAYER = 4  # So few that flood control refuses none.
NUMBERS = ["0", "1", "2", "4001", "200000", "9" * 9, "9" * 18, str(2**63), "9" * 30, "١"]
TEXTS = ["cold", "warm", "zzzz", "UTC", "en", "x" * 40, "é"]
ENCODINGS = ["Windows-1252", "UTF-8", "UTF-16", "utf-7", "rot13", "hex", "idna", "unicode_escape"]


def some_custom_id(pattern, rng):
    def value(field):
        if field[1] == r"\d+":
            return rng.choice(NUMBERS)
        return rng.choice(TEXTS if field[1] == "[^:]+" else field[1].split("|"))

    custom_id = re.sub(r"\(\?P<\w+>(.*?)\)", value, pattern)
    return (mutated(custom_id, rng, LONGEST) if rng.random() < 0.4 else custom_id)[:LONGEST]


async def test_a_damaged_custom_id(server, host):
    rng, user_ids = Random(1), itertools.count(5000)
    patterns = interface().custom_ids
    apologies = []
    assert len(patterns) > 40
    for _ in range(3 * EFFORT):
        for number, pattern in enumerate(rng.sample(patterns, len(patterns))):
            if number % PRESSES_A_PLAYER == 0:
                board = await server.slash("daily", by=(user_id := next(user_ids)))
            custom_id = some_custom_id(pattern, rng)

            answer = await server.use(custom_id, on=board, by=user_id)

            if "went wrong" in answer:
                apologies.append(custom_id)
    assert not apologies, f"{apologies}\n{host.process.output[-4000:]}"


async def test_any_button_of_a_race_or_the_relay_at_any_moment(server, host):
    """Most presses name the latest race or run, so that they reach something to change."""
    rng, user_ids, kinds = Random(1), itertools.count(5000), ("race:", "relay:")
    patterns = [each for each in interface().custom_ids if each.startswith(kinds)]
    await host.ready()
    await server.slash("settings relay", channel=server.channel_option())
    await until(lambda: host.sql("SELECT * FROM relays"))
    for _ in range(6 * EFFORT):
        people = [next(user_ids) for _ in range(3)]
        message = await server.say("!race 1 20", by=people[0])
        for pattern in rng.sample(patterns, len(patterns)):
            [(race, run)] = host.sql("SELECT (SELECT MAX(race_id) FROM races), run FROM relays")
            if rng.random() < 0.7:
                pattern = re.sub(r"\(\?P<race>.*?\)", str(race), pattern)
                pattern = re.sub(r"\(\?P<run>.*?\)", str(run), pattern)
            custom_id = some_custom_id(pattern, rng)

            answer = await server.use(custom_id, on=message, by=rng.choice(people))

            assert "went wrong" not in answer, f"{custom_id}\n{host.process.output[-4000:]}"
    assert host.sql("SELECT * FROM racers WHERE number > 1")
    assert host.sql("SELECT * FROM relays WHERE run > 1")


async def test_a_damaged_answer_about_an_encoding(server, host):
    rng, file = Random(1), "parlò\nperò\npuò\nchiesa\n".encode("cp1252")
    admins, attached = itertools.count(5000), server.file_option("parole.txt", file)
    for _ in range(EFFORT):
        question = await server.slash("words upload", by=(admin := next(admins)), file=attached)
        while not question.labels:  # The bot is still reading the last one.
            assert "still reading" in question
            await asyncio.sleep(0.1)
            question = await server.slash("words upload", by=(admin := next(admins)), file=attached)
        [menu] = [
            each for each in payloads.walk(question.payload["components"]) if "options" in each
        ]
        confirm = question.button("They look right").rpartition(":")[0]
        for turn in range(4):
            encoding = rng.choice(ENCODINGS)
            encoding = mutated(encoding, rng, 40) if rng.random() < 0.5 else encoding

            if turn < 3:
                answer = await server.choose(menu["custom_id"], encoding, on=question, by=admin)
            else:
                answer = await server.use(f"{confirm}:{encoding}", on=question, by=admin)

            assert "went wrong" not in answer, f"{encoding!r}\n{host.process.output[-4000:]}"


async def test_a_reminders_button_with_no_real_hour_is_refused(server, host):
    answer = await server.use("remind:again:0:200000:UTC", on=await server.slash("daily"))
    assert "200000" in answer
    assert host.sql("SELECT * FROM reminders") == []
