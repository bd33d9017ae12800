import asyncio
import re

import pytest

from bot.chat import replies
from bot.engine.puzzles.pool import PuzzlePool
from bot.features.duels.service import DuelService
from bot.features.play.rules.errors import PlayError, PlayFault
from bot.features.play.service.games import GameAction
from tests.facts import tells
from tests.world import Server, buttons, ends, ladder_of, plain, text_of


@pytest.fixture
def bob(world):
    return world.member("bob")


async def begin(world, bob):
    """Returns the duel's message, alice's board and bob's."""
    challenge = await world.slash("duel", member=bob)
    _, bobs = (await bob.click(challenge, label="Accept")).followups
    return challenge, await world.click(challenge, "Play"), bobs


async def record(world, player):
    """How many duels the player's stats show as won, drawn and lost."""
    stats = text_of(await world.slash("stats", member=player))
    return tuple(int(re.search(rf"(\d+) {end}", stats)[1]) for end in ["won", "drawn", "lost"])


async def test_fewer_steps_wins_and_both_ladders_are_shown(world, bob, english):
    challenge, alices, bobs = await begin(world, bob)
    assert (alices.ephemeral, bobs.ephemeral) == (True, True)
    assert ends(alices) == ends(bobs) == ends(challenge)
    assert buttons(bobs) == ["Guess", "Give up"]
    short, long = english.shortest(*ends(bobs)), ladder_of(english, *ends(bobs), 6)

    waiting = await world.guess_in_box(alices, " ".join(long))
    assert "Waiting for bob" in text_of(waiting)
    assert (len(world.public()), buttons(waiting)) == (2, ["Practice"])
    await world.restart()
    done = await world.slash("guess", by=bob, words=" ".join(short))
    await world.wait(hours=1)

    assert text_of(done).index("You win") < text_of(done).index("Solved in 5 steps")
    _, _, result = world.public()
    assert plain(result).splitlines()[2:] == [
        "🏆 bob wins.",
        f"alice, 6 steps: {' → '.join(long)}",
        f"bob, 5 steps: {' → '.join(short)}",
    ]
    assert "side by side" in result.attachments[0].description
    assert await record(world, bob) == (1, 0, 0)
    assert await record(world, world.alice) == (0, 0, 1)
    assert world.sql("SELECT * FROM totals") == []
    other = Server(world)
    assert await record(other, other.guild.add_member(bob.user)) == (0, 0, 0)


@pytest.mark.parametrize(
    ("quitters", "outcome"),
    [((), "A draw."), (("bob",), "alice wins."), (("alice", "bob"), "A draw.")],
)
async def test_draws_and_giving_up(world, bob, english, quitters, outcome):
    _, *boards = await begin(world, bob)
    for player, board in zip([world.alice, bob], boards, strict=True):
        if player.name in quitters:
            await world.give_up(board, by=player)
        else:
            await world.guess_in_box(board, " ".join(english.shortest(*ends(board))), by=player)

    assert outcome in plain(world.public()[-1])
    assert "Accept" in buttons(await world.slash("duel", member=bob))


async def test_only_the_challenged_answers_and_only_they_are_pinged(world, bob):
    challenge = await world.say(f"!duel {bob.mention} please")
    [sent] = world.requests("POST", "/messages")
    assert sent.json["allowed_mentions"] == {"parse": [], "users": [bob.id]}

    assert "Only the member" in text_of(await world.click(challenge, "Accept"))
    for label in ["Accept", "Decline"]:
        assert "two other people" in text_of(await world.click(challenge, label, by=world.admin))
    declined = await world.click(challenge, "Decline", by=bob)
    assert ("declined" in text_of(declined), buttons(declined)) == (True, [])

    await world.wait(hours=23)
    assert "Give them a day" in text_of(await world.slash("duel", member=bob))
    assert "Accept" in buttons(await world.slash("duel", by=bob, member=world.alice))


