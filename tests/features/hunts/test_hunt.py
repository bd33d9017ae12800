import pytest

from bot.features.play.rules.errors import PlayError
from bot.features.play.service.games import GameAction
from bot.sources.meanings import meaning_of
from tests.facts import tells
from tests.world import buttons, plain

OTHER_WAYS = ["cord word ward warm", "cord word worm warm"]


@pytest.fixture
async def done(world):
    await world.rig("cold cord card ward warm")
    await world.set_up()
    return await world.solve()


async def hunt(world, board, words, by=None):
    [label] = [each for each in buttons(board) if each.startswith("Hunt")]
    return await world.guess_in_box(await world.click(board, label, by), words, by)


async def routes_in_the_recap(world):
    await world.wait(days=1, hours=2)
    await world.wait(minutes=1)
    return next(line for line in plain(world.cards()[-1]).splitlines() if line.startswith("🧭"))


async def test_words_stay_face_down_until_found_and_finds_earn_no_points(world, done):
    assert tells(plain(done), "1 of the 3", "everyday")
    assert "shown" not in plain(done)
    board = await world.click(done, "Hunt for more")
    assert "`2` card · *1 hidden*" in plain(board)
    assert "Hint" not in buttons(board)

    await world.restart()
    board = await world.slash("guess", words=OTHER_WAYS[0])
    assert "A new ladder!" in plain(board)
    assert "`2` card · word\n`3` ward · *1 hidden*" in plain(board)
    assert "Share" not in buttons(board)
    board = await hunt(world, board, OTHER_WAYS[0])
    assert "already found that one" in plain(board)
    board = await hunt(world, board, "cord corn worn warn warm")
    assert ("longer than par" in plain(board), "better than" in plain(board)) == (True, False)

    assert "2 of the 3" in plain(board)
    assert world.sql("SELECT points, stars FROM results") == [(10, 1)]
    assert "2 of the 3" in await routes_in_the_recap(world)


async def test_finding_them_all_ends_the_hunt(world, done, english):
    for ladder in english.solve("cold", "warm").ladders():
        if ladder != world.answer():
            done = await hunt(world, done, " ".join(ladder))
    assert tells(plain(done), "all 3", "everyday", "4 of the 4")
    assert "Hunt again" not in buttons(done)


async def test_giving_up_turns_every_word_up_and_ends_it(world, done):
    another_copy = await world.slash("daily")
    shown = await world.give_up(await world.click(done, "Hunt for more"))
    assert "`2` card · corm · wald · word" in plain(shown)
    assert meaning_of("wold", "en") in plain(shown).replace("\\", "")
    assert "Hunt for more" not in buttons(await world.slash("daily"))
    assert "hunt is over" in plain(await world.click(another_copy, "Hunt for more"))
    assert world.sql("SELECT points FROM results") == [(10,)]


@pytest.mark.parametrize("way", ["slash", "prefix", "neighbors"])
async def test_asking_the_solver_ends_it_for_the_asker_alone(world, done, way):
    others = await world.solve(by=world.admin)
    climb = await world.click(done, "Hunt for more")
    if way == "slash":
        answer = await world.slash("ladder", start="cold", end="warm")
    elif way == "prefix":
        answer = await world.click(await world.say("!ladder cold warm"), "Show me")
    else:
        answer = await world.slash("neighbors", word="cold")

    assert "ended your hunt" in plain(answer)
    assert "hunt is over" in plain(await world.click(climb, "Guess"))
    assert "ended your hunt" not in plain(await world.slash("ladder", start="cold", end="warm"))
    assert "A new ladder!" in plain(await hunt(world, others, OTHER_WAYS[0], by=world.admin))


async def test_a_shown_answer_a_voided_player_and_a_late_find_do_not_count(world):
    await world.rig("cold cord card ward warm")
    await world.set_up()
    beaten = await world.give_up(await world.slash("daily"))
    assert "you were shown" in plain(await hunt(world, beaten, "cord card ward warm"))
    cheat = world.member("cheat")
    await hunt(world, await world.solve(by=cheat), OTHER_WAYS[0], by=cheat)
    await world.slash("scores void", by=world.admin, member=cheat, number=1)
    unfinished = await world.click(await world.slash("daily"), "Hunt for more")

    assert "found 0 of the 3" in await routes_in_the_recap(world)
    assert "has closed" in plain(await world.click(unfinished, "Guess"))
    replay = await world.guess_in_box(await world.slash("archive", number=1), OTHER_WAYS[0])
    assert "Hunt complete" in plain(await hunt(world, replay, OTHER_WAYS[1]))
    await world.slash("words block", by=world.admin, word="bold")  # This has the recap edited.
    await world.wait(minutes=1)
    assert "found 0 of the 3" in plain(world.cards()[-1])


