from unittest.mock import AsyncMock

import pytest

from bot.db.errors import StorageError
from bot.features.solver import service
from tests.facts import tells
from tests.world import Server, buttons, plain, text_of


@pytest.fixture
async def answer(world):
    await world.say("!daily")
    return world.answer()


def is_refusal(message):
    return tells(text_of(message), "give away", "Daily #1") and buttons(message) == ["Play"]


async def test_someone_who_has_not_finished_gets_play(world, answer):
    start, second, *_, last_but_one, end = answer
    for text in [
        f"ladder {start} {end}",
        f"ladder {end} {start} everyday",
        f"ladder {start} cold",
        f"ladder cold warm via:{end}",
        f"ladder {second} {last_but_one}",
        f"ladder {last_but_one} {start}s edits",
        f"neighbors {start}",
        f"neighbors {end.upper()}",
    ]:
        assert is_refusal(await world.say(f"!{text}")), text
    refusal = await world.slash("ladder", start=start, end=end)
    assert is_refusal(refusal)
    assert "Guess" in buttons(await world.click(refusal, "Play"))
    assert "4 steps" in text_of(await world.say("!ladder cold warm"))
    assert "neighbors" in text_of(await world.say(f"!neighbors {second}"))


async def test_someone_who_has_finished_gets_it_privately(world, answer):
    start, *middle, end = answer
    await world.solve()

    slashed = await world.slash("ladder", start=start, end=end)
    held = await world.say(f"!ladder {start} {end} avoid:cold")
    shown = await world.click(held, "Show me")
    neighbors = await world.click(await world.say(f"!neighbors {start}"), "Show me")

    for private in [slashed, shown, neighbors, await world.click(shown, "Map")]:
        assert private.ephemeral
        assert start in plain(private).lower()
    assert "Options: `avoid:cold`" in text_of(shown)
    assert "only for the person" in text_of(await world.click(held, "Show me", by=world.admin))
    assert not [word for word in middle for m in world.public() if f" {word} " in plain(m)]


async def test_the_guard_follows_a_player_to_dms_and_other_servers(world, answer):
    start, end = answer[0], answer[-1]
    user, other = world.alice.user, Server(world)
    await world.slash("daily")

    assert is_refusal(await other.say(f"!ladder {start} {end}", by=other.guild.add_member(user)))
    assert "5 steps" in text_of(await other.say(f"!ladder {start} {end}"))
    refusal = (await user.slash("ladder", start=start, end=end)).response
    assert is_refusal(refusal)

    board = (await user.click(refusal, label="Play")).response
    assert "10 points" in text_of(await world.guess_in_box(board, " ".join(answer), by=user))
    await user.send_dm(f"!ladder {start} {end}")
    assert "5 steps" in text_of(user.dm_channel.last_message)


async def test_play_in_a_dm_does_not_let_in_someone_who_left(world, answer):
    user = world.alice.user
    await world.slash("daily")
    refusal = (await user.slash("neighbors", word=answer[0])).response
    world.guild.remove_member(world.alice)

    assert "belongs to another server" in text_of(
        (await user.click(refusal, label="Play")).response
    )


async def test_buttons_of_an_answer_older_than_the_puzzle_are_guarded_too(world):
    old = await world.say("!ladder cold warm")
    await world.slash("daily")
    world.sql("UPDATE puzzles SET start_word = 'cold', ladder = 'cold cord card hard', par = 3")

    assert is_refusal(await world.click(old, "Next"))
    assert is_refusal(await world.click(old, "Map"))
    await world.solve()
    page = await world.click(old, "Next")
    assert (page.ephemeral, "2 of 7" in text_of(page)) == (True, True)
    assert (await world.click(page, "Next")).id == page.id
    assert "1 of 7" in text_of(world.public()[0])


async def test_the_guard_lasts_until_the_puzzle_closes(world, answer):
    question = f"!ladder {answer[0]} {answer[-1]}"
    await world.wait(hours=24, minutes=59)
    assert is_refusal(await world.say(question))
    await world.wait(minutes=1)
    assert "5 steps" in text_of(await world.say(question))


async def test_a_private_answer_that_fails_is_not_sent_in_public(world, answer):
    await world.solve()
    before = len(world.requests("POST", "/messages"))
    world.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=None)

    await world.slash("ladder", start=answer[0], end=answer[-1])
    await world.slash("daily")

    assert len(world.requests("POST", "/messages")) == before


async def test_an_unfinished_puzzle_wins_over_a_finished_one(world):
    await world.rig("cold cord card hard")
    await world.slash("daily")
    await world.wait(hours=24, minutes=5)
    await world.rig("cold bold bolt boat")
    await world.solve()

    refusal = await world.slash("neighbors", word="cold")

    assert is_refusal(refusal)
    assert "answer when" in text_of(refusal)


async def test_a_server_not_played_in_for_a_month_is_not_guarded_elsewhere(world):
    await world.slash("daily")
    await world.wait(days=31)
    await world.slash("daily", by=world.admin)
    answer = (await world.alice.user.slash("neighbors", word=world.answer()[0])).response
    assert "neighbor" in text_of(answer)


@pytest.mark.parametrize("failure", ["away", "slow"])
async def test_with_no_database_to_check_it_answers_only_in_private(world, monkeypatch, failure):
    old = await world.say("!ladder cold warm")
    await world.rig("cold cord card ward warm")
    if failure == "slow":
        monkeypatch.setattr(service, "SECONDS_TO_GUARD", 0)
    else:
        read = AsyncMock(side_effect=StorageError("it is away"))
        monkeypatch.setattr(world.features.runtime.database, "read", read)

    held = await world.say("!ladder cold warm")
    answers = [
        await world.click(held, "Show me"),
        await world.slash("ladder", start="cold", end="warm"),
        await world.click(old, "Next"),
        await world.click(await world.say("!neighbors cold"), "Show me"),
    ]
    monkeypatch.undo()

    assert [(each.ephemeral, "cord" in plain(each)) for each in answers] == [(True, True)] * 4
    assert [m.id for m in world.public() if "cord" in plain(m)] == [old.id]
    assert "1 of 7" in text_of(world.public()[0])
