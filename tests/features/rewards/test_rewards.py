from datetime import UTC, datetime

import discord
import pytest

from tests.facts import tells
from tests.world import plain


@pytest.fixture
async def prize(world):
    world.senior = world.senior_admin()
    return world.role("Prize")


async def reward(world, typed, by=None):
    return plain(await world.say(f"!settings reward {typed}", by=by or world.senior))


async def close_the_day(world):
    await world.wait(days=1, minutes=61 - world.env.now().minute - 60 * world.env.now().hour)


async def test_the_days_winners_hold_it_from_one_closing_to_the_next(world, prize):
    assert f"the day's winners: {prize.mention}" in await reward(world, "day @Prize")
    bob, cy = world.member("bob"), world.member("cy")
    for each in (world.alice, bob):
        await world.solve(by=each)
    await world.give_up(await world.slash("daily", by=cy), cy)
    await world.wait(days=1, minutes=30)
    assert not world.has(world.alice, prize)
    await world.restart(minutes=40)
    assert [world.has(each, prize) for each in (world.alice, bob, cy)] == [True, True, False]

    await world.solve(by=bob)
    await close_the_day(world)
    assert [world.has(each, prize) for each in (world.alice, bob)] == [False, True]
    assert len(world.requests("PUT", str(prize.id))) == 2


async def test_weeks_and_months_are_won_when_their_last_puzzle_closes(open_world):
    world = await open_world(start=datetime(2026, 1, 31, tzinfo=UTC))  # A Saturday.
    world.senior, week, month = world.senior_admin(), world.role("Week"), world.role("Month")
    await reward(world, "weekly week")
    await reward(world, "month Month")
    await world.solve()
    await close_the_day(world)
    assert (world.has(world.alice, week), world.has(world.alice, month)) == (False, True)
    await close_the_day(world)
    assert world.has(world.alice, week)
    await world.wait(days=7)
    assert (world.has(world.alice, week), world.has(world.alice, month)) == (False, True)


async def test_a_streaks_role_comes_with_the_solve_and_goes_with_a_void_a_ban_or_a_miss(
    world, prize
):
    await world.slash("settings reward", by=world.senior, role=prize, days=2, **{"for": "streak"})
    await world.solve()
    await close_the_day(world)
    assert not world.has(world.alice, prize)
    await world.solve()
    for command, is_held in [
        ("log", True),
        ("void alice 1", False),
        ("restore alice", True),
        ("ban alice", False),
        ("unban alice", True),
    ]:
        await world.say(f"!scores {command}", by=world.admin)
        await world.wait(minutes=1)
        assert world.has(world.alice, prize) == is_held, command
    await world.wait(days=2)
    assert not world.has(world.alice, prize)


async def test_a_streaks_role_comes_back_when_an_outage_excuses_the_day_that_ended_it(world, prize):
    await reward(world, "streak 1 Prize")
    await world.solve()
    await close_the_day(world)
    await world.give_up(await world.slash("daily"))
    await world.wait(minutes=1)
    assert not world.has(world.alice, prize)

    await world.restart(hours=7)
    await world.wait(minutes=1)

    assert world.has(world.alice, prize)


async def test_it_takes_back_only_what_it_gave(world, prize):
    await reward(world, "streak 1 day Prize")
    owner = world.member("owner", roles=[prize])
    await world.solve(by=owner)
    await world.solve()
    world.die_after("PUT", "/roles/{role_id}")
    await world.wait(minutes=1)
    assert ("giving",) in world.sql("SELECT state FROM reward_holders")
    await reward(world, "streak 1 none")
    await world.restart(minutes=1)

    assert (world.has(owner, prize), world.has(world.alice, prize)) == (True, False)
    assert world.sql("SELECT * FROM reward_holders") == world.sql("SELECT * FROM jobs") == []
    log = plain(await world.slash("scores log", by=world.admin))
    assert tells(log, "removed", "`streak 1`")


async def test_a_member_who_left_holds_nobody_up_and_gets_it_on_return(world, prize):
    await reward(world, "day Prize")
    await reward(world, "streak 1 Prize")
    await world.solve()
    await world.solve(by=world.admin)
    world.guild.remove_member(world.alice)
    await close_the_day(world)
    assert world.has(world.admin, prize)

    world.alice = world.guild.add_member(world.alice.user)
    await world.solve()
    await world.wait(minutes=1)
    assert world.has(world.alice, prize)


