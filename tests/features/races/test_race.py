import json

import pytest

from bot.features.races import rules
from bot.features.servers.rules.members import Player
from tests.features.races.party import Party
from tests.world import buttons, ends, plain


@pytest.fixture
def bob(world):
    return world.member("bob")


async def test_a_whole_race(world, bob):
    party = await Party.open(world, bob)
    await party.wait(1)
    assert buttons(party.card) == ["Join", "Start", "Cancel"]
    assert ("bob" in plain(party.card), "→" in plain(party.card)) == (True, False)

    await party.press("Start")
    await party.wait(4)
    assert (party.state(), "→" in plain(party.board(bob))) == (("break", 0, None), False)
    await party.wait(1)
    start, *middle, end = party.answer()
    for message in (party.card, party.board(), party.board(bob)):
        assert (ends(message), "par 3" in plain(message)) == ((start, end), True)
    assert ("Hint" in buttons(party.board()), party.board().attachments) == (False, [])

    await party.step()
    await party.solve(bob)
    await party.wait(2)
    assert "🥇 bob" in plain(party.card)
    assert not any(f" {word} " in plain(party.card) for word in middle)

    await party.solve()
    await party.wait(2)
    assert party.state() == ("break", 1, None)
    assert " → ".join([start, *middle, end]) in plain(party.card)
    assert "13" in plain(party.board(bob))
    await party.wait(6)
    assert (party.state(), "par 5" in plain(party.board(bob))) == (("round", 2, None), True)

    await world.slash("guess", words=" ".join(party.answer()))
    await party.wait(30)
    [podium] = party.podiums()
    assert party.scores() == {world.alice.id: 25, bob.id: 13}
    assert ("alice wins" in plain(podium), len(podium.attachments)) == (True, 1)
    assert "alice wins" in plain(party.board(bob))
    assert "1 played · 1 won" in plain(await world.slash("stats"))
    assert "1 played · 0 won" in plain(await world.slash("stats", by=bob))
    assert world.sql("SELECT * FROM results") == []
    sent = [each.json for each in world.env.http_requests if each.json]
    assert not any(
        each.get("allowed_mentions", {}).get("users") for each in sent if isinstance(each, dict)
    )


async def test_the_card_is_edited_at_most_once_in_two_seconds(world, bob):
    party = await Party.in_round_one(world, bob)
    edits = []
    for _ in range(8):
        await party.step()
        await world.click(party.board(), "Undo")
        await party.wait(1)
        edits.append(len(world.requests("PATCH", f"/messages/{party.card.id}")))

    assert [later - earlier for earlier, later in zip(edits, edits[2:], strict=False)] == [1] * 6


async def test_time_breaks_a_tie_and_rematch_gathers_one_lobby(world, bob):
    party = await Party.in_round_one(world, bob)
    await party.solve()
    await party.wait(9)
    await party.solve(bob)
    await party.wait(8)
    await party.solve(bob)
    await party.wait(2)
    await party.solve()
    [podium] = party.podiums()
    assert party.scores() == {world.alice.id: 25, bob.id: 25}
    assert "alice wins the tie" in plain(podium)

    assert "Start" in buttons(await world.click(podium, "Rematch", bob))
    assert (await world.click(podium, "Rematch")).ephemeral
    again = "SELECT rounds, seconds, starter_id, user_id FROM races JOIN racers USING (race_id)"
    assert world.sql(f"{again} WHERE race_id = 2 ORDER BY number") == [
        (2, 30, bob.id, bob.id),
        (2, 30, bob.id, world.alice.id),
    ]


async def test_only_the_starter_or_a_moderator_starts_it_and_only_once(world, bob):
    party = await Party.open(world, bob)
    for label in ("Start", "Cancel"):
        assert "moderator" in plain(await world.click(party.card, label, bob))

    await party.press("Join")
    await world.click(party.card, "Start", world.admin)
    assert "Start" not in buttons(party.board())
    await world.features.races.lobby.start(
        1, Player(world.guild.id, world.alice.id, "alice"), False
    )

    assert world.sql("SELECT COUNT(*) FROM race_rounds") == [(2,)]
    assert world.admin.id not in party.scores()


async def test_when_the_starter_leaves_the_next_can_start_and_the_last_ends_it(world, bob):
    party = await Party.open(world, bob)
    await world.click(await party.press("Join"), "Leave")
    assert world.sql("SELECT starter_id FROM races") == [(bob.id,)]

    await world.click(party.board(bob), "Leave", bob)
    await party.wait(2)
    assert (party.state(), buttons(party.card)) == (("over", 0, "cancelled"), ["New race"])


