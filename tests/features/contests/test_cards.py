"""A contest's card is kept up to date wherever it was posted."""

import discord
import pytest

from tests.features.races.party import Party
from tests.world import buttons, plain

pytestmark = pytest.mark.database("sqlite")


async def test_a_race_runs_in_a_voice_channels_chat(world):
    world.channel = world.guild.create_voice_channel("Lounge")
    await world.env.settle()

    party = await Party.in_round_one(world, world.member("bob"), rounds=1)
    await party.wait(2)

    assert (party.state(), "round 1" in plain(party.card)) == (("round", 1, None), True)


async def test_a_challenge_closes_in_a_thread_that_has_been_archived(world):
    parent = world.env.bot.get_channel(world.channel.id)
    thread = await parent.create_thread(name="games", type=discord.ChannelType.public_thread)
    [world.channel] = world.channel.threads
    await world.slash("challenge")
    await thread.edit(archived=True)

    await world.wait(days=1, minutes=1)

    # Discord refuses an edit in an archived thread, though SimCord takes it.
    assert not (await world.env.bot.fetch_channel(thread.id)).archived
    assert buttons(world.public()[-1]) == []


async def test_a_card_is_still_edited_where_the_bot_may_no_longer_post(world):
    await world.slash("duel", member=world.member("bob"))
    await world.let_bot(send_messages=False)

    await world.wait(days=1, minutes=1)

    assert buttons(world.public()[-1]) == []


async def test_a_challenge_ends_once_its_card_is_found_to_be_gone(world):
    card = await world.slash("challenge", start="cold", end="warm")
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=404, code=10008)
    await world.give_up(await world.click(card, "Play", world.admin), world.admin)

    await world.wait(minutes=2)

    assert "4 steps" in plain(await world.slash("ladder", start="cold", end="warm"))