async def test_a_lost_permission_is_named_and_the_role_follows_its_return(world, prize):
    await reward(world, "streak 1 Prize")
    await world.let_bot(manage_roles=False)
    await world.solve()
    await world.wait(minutes=1)
    assert "I need Manage Roles" in plain(await world.slash("settings show", by=world.admin))
    assert world.requests("PUT", str(prize.id)) == []
    await world.let_bot()
    await world.wait(minutes=16)
    assert world.has(world.alice, prize)

    world.env.backend.delete_role(world.guild.id, prize.id)
    await world.wait(days=3)
    assert "has been deleted" in plain(await world.slash("settings show", by=world.admin))
    assert world.sql("SELECT * FROM reward_holders") == []


async def test_erasure_takes_the_role_back_and_then_the_id(world, prize):
    await reward(world, "streak 1 Prize")
    await world.solve()
    await world.wait(minutes=1)
    await world.erase()
    await world.wait(minutes=1)
    assert (world.has(world.alice, prize), world.sql("SELECT * FROM reward_holders")) == (False, [])


@pytest.mark.database("sqlite")
async def test_a_role_that_should_not_be_given_is_refused_with_its_cause(world, prize):
    world.role("Mods", kick_members=True)
    world.role("High", position=7)
    deleter = discord.PermissionOverwrite(manage_messages=True)
    world.guild.create_text_channel("theirs", overwrites={world.role("Local"): deleter})
    for typed, by, why in [
        ("day Mods", None, "moderating powers"),
        ("day Local", None, "moderating powers"),
        ("day High", None, "below my own"),
        ("day everyone", None, "nobody can give it"),
        ("day Prize", world.admin, "You need Manage Roles"),
        ("day Prize", world.senior_admin(position=1), "not below your own"),
        ("day Prize", world.alice, "Manage Server"),
        ("streak Prize", None, "streak's length"),
        ("year Prize", None, "Say `day`"),
        ("week", None, "Say `day`"),
        ("week none", None, "no such reward"),
    ]:
        assert why in await reward(world, typed, by), typed
    assert world.sql("SELECT * FROM rewards") == []


async def test_the_screen_adds_and_removes_one(world, prize):
    admin = world.senior
    form = await admin.click(
        await world.slash("settings show", by=admin), label="Add a reward role"
    )
    values = {"feat": ["streak"], "role": [prize], "days": "7 days"}
    screen = (await admin.submit_modal(form, values)).response
    assert tells(plain(screen), "streak", "7 days", prize.mention)
    screen = (await admin.select(screen, ["streak 7"], custom_id="reward:remove")).response
    assert "Reward for" not in plain(screen)


async def test_a_holder_who_leaves_and_rejoins_gets_it_back(world, prize):
    await reward(world, "streak 1 Prize")
    await world.solve()
    await world.wait(minutes=1)
    world.guild.remove_member(world.alice)
    await world.wait(hours=1)
    world.alice = world.guild.add_member(world.alice.user)
    assert not world.has(world.alice, prize)

    await world.slash("daily")
    await world.wait(minutes=1)
    assert world.has(world.alice, prize)


async def test_a_removed_reward_that_cannot_be_taken_back_is_named(world, prize):
    await reward(world, "streak 1 Prize")
    await world.solve()
    await world.wait(minutes=1)
    await world.let_bot(manage_roles=False)
    assert tells(await reward(world, "streak 1 none"), "cannot take back", "removed")


async def test_a_reward_is_never_the_role_that_anyone_may_join(world, prize):
    club = world.role("30 Day Club")
    assert club.mention in await reward(world, "month 30 Day Club")
    assert "cannot be the role" in plain(
        await world.slash("settings role", world.senior, role=club)
    )
    await world.slash("settings role", by=world.senior, role=prize)
    assert "cannot be the role" in await reward(world, "day Prize")
    assert world.sql("SELECT value FROM settings WHERE name = 'role_id'") == [(str(prize.id),)]
