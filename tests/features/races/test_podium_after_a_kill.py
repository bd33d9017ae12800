import asyncio

import pytest

from tests.features.races.party import Party

pytestmark = [pytest.mark.slow, pytest.mark.database("sqlite")]


@pytest.mark.parametrize("has_arrived", [False, True])
async def test_a_quiet_channel_gets_one_podium_though_its_history_is_closed(
    world, monkeypatch, has_arrived
):
    await world.let_bot(read_message_history=False)
    party = await Party.in_round_one(world, world.member("bob"), rounds=1, seconds=120)
    poster, send = world.env.bot.poster, world.env.bot.poster.send

    async def die(*arguments, **options):
        if has_arrived:
            await send(*arguments, **options)
        raise asyncio.CancelledError

    monkeypatch.setattr(poster, "send", die)
    await world.slash("guess", words=" ".join(party.answer()))
    await world.wait(seconds=121)
    assert len(party.podiums()) == has_arrived

    await world.restart(minutes=10)
    await world.wait(minutes=1)

    assert len(party.podiums()) == 1
    assert world.sql("SELECT * FROM jobs WHERE kind = 'race podium'") == []