async def test_nobody_else_can_open_it(world):
    invitation = await world.say("!practice cold warm")
    await world.guess_in_box(await world.click(invitation, "Play"), OTHER_WAYS[0])
    [(game_id,)] = world.sql("SELECT game_id FROM games")
    with pytest.raises(PlayError, match="NOT_YOURS"):
        await world.features.hunts.service.climb(GameAction(game_id, world.admin.id, None))


async def test_the_goal_is_the_everyday_ladders_and_the_rare_ones_are_a_bonus(world, done):
    assert "Bonus" not in plain(done)
    done = await hunt(world, done, "wold word ward warm")
    assert tells(plain(done), "1 of the 3", "everyday", "Bonus: 1 of the 4")
    assert ("A bonus ladder!" in plain(done), "`1` cord · wold" in plain(done)) == (True, True)

    done = await hunt(world, done, OTHER_WAYS[0])
    assert "complete" not in plain(done)
    done = await hunt(world, done, OTHER_WAYS[1])

    assert tells(plain(done), "all 3", "everyday", "Bonus: 1 of the 4")
    assert "Hunt complete" in plain(done)
    assert "`2` card · word · *2 hidden*" in plain(done)
    assert plain(done).count("`wold`: ") == 1
    assert "corm" not in plain(done)  # It is still face down.
    assert "Hunt again" in buttons(done)


async def test_the_solver_ends_the_hunt_of_a_practice_game(world):
    done = await world.guess_in_box(
        await world.slash("practice", start="cold", end="warm"), OTHER_WAYS[0]
    )
    assert "ended your hunt" in plain(await world.say("!ladder warm cold"))
    assert "hunt is over" in plain(await world.click(done, "Hunt for more"))


async def test_a_route_through_a_quiet_word_is_a_find(world):
    await world.slash("practice", start="pick", end="dork")
    assert tells(plain(await world.slash("guess", words="dick dock dork")), "Bonus: 1 of")


async def test_the_totals_follow_a_word_that_is_blocked_after_somebody_has_finished(world, done):
    assert tells(plain(done), "1 of the 3", "everyday")
    await world.slash("words block", by=world.admin, word="worm")

    later = await world.solve(by=world.admin)

    assert tells(plain(later), "1 of the 2", "everyday")


async def test_the_answer_that_was_shown_is_not_a_find(world):
    await world.rig("cold cord card ward warm")
    done = await world.slash("guess", words="bold bald bard ward warm")
    [(game_id,)] = world.sql("SELECT game_id FROM games")
    game = await world.features.play.games.game(GameAction(game_id, world.alice.id, None))

    assert "found 0 of the 3" in plain(done)
    assert (await world.features.hunts.service.of(game, with_map=True)).found == ()
    assert "found 1 of the 3" in plain(await hunt(world, done, OTHER_WAYS[0]))


async def test_a_climb_that_finds_nothing_is_not_kept(world, done):
    for words in [OTHER_WAYS[0], OTHER_WAYS[0], "cord corn worn warn warm"] * 2:
        done = await hunt(world, done, words)
    done = await hunt(world, done, OTHER_WAYS[1])

    assert "all 3" in plain(done)
    assert world.sql("SELECT COUNT(*) FROM games WHERE mode = 'hunt'") == [(2,)]


async def test_a_typed_guess_says_what_the_climb_found(world, done):
    await world.click(done, "Hunt for more")
    receipt = plain(await world.say("!guess cord card ward warm"))

    assert ("already found that one" in receipt, "Solved" in receipt) == (True, False)


async def test_a_daily_that_is_finished_is_not_offered_after_a_climb(world, done):
    assert "Play" not in buttons(await hunt(world, done, OTHER_WAYS[0]))
