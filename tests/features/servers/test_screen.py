"""The settings screen, and who may use an admin's commands and their buttons."""

import pytest
from simcord.backend.errors import SetupError

from tests.facts import tells
from tests.world import buttons, components_of, plain


async def choose(world, screen, setting, *values, by=None):
    custom_id = f"settings:choose:{setting}"
    return (await (by or world.admin).select(screen, values, custom_id=custom_id)).response


async def fill_in(world, screen, label, text):
    form = await world.admin.click(screen, label=label)
    return (await world.admin.submit_modal(form, {"text": text})).response


async def test_everything_is_changed_in_place_and_logged(world):
    news, role = world.guild.create_news_channel("news"), world.role("Fans")
    screen = first = await world.slash("settings show", by=world.admin)
    await world.restart()
    for setting, value in [("channel", news), ("role", role), ("hour", "9"), ("length", "5")]:
        screen = await choose(world, screen, setting, value)
    screen = await choose(world, screen, "results", "channel")
    assert tells(plain(screen), "Choose a channel", "Until")
    screen = await choose(world, screen, "results-channel", world.channel)
    screen = await fill_in(world, screen, "Time zone", "paris")
    screen = await fill_in(world, screen, "Prefix", "?")
    screen = await world.click(screen, "Publish each post", world.admin)

    assert screen.id == first.id
    for fact in [
        f"on, and published, in {news.mention}",
        "09:00 `Europe/Paris`",
        "Word length: 5",
        f"Role to ping: {role.mention}",
        "Prefix: `?`",
        f"Shares: in {world.channel.mention}",
    ]:
        assert fact in plain(screen)
    assert len(components_of(screen)) <= 40

    screen = await world.click(await choose(world, screen, "role"), "Stop posting", world.admin)
    assert ("ping: none" in plain(screen), "Resume posting" in buttons(screen)) == (True, True)
    log = plain(await world.slash("scores log", by=world.admin))
    assert ("turned publishing on" in log, "set the channel for shared results to" in log) == (
        True,
        True,
    )


async def test_a_mistake_is_told_privately_and_a_long_wait_is_asked_about(world):
    await world.slash("daily")
    screen = await world.say("!settings", by=world.admin)
    mistake = await fill_in(world, screen, "Time zone", "Narnia")
    assert (mistake.ephemeral, tells(plain(mistake), "not know", "time zone")) == (True, True)

    question = await choose(world, screen, "hour", "23")
    assert buttons(question) == ["Save it anyway", "Back"]
    screen = await world.click(question, "Back", world.admin)
    assert "at 00:00" in plain(screen)
    saved = await world.click(
        await choose(world, screen, "hour", "23"), "Save it anyway", world.admin
    )
    assert ("at 23:00" in plain(saved), "Prefix" in buttons(saved)) == (True, True)


async def test_a_public_screen_gives_a_member_nothing(world):
    await world.set_up()
    screen = await world.say("!settings", by=world.admin)
    await world.grant("settings", world.alice)
    await world.slash("settings show")
    answers = [await world.click(screen, label) for label in buttons(screen)]
    answers.append(await choose(world, screen, "length", "5", by=world.alice))
    assert len(answers) > 4
    assert all("Manage Server" in plain(each) for each in answers)


async def test_a_moderator_has_what_discord_grants_by_slash_and_for_a_while_its_buttons(world):
    with pytest.raises(SetupError):
        await world.slash("settings show")
    await world.grant("settings", world.alice)
    assert "Saved" in plain(await world.slash("settings length", length=3))
    assert "Manage Server" in plain(await world.say("!settings length 5"))

    screen = await choose(world, await world.slash("settings show"), "length", "5", by=world.alice)
    assert "Word length: 5" in plain(screen)
    await world.wait(minutes=16)
    assert "run it again" in plain(await choose(world, screen, "length", "3", by=world.alice))


async def test_setup_gives_its_moderator_no_way_into_settings(world):
    await world.grant("setup", world.alice)
    answer = await world.slash("setup", channel=world.channel)
    assert ("All set" in plain(answer), components_of(answer)) == (True, [])


async def test_an_admin_who_is_demoted_loses_the_screen_at_once(world):
    screen = await world.slash("settings show", by=world.admin)
    world.env.backend.get_member(world.guild.id, world.admin.id).role_ids.clear()
    assert "Manage Server" in plain(await choose(world, screen, "length", "5"))