async def test_a_lobby_that_nobody_starts_lapses(world):
    party = await Party.open(world)
    await world.wait(minutes=10)

    assert (party.state(), buttons(party.card)) == (("over", 0, "lapsed"), ["New race"])


async def test_a_second_race_in_the_channel_offers_the_first(world, bob):
    party = await Party.open(world)

    await world.click(await world.say("!race", by=bob), "Join", bob)

    assert world.sql("SELECT COUNT(*) FROM races") == [(1,)]
    assert bob.id in party.scores()


async def test_a_latecomer_joins_the_round_in_play_unless_it_is_full(world, bob, monkeypatch):
    monkeypatch.setattr("bot.features.races.service.lobby.MOST_RACERS", 2)
    party = await Party.in_round_one(world)

    assert ends(await party.press("Play", bob)) == ends(party.card)
    assert "full" in plain(await party.press("Play", world.admin))
    await party.solve()
    assert party.state() == ("round", 1, None)


async def test_someone_who_leaves_is_not_waited_for_and_keeps_their_points(world, bob):
    party = await Party.in_round_one(world, bob)
    await world.click(await party.solve(bob), "Leave", bob)
    await party.solve()
    await party.wait(8)
    await party.solve()

    assert party.state() == ("over", 2, "finished")
    assert "bob · 13" in plain(party.podiums()[0])


async def test_a_round_in_which_nobody_moves_ends_it(world, bob):
    party = await Party.in_round_one(world, bob, seconds=20)
    await party.wait(20)

    assert (party.state(), party.podiums()) == (("over", 1, "idle"), [])
    assert world.sql("SELECT * FROM race_records") == []


async def test_a_move_that_lands_after_time_counts_for_nothing_anywhere(world, bob):
    party = await Party.in_round_one(world, bob, seconds=20)
    await party.step(bob)
    await party.wait(20)

    late = await world.slash("guess", words=" ".join(party.answer()))

    assert ("round is over" in plain(late), party.scores()[world.alice.id]) == (True, 0)
    assert world.sql("SELECT DISTINCT mode FROM games") == [("race",)]


async def test_a_refused_word_stays_in_the_race_though_it_fits_the_daily(world):
    party = await Party.in_round_one(world)
    word = world.answer()[1]

    assert plain(await world.slash("guess", words=word)).startswith("Race")
    assert (party.state(), world.sql("SELECT mode FROM games")) == (("round", 1, None), [("race",)])


@pytest.mark.parametrize("is_under_way", [False, True])
async def test_deleting_the_card_cancels_it(world, bob, is_under_way):
    party = await (Party.in_round_one if is_under_way else Party.open)(world, bob)
    if is_under_way:
        await party.solve()
    moderator = world.member("moderator", roles=[world.role("mods", manage_messages=True)])

    await moderator.delete(party.card)
    await party.wait(2)

    assert (party.state()[2], world.public()) == ("cancelled", [])
    assert "cancelled" in plain(party.board(bob))


async def test_it_goes_on_in_private_when_the_bot_can_no_longer_post(world, bob):
    party = await Party.in_round_one(world, bob, rounds=1)
    world.env.inject_error("PATCH", "/channels/*", status=403, code=50013, times=None)
    await world.let_bot(send_messages=False)

    await party.solve()
    await party.solve(bob)

    assert (party.podiums(), "alice wins" in plain(party.board())) == ([], True)
    assert "permission to post here" in plain(await world.slash("race"))


async def test_nothing_gives_a_round_away_until_it_is_over(world, bob):
    party = await Party.in_round_one(world, bob)
    start, second, *_, end = party.answer()
    beaten = await world.give_up(party.board())

    assert second not in plain(beaten).lower().split()
    for player in (world.alice, bob, world.admin):
        assert "give away" in plain(await world.slash("ladder", by=player, start=start, end=end))
    assert "give away" in plain(await world.slash("practice", start=start, end=end))

    await party.solve(bob)
    assert " → ".join(party.answer()) in plain(party.board())
    assert "give away" not in plain(await world.slash("ladder", start=start, end=end))


