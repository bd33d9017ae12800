"""A feature that lacks a permission gives a link that adds it."""

import re

import discord
import pytest
from yarl import URL

from bot.chat.permissions import INVITED_WITH
from tests.world import text_of

pytestmark = pytest.mark.database("sqlite")

HELD = INVITED_WITH | discord.Permissions(use_application_commands=True)


async def invite(world, **changes):
    await world.let_bot(**{**dict(HELD), **changes})


def added_by_link(world, message):
    """The permissions that the message's one link asks for, beyond those that it must keep."""
    [link] = re.findall(r"<(https://discord.com/oauth2/.+?)>", text_of(message))
    query = URL(link).query
    assert int(query["client_id"]) == world.env.bot.application_id
    assert int(query["guild_id"]) == world.guild.id
    asked = discord.Permissions(int(query["permissions"]))
    assert asked >= HELD
    held = world.env.bot.get_guild(world.guild.id).me.guild_permissions
    return {name for name, is_on in asked & ~held if is_on}


async def test_the_settings_have_one_link_for_all_that_is_needed(world):
    admin, role = world.senior_admin(), world.role("players")
    await invite(world, add_reactions=False)
    page = await world.slash("settings relay", by=admin, channel=world.channel)
    needed = {"add_reactions"}
    assert added_by_link(world, page) == needed

    await world.set_up()
    page = await world.say("!settings results thread", by=admin)
    assert added_by_link(world, page) == needed | {"create_public_threads"}
    page = await world.slash("settings role", by=admin, role=role)
    assert added_by_link(world, page) == needed | {"create_public_threads", "manage_roles"}


async def test_an_optional_permission_is_offered_when_nothing_is_needed(world):
    await invite(world)
    page = await world.slash("setup", by=world.admin, channel=world.channel)
    assert added_by_link(world, page) == {"manage_messages"}


async def test_rewards_and_ping_me_offer_manage_roles(world):
    admin, role, prize = world.senior_admin(), world.role("players"), world.role("winners")
    await world.set_up()
    await world.say(f"!settings reward day {prize.mention}", by=admin)
    await invite(world)
    assert added_by_link(world, await world.slash("settings show", by=admin)) == {"manage_roles"}

    await world.let_bot()
    await world.slash("settings role", by=admin, role=role)
    await world.wait(minutes=1)
    await invite(world)
    refusals = [
        await world.click(world.cards()[0], "Ping me"),
        await world.say(f"!settings reward week {prize.mention}", by=admin),
    ]
    assert [added_by_link(world, each) for each in refusals] == [{"manage_roles"}] * 2


async def test_there_is_no_link_where_only_the_channel_forbids(world):
    channel = world.channel_without("add_reactions")
    page = text_of(await world.slash("settings relay", by=world.admin, channel=channel))
    assert ("Add Reactions" in page, "oauth2" in page) == (True, False)
