"""Finding things: `help` and its topics, and `play`."""

import re

import pytest

from tests.world import buttons, ends, plain, text_of

pytestmark = pytest.mark.database("sqlite")


def commands_in(page):
    return set(re.findall(r"`[/!](\w+)", text_of(page)))


async def test_help_shows_the_game_and_its_topics_have_every_other_command(world):
    page = await world.slash("help")
    assert "cold → cord → card → ward → warm" in plain(page)
    first, found, page_id = text_of(page), commands_in(page), page.id
    assert "play" in found
    assert len(found) <= 8

    for topic in buttons(page)[1:]:
        page = await world.click(page, topic)
        found |= commands_in(page)
        assert (page.id, topic in buttons(page)) == (page_id, False)
    assert found == {command.name for command in world.env.bot.commands}
    assert text_of(await world.click(page, "Back")) == first
    assert "Guess" in buttons(await world.click(page, "Play"))


async def test_a_topic_of_a_public_help_is_shown_privately(world):
    page = await world.say("!help")
    before = text_of(page)
    topic = await world.click(page, "Admins")
    assert (topic.ephemeral, "setup" in commands_in(topic)) == (True, True)
    assert "timezone" in text_of(topic)
    assert [text_of(each) for each in world.public()] == [before]


async def test_a_topic_can_be_typed(world):
    page = await world.click(await world.slash("help"), "With friends")
    assert text_of(await world.say("!help With friends")) == text_of(page)


async def test_help_outside_a_server_has_only_what_works_there(world):
    user = world.alice.user
    page = (await user.slash("help")).response
    found = commands_in(page)
    assert buttons(page) == ["Play", "Puzzles", "Tools"]
    for topic in buttons(page)[1:]:
        found |= commands_in(page := await world.click(page, topic, by=user))
    assert found == set(user.available_commands())
    page = await world.click(page, "Back", by=user)
    assert "Practice" in text_of(await world.click(page, "Play", by=user))


async def test_play_is_daily(world):
    board = await world.slash("play")
    assert (board.ephemeral, ends(board)) == (True, ends(await world.slash("daily")))
    assert text_of(await world.say("!Play.")) == text_of(await world.say("!daily"))
    await world.wait(days=1, hours=2)
    assert ends(await world.slash("play", number=1)) == ends(board)
    assert "World daily" in text_of((await world.alice.user.slash("play")).response)


@pytest.mark.parametrize("song", ["never gonna stop", "99 red balloons", "https://a.example/b"])
async def test_play_with_a_song_is_left_to_a_music_bot(world, song):
    await world.alice.send(world.channel, f"!play {song}")

    assert world.public() == []
    assert "Usage" in text_of(await world.say(f"!daily {song}"))