async def test_a_banned_member_plays_but_takes_no_place(world, bob):
    await world.slash("scores ban", by=world.admin, member=bob)
    party = await Party.in_round_one(world, bob, world.admin, rounds=1)
    for player in (bob, world.alice, world.admin):
        await party.solve(player)
    await party.wait(2)

    assert party.scores()[world.alice.id] == 13
    assert not any("bob" in plain(each) for each in [party.card, *party.podiums()])
    assert {row[0] for row in world.sql("SELECT user_id FROM race_records")} == {
        world.alice.id,
        world.admin.id,
    }


async def test_export_and_erasure_cover_a_race_under_way(world, bob):
    party = await Party.in_round_one(world, bob)
    await party.solve()
    exported = json.loads(await world.features.privacy.service.export(world.alice.id, "".join))
    assert [race["points"] for race in exported["races"]] == [13]

    await world.erase()
    await party.wait(2)
    assert "alice" not in plain(party.card)
    await party.solve(bob)
    assert (party.state(), world.sql("SELECT starter_id FROM races")) == (
        ("break", 1, None),
        [(bob.id,)],
    )


@pytest.mark.parametrize(
    ("downtime", "state"),
    [(5, ("round", 1, None)), (60, ("round", 1, None)), (3600, ("over", 1, "interrupted"))],
)
async def test_after_a_restart_it_goes_on_from_its_round(world, bob, downtime, state):
    party = await Party.in_round_one(world, bob)
    await party.solve(bob)

    await world.restart(seconds=downtime)

    assert party.state() == state
    if state[0] == "round":
        await party.solve()
        await party.wait(8)
        assert "round 2" in plain(party.board())
    else:
        assert len(party.podiums()) == 1


async def test_a_fresh_clock_that_runs_out_while_the_bot_connects_is_renewed_once(world, bob):
    party = await Party.in_round_one(world, bob)
    await party.solve(bob)
    [(seconds,)] = world.sql("SELECT seconds FROM races")
    await world.restart(seconds=seconds + 10)

    await world.wait(seconds=seconds + 10)  # In one leap, so no job runs on time.
    assert party.state() == ("round", 1, None)

    await world.wait(seconds=seconds + 10)
    assert party.state() == ("break", 1, None)


async def test_it_follows_the_servers_language_and_words(world):
    await world.slash("settings language", by=world.admin, language="es")
    party = await Party.open(world)
    await party.press(buttons(party.card)[1])
    await party.wait(5)

    languages = "SELECT word_language FROM race_rounds JOIN puzzles USING (puzzle_id)"
    assert world.sql(languages) == [("es",)] * 2
    assert "ronda 1" in plain(party.card)


async def test_old_races_are_deleted_and_their_record_stays(world, bob):
    party = await Party.in_round_one(world, bob, rounds=1)
    await party.solve()
    await party.solve(bob)

    await world.wait(seconds=rules.KEPT_FOR + 60)

    assert world.sql("SELECT * FROM races") == world.sql("SELECT * FROM games") == []
    assert "1 played · 1 won" in plain(await world.slash("stats"))


@pytest.mark.database("sqlite")
async def test_its_shape_as_people_type_it(world):
    for typed, shape in {
        "": (5, 90),
        "3": (3, 90),
        "3 60": (3, 60),
        "3x45s.": (3, 45),
        "10 rounds of 2 minutes": (10, 120),
        "60 seconds": (5, 60),
        "45s, 2 rounds": (2, 45),
        "seconds:45 rounds:2": (2, 45),
    }.items():
        await world.click(await world.say(f"!race {typed}"), "Cancel")
        assert world.sql("SELECT rounds, seconds FROM races ORDER BY race_id")[-1] == shape, typed

    for typed, fact in {
        "11": "1 to 10",
        "3 5": "20 to 300",
        "now": "`now`",
        "1 20 3": "1 20 3",
        "-1": "-1",
    }.items():
        assert fact in plain(await world.say(f"!race {typed}")), typed
    assert world.sql("SELECT * FROM races WHERE ending IS NULL") == []


@pytest.mark.parametrize(
    ("language", "typed", "shape"),
    [
        ("de", "1 Runde zu 30 Sekunden", (1, 30)),
        ("de", "2 Minuten", (5, 120)),
        ("es", "3 rondas de 1 minuto", (3, 60)),
        ("fr", "2 manches de 45 secondes", (2, 45)),
    ],
)
async def test_its_shape_can_be_typed_in_the_servers_language(world, language, typed, shape):
    await world.slash("settings language", by=world.admin, language=language)

    await world.say(f"!race {typed}")

    assert world.sql("SELECT rounds, seconds FROM races") == [shape]
