import pytest

from tests.facts import tells
from tests.world import Server, buttons, ends, plain

AT_PAR = "cord card ward warm"


@pytest.fixture
async def card(world):
    await world.say("!challenge cold to warm", by=world.member("dee"))
    return lambda: world.public()[0]


async def play(world, card, words, by):
    return await world.guess_in_box(await world.click(card(), "Play", by), words, by)


async def test_anyone_plays_in_private_and_the_card_keeps_the_standings(world, card):
    assert plain(card()).startswith("Challenge from dee")
    await play(world, card, "cord corn worn warn warm", world.alice)
    await world.give_up(await world.click(card(), "Play", world.admin), world.admin)
    await play(world, card, AT_PAR, world.member("*bo*"))
    done = await play(world, card, AT_PAR, world.member("cy"))
    await world.restart(minutes=2)

    standings = [
        "`1` \\*bo\\* · 4 steps ⭐",
        "`1` cy · 4 steps ⭐",
        "`3` alice · 5 steps",
        "`4` admin · gave up",
        "-# 4 players have finished",
    ]
    assert plain(card()).splitlines()[-5:] == standings
    assert done.ephemeral
    assert "`3` alice · 5 steps" in plain(done)
    assert ("cord" in plain(card()), world.sql("SELECT * FROM results")) == (False, [])
    assert "1 over par" in plain(await world.click(card(), "Play"))


async def test_it_closes_after_a_day_shows_its_answer_and_is_deleted_in_time(world, card):
    unfinished = await world.click(card(), "Play")
    await world.wait(days=1, minutes=1)
    assert tells(plain(card()), "Closed", "cold → cord")
    assert buttons(card()) == []
    assert tells(plain(await world.click(unfinished, "Guess")), "Closed", "cold → cord")

    await world.wait(days=31)
    assert world.sql("SELECT * FROM challenges") == world.sql("SELECT * FROM games") == []


async def test_the_guard_covers_it_in_its_own_server(world, card):
    warning = await world.slash("ladder", by=world.admin, start="cold", end="warm")
    assert "give away a challenge" in plain(warning)
    assert ends(await world.click(warning, "Play", world.admin)) == ("cold", "warm")
    assert "could give away" in plain(await world.slash("practice", start="cold", end="warm"))
    in_a_dm = (await world.admin.user.slash("ladder", start="cold", end="warm")).response
    assert "in the server" in plain(await world.click(in_a_dm, "Play", world.admin.user))

    elsewhere = Server(world, "Elsewhere")
    await world.env.settle()
    assert "4 steps" in plain(await elsewhere.slash("ladder", start="cold", end="warm"))


async def test_a_drawn_one_is_fresh_and_nobody_has_over_three_open(world):
    cards = [await world.slash("challenge") for _ in range(3)]
    assert len({word for each in cards for word in ends(each)}) == 6
    refusal = await world.slash("challenge")
    assert (refusal.ephemeral, "3 challenges open" in plain(refusal)) == (True, True)
    assert "Play" in buttons(await world.slash("challenge", by=world.admin))


async def test_one_that_cannot_be_posted_holds_nothing_back(world):
    await world.say("!challenge cold warm", channel=world.channel_without("send_messages"))
    assert "4 steps" in plain(await world.slash("ladder", start="cold", end="warm"))


async def test_erasure_takes_a_name_off_the_card_and_leaves_the_challenge(world, card):
    await play(world, card, AT_PAR, world.alice)
    await world.wait(minutes=2)
    with world.env.time_context():
        await world.features.privacy.service.erase(world.alice.id)
    await world.wait(minutes=1)
    assert "alice" not in plain(card())
    assert "at par" in plain(await play(world, card, AT_PAR, world.admin))
    assert "no second try" in plain(await world.click(card(), "Play"))


async def test_one_that_nobody_played_closes_too(world, card):
    await world.wait(days=1, minutes=1)
    assert "Closed." in plain(card())


@pytest.mark.parametrize("way", ["author", "moderator", "deletion"])
async def test_ending_it_frees_the_solver(world, way):
    card = await world.slash("challenge", start="cold", end="warm")
    assert "Only the person who posted" in plain(
        await world.click(card, "End it", world.member("bo"))
    )
    if way == "deletion":
        await world.env.bot.http.delete_message(world.channel.id, card.id)
        await world.env.settle()
    else:
        by = world.admin if way == "moderator" else None
        await world.click(await world.click(card, "End it", by), "Yes, end it", by)
        await world.wait(seconds=1)
        assert "Closed." in plain(world.public()[0])
    assert "4 steps" in plain(await world.slash("ladder", start="cold", end="warm"))


async def test_end_it_asks_first(world):
    card = await world.slash("challenge", start="cold", end="warm")
    board = await world.click(card, "Play", world.admin)

    question = await world.click(card, "End it")
    assert (question.ephemeral, buttons(question)) == (True, ["Yes, end it", "Keep it open"])
    assert buttons(await world.click(question, "Keep it open")) == []
    board = await world.guess_in_box(board, "cord", world.admin)
    assert "Guess" in buttons(board)

    await world.click(await world.click(card, "End it"), "Yes, end it")
    assert "Closed." in plain(await world.click(board, "Undo", world.admin))


async def test_ending_edits_a_card_whose_id_was_lost(world):
    card = await world.slash("challenge", start="cold", end="warm")
    world.sql("UPDATE challenges SET message_id = NULL")
    await world.click(await world.click(card, "End it"), "Yes, end it")
    await world.wait(seconds=1)
    assert "Closed." in plain(world.public()[0])


async def test_whoever_chose_the_pair_is_not_ranked(world):
    card = await world.slash("challenge", start="cold", end="warm")
    done = plain(await play(world, lambda: card, AT_PAR, world.alice))
    assert ("not in its standings" in done, "`1`" in done) == (True, False)


async def test_a_rude_pair_is_not_posted(world):
    assert "will not post" in plain(await world.slash("challenge", start="shit", end="ship"))


async def test_it_stays_the_current_game_through_the_servers_change_of_day(world):
    await world.wait(hours=23, minutes=55)
    await world.click(await world.slash("challenge", start="cold", end="warm"), "Play")
    await world.wait(minutes=10)
    assert plain(await world.slash("hint")).startswith("Challenge")