async def test_no_duel_with_oneself_a_bot_or_nobody(world):
    robot = world.guild.add_member(world.env.create_user("robot", bot=True))
    assert "yourself" in text_of(await world.slash("duel", member=world.alice))
    assert "Bots do not" in text_of(await world.slash("duel", member=robot))
    assert "cannot find `nobody`" in text_of(await world.say("!duel @nobody"))
    assert "Usage" in text_of(await world.say("!duel"))


async def test_no_flood_of_pings(world, bob):
    first = await world.slash("duel", member=bob)
    assert "withdrawn" in text_of(await world.click(first, "Decline"))
    assert "Give them a day" in text_of(await world.slash("duel", member=bob))

    sent = [await world.slash("duel", member=world.member("other")) for _ in range(3)]
    assert [reply.ephemeral for reply in sent] == [False, False, True]
    piled = [await world.slash("duel", by=world.member("fan"), member=bob) for _ in range(3)]
    assert [reply.ephemeral for reply in piled] == [False, False, True]

    await world.wait(hours=23)
    assert "Give them a day" in text_of(await world.slash("duel", member=bob))
    await world.wait(hours=1)
    await begin(world, bob)
    assert "under way" in text_of(await world.slash("duel", by=bob, member=world.alice))


async def test_a_new_challenge_replaces_the_old(world, bob):
    await world.slash("duel", member=bob)
    await world.slash("duel", by=bob, member=world.alice)
    old, new = world.public()
    assert ("withdrawn" in text_of(old), buttons(old), "Accept" in buttons(new)) == (True, [], True)


async def test_after_a_day_a_challenge_lapses_and_a_finish_beats_no_finish(world, bob, english):
    await world.slash("duel", by=world.admin, member=bob)
    _, alices, bobs = await begin(world, bob)
    ladder = " ".join(english.shortest(*ends(bobs)))
    await world.guess_in_box(alices, ladder)
    await world.wait(hours=23, minutes=59)
    box = await bob.click(bobs, label="Guess")
    await world.wait(minutes=1)

    assert "has expired" in text_of(world.public()[0])
    late = (await bob.submit_modal(box, {"words": ladder})).response
    assert "alice wins" in text_of(late)
    assert "bob, did not finish" in plain(world.public()[-1])
    assert sum("alice wins" in plain(message) for message in world.public()) == 1
    assert await record(world, world.alice) == (1, 0, 0)
    assert await record(world, bob) == (0, 0, 1)


async def test_a_duel_that_nobody_solves_in_time_lapses(world, bob):
    _, alices, bobs = await begin(world, bob)
    await world.give_up(alices)
    await world.restart(days=1, minutes=1)

    assert "has expired" in text_of(await world.click(bobs, "Guess", by=bob))
    assert await record(world, world.alice) == (0, 0, 0)


async def test_erasing_is_no_way_out_of_a_duel_that_the_other_has_solved(world, bob, english):
    _, alices, bobs = await begin(world, bob)
    await world.guess_in_box(alices, " ".join(english.shortest(*ends(bobs))))

    with world.env.time_context():
        await world.features.privacy.service.erase(bob.id)
    await world.wait(minutes=1)

    assert await record(world, world.alice) == (1, 0, 0)


async def test_the_solver_guards_an_open_duel(world, bob):
    _, alices, _ = await begin(world, bob)
    start, end = ends(alices)

    refusal = (await bob.user.slash("ladder", start=start, end=end)).response
    assert "give away your duel" in text_of(refusal)
    assert ends(await world.click(refusal, "Play", by=bob.user)) == (start, end)
    await world.give_up(alices)
    for asker in [world.alice, world.admin]:
        answer = await world.slash("ladder", by=asker, start=start, end=end)
        assert (answer.ephemeral, "5 steps" in text_of(answer)) == (True, True)


async def test_a_result_is_retried_and_hides_a_rude_ladder(world, bob):
    challenge, _, _ = await begin(world, bob)
    await world.rig("shot slot slit")
    await world.guess_in_box(await world.click(challenge, "Play"), "shit slit")
    world.env.inject_error("POST", "/channels/*/messages", status=503)
    await world.give_up(await world.click(challenge, "Play", by=bob), by=bob)
    assert len(world.public()) == 2

    for _ in range(2):
        await world.wait(minutes=15)

    _, _, result = world.public()
    assert "||shot → shit → slit||" in plain(result)
    assert result.attachments == []


