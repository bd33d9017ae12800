"""Whatever a button's custom_id is, the real process answers in time, and with no apology."""

import itertools
import re
from random import Random

import pytest

from scripts.offline_bot import interface
from tests.fuzz.mutation import EFFORT, mutated

pytestmark = pytest.mark.slow

LONGEST = 100
NUMBERS = ["0", "1", "2", "4001", "200000", "9" * 9, "9" * 18, str(2**63), "9" * 30, "١"]
TEXTS = ["cold", "warm", "zzzz", "UTC", "en", "x" * 40, "é"]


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
        for pattern in patterns:
            board = await server.slash("daily", by=(user_id := next(user_ids)))
            custom_id = some_custom_id(pattern, rng)

            answer = await server.use(custom_id, on=board, by=user_id)

            if "went wrong" in answer:
                apologies.append(custom_id)
    assert not apologies, f"{apologies}\n{host.process.output[-4000:]}"
