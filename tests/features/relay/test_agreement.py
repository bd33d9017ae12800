"""The channel and the bot agree about the current word, whatever happens."""

import asyncio

import pytest
from simcord.backend.serializers import guild_create_payload

from tests.features.relay.playing import last_said, state, turn
from tests.hosting.launcher import until
from tests.world import plain


async def come_back(world):
    await world.restart(minutes=5)
    # SimCord gives discord.py no time to wait for servers at a start, so it announces none.
    backend = world.env.backend
    backend.emit("GUILD_CREATE", guild_create_payload(backend, backend.guilds[world.guild.id]))
    await world.env.settle()


@pytest.fixture
def backlog(world, relay, monkeypatch):
    """Turns wait to be judged until the result is called."""
    service, is_open = world.features.relay.service, asyncio.Event()
    take_turn = service.take_turn

    async def wait_and_take(turn):
        await world.env.external_wait(is_open.wait(), reason="backlog")
        return await take_turn(turn)

    async def clear():
        is_open.set()
        await asyncio.sleep(0)
        await world.env.settle()

    monkeypatch.setattr(service, "take_turn", wait_and_take)
    return clear


async def change(world, how, sent):
    await (world.alice.edit(sent, "bold") if how == "edit" else world.alice.delete(sent))


@pytest.mark.parametrize("how", ["edit", "delete"])
async def test_the_word_is_restated_when_the_last_turn_changes(world, relay, how):
    await change(world, how, await world.alice.send(world.channel, "cord"))

    assert (state(world)[0], "CORD → WARM" in last_said(world)) == ("cord", True)


@pytest.mark.parametrize("how", ["edit", "delete"])
async def test_the_word_is_restated_when_a_turn_changes_as_it_waits(world, backlog, how):
    await change(world, how, await world.alice.send(world.channel, "cord"))
    await backlog()

    assert (state(world)[0], "CORD → WARM" in last_said(world)) == ("cord", True)


async def test_editing_a_turn_again_and_again_gets_one_restatement(world, relay):
    sent, said = await world.alice.send(world.channel, "cord"), len(world.public())
    for text in ("bold", "gold", "hold"):
        await world.alice.edit(sent, text)

    assert len(world.public()) == said + 1


@pytest.mark.parametrize("is_a_commands_answer", [False, True])
async def test_the_word_is_restated_when_the_bots_message_is_deleted(
    world, relay, is_a_commands_answer
):
    if is_a_commands_answer:
        await world.slash("relay", word="cord")
    moderator = world.member("mod", roles=[world.role("mods", manage_messages=True)])

    await moderator.delete(world.public()[-1])

    assert f"{state(world)[0].upper()} → WARM" in last_said(world)


async def test_a_lesson_below_a_later_turn_is_not_the_last_word(world, backlog, bob):
    await turn(world, "cool")
    await turn(world, "cord", bob)
    await backlog()

    lesson, statement = map(plain, world.public()[-2:])
    assert ("COLD → WARM" in lesson, "CORD → WARM" in statement) == (True, True)


async def test_an_overview_below_a_waiting_turn_is_not_the_last_word(world, backlog):
    await turn(world, "cord")
    assert "COLD → WARM" in plain(await world.say("!relay"))
    await backlog()

    assert "CORD → WARM" in last_said(world)


async def test_when_reactions_fail_every_turn_is_answered_in_words(world, relay, bob):
    world.env.inject_error("PUT", "/channels/*", status=403, code=90001)

    assert await turn(world, "cord") == ""
    assert "CORD → WARM" in last_said(world)
    said = len(world.public())
    await turn(world, "cart", bob)
    await turn(world, "cart", bob)
    assert [plain(each)[0] for each in world.public()[said:]] == ["❌", "❌"]


async def test_after_a_restart_it_is_restated_once(world, relay):
    await turn(world, "cord")
    said = len(world.public())

    await come_back(world)
    await come_back(world)

    assert (len(world.public()) - said, "CORD → WARM" in last_said(world)) == (1, True)


async def test_a_kill_as_it_answers_a_turn_above_its_statement_is_made_up_for(world, backlog):
    await turn(world, "cord")
    await world.slash("relay")
    world.die_after("PUT", "@me")
    await backlog()
    assert "COLD → WARM" in last_said(world)

    await come_back(world)

    assert "CORD → WARM" in last_said(world)


async def test_it_is_restated_when_it_is_turned_on_again(world, relay):
    await world.say("!settings relay off", by=world.admin)
    await turn(world, "cord")

    await world.slash("settings relay", by=world.admin, channel=world.channel)

    assert "COLD → WARM" in last_said(world)


async def test_a_move_brings_the_rule_and_a_turn_that_was_still_waiting(world, backlog):
    other = world.guild.create_text_channel("other")
    await turn(world, "cord")
    await world.slash("settings relay", by=world.admin, channel=other)
    await backlog()

    first, last = map(plain, world.public(other))
    assert ("one letter" in first, "CORD → WARM" in last) == (True, True)


async def test_a_turn_accepted_while_a_statement_is_on_its_way_is_restated(world, relay):
    feature = world.features.relay
    with world.env.time_context():
        told = await feature.service.current(world.guild.id)
    sent = await world.alice.send(world.channel, "cord")

    with world.env.time_context():
        await feature.news.note_said(told, sent.id + 1)
        await until(lambda: "CORD → WARM" in last_said(world))