async def test_the_challenger_is_told_once_and_gets_no_hints(world, bob):
    await begin(world, bob)

    told = world.public()[1]
    assert tells(text_of(told), world.alice.mention, "bob", "accepted")
    assert "Guess" in buttons(await world.click(told, "Play"))
    with world.env.time_context(), pytest.raises(PlayError) as refusal:
        await world.features.play.games.hint(GameAction(1, world.alice.id, world.guild.id), 0)
    assert refusal.value.fault is PlayFault.NO_HINTS


async def test_a_duel_steers_clear_of_both_players_dailies(world, bob, monkeypatch):
    other, draw, avoided = Server(world), PuzzlePool.draw_casual, []
    await other.slash("daily", by=other.guild.add_member(bob.user))
    monkeypatch.setattr(PuzzlePool, "draw_casual", lambda *a: avoided.extend(a[2]) or draw(*a))

    await begin(world, bob)

    assert {puzzle.ladder for puzzle in avoided} == {tuple(world.answer()), tuple(other.answer())}


async def test_no_duel_where_its_result_could_not_be_posted(world, bob):
    world.channel = world.channel_without("send_messages")
    assert "Try another channel" in text_of(await world.slash("duel", member=bob))


async def test_a_challenge_that_was_not_posted_can_be_made_again(world, bob):
    world.env.inject_error("POST", "/channels/*/messages", status=500)
    assert await world.say(f"!duel {bob.mention}") is None
    assert "Accept" in buttons(await world.say(f"!duel {bob.mention}"))


async def test_a_slow_challenge_is_public_and_a_slow_refusal_is_not(world, bob, monkeypatch):
    challenge = DuelService.challenge

    async def slow(*arguments):
        await asyncio.sleep(0.05)
        return await challenge(*arguments)

    monkeypatch.setattr(replies, "SECONDS_BEFORE_DEFERRING", 0.01)
    monkeypatch.setattr(DuelService, "challenge", slow)
    answers = [await world.slash("duel", member=bob) for _ in range(2)]

    assert [answer.ephemeral for answer in answers] == [True, True]
    assert [buttons(message) for message in world.public()] == [["Accept", "Decline"]]


@pytest.mark.parametrize("end", ["unanswered", "replaced", "finished", "unsolved", "erased"])
async def test_a_duel_that_is_over_loses_its_buttons_and_deadline(world, bob, end):
    if end in ("unanswered", "replaced"):
        await world.say(f"!duel {bob.mention}")
    else:
        _, alices, bobs = await begin(world, bob)
    await world.restart(hours=1)
    posted = len(world.public())
    assert all(map(buttons, world.public()))
    if end == "replaced":
        await world.slash("duel", by=bob, member=world.alice)
    elif end == "finished":
        await world.give_up(alices)
        await world.give_up(bobs, by=bob)
    elif end == "erased":
        await world.erase()
    else:
        await world.wait(hours=23)
    await world.wait(minutes=1)

    for message in world.public()[:posted]:
        assert (buttons(message), "<t:" in text_of(message)) == ([], False)


async def test_an_offer_that_is_accepted_late_stays_open_for_its_own_day(world, bob):
    offer = await world.slash("duel", member=bob)
    await world.wait(hours=23)
    await bob.click(offer, label="Accept")
    await world.wait(hours=2)
    assert [*map(buttons, world.public())] == [["Play"], ["Play"]]
    await world.wait(hours=22)
    assert [*map(buttons, world.public())] == [[], []]


async def test_an_offer_whose_message_is_not_known_lapses_when_it_is_pressed(world, bob):
    offer = await world.slash("duel", member=bob)
    world.sql("UPDATE duels SET offer_message_id = NULL")  # As the last release stored it.
    await world.wait(days=1)
    assert "has expired" in text_of(await world.click(offer, "Accept", by=bob))
