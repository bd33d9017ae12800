"""Practice, the archive and stats."""

from random import Random

from bot.engine.puzzles.pool import Puzzle, PuzzlePool
from bot.sources.languages import english as lexicon
from tests.facts import tells
from tests.world import Server, climbed, ends, ladder_of, plain, text_of


async def test_practice_of_each_length_touches_no_ranking(world, english):
    for length, par in [(3, 4), (4, 7), (5, 2), (6, 3)]:
        board = await world.slash("practice", length=length, par=par)
        ladder = english.shortest(*ends(board))
        assert (board.ephemeral, len(ladder[0]), len(ladder) - 1) == (True, length, par)
        await world.restart()
        done = await world.slash("guess", words=" ".join(ladder))
        assert f"Solved in {par} steps, at par." in text_of(done)

    another = await world.click(done, "Another")
    assert (len(ends(another)[0]), ends(another) != ends(done)) == (6, True)
    assert world.sql("SELECT * FROM results") == world.sql("SELECT * FROM totals") == []


async def test_practice_by_prefix_posts_a_button_for_the_asker(world):
    for text, length, par in [("4", 4, 5), ("5", 5, 4), ("3 2", 3, 2), ("par:6", 4, 6)]:
        card = await world.say(f"!practice {text}")
        assert (len(ends(card)[0]), text_of(card)[-1]) == (length, str(par))

    assert "not yours" in text_of(await world.click(card, "Play", by=world.admin))
    board = await world.click(card, "Play")
    assert (board.ephemeral, ends(board)) == (True, ends(card))


async def test_no_such_puzzle_says_what_is_on_offer(world):
    for text, *facts in [
        ("3 9", "3 letters", "par 9", "Puzzles available"),
        ("4 0", "par 0", "Puzzles available"),
        ("9", "3 to 6 letters"),
        ("hard", "Usage: `!practice [length] [par] [start]"),
    ]:
        assert tells(text_of(await world.say(f"!practice {text}")), *facts)


async def test_practice_in_a_dm(world, english):
    user = world.alice.user
    await world.slash("practice")
    await user.send_dm("!guess cold")
    assert "no game open" in text_of(user.dm_channel.last_message)

    await user.send_dm("!practice")
    board = user.dm_channel.last_message
    ladder = english.shortest(*ends(board))
    moved = await world.guess_in_box(board, ladder[1], by=user)
    assert (moved.id, climbed(moved)) == (board.id, ladder[:2])
    await user.send_dm("!guess " + " ".join(ladder[2:]))
    assert "at par" in text_of(user.dm_channel.last_message)
    assert user.dm_channel.last_message.attachments


async def test_guess_goes_to_the_game_last_opened_here(world):
    async def guessed(server=world, by=None):
        return plain(await server.slash("guess", by=by, words="zzzz")).split()[0]

    await world.slash("practice")
    assert await guessed() == "Practice"
    other = Server(world)
    assert await guessed(other, other.guild.add_member(world.alice.user)) == "Daily"
    await world.slash("daily")
    assert await guessed() == "Daily"
    await world.slash("practice")
    await world.wait(days=1)
    assert await guessed() == "Practice"


def test_a_casual_puzzle_shares_no_end_with_a_guarded_one_and_prefers_the_unseen():
    stock = PuzzlePool(lexicon(), 6, rng := Random(1))
    pool = list(stock.by_par[2])
    guarded = [Puzzle(pair) for pair in pool[::8]]
    drawn = [stock.draw_casual(2, guarded, (), rng) for _ in range(100)]

    assert not {w for p in drawn for w in (p.start, p.end)} & {
        w for pair in pool[::8] for w in pair
    }
    fresh = stock.draw_casual(2, [], set(pool[1:]), rng)
    assert {fresh.start, fresh.end} == set(pool[0])


async def test_practice_steers_clear_of_todays_daily(world):
    [(start, end)] = PuzzlePool(lexicon(), 3, Random()).by_par[6]
    await world.rig(f"{start} xxx yyy")
    assert "no playable puzzle" in text_of(await world.say("!practice 3 6"))
    await world.wait(days=1, hours=1)
    assert set(ends(await world.say("!practice 3 6"))) == {start, end}


async def test_the_archive_holds_closed_puzzles_and_changes_no_score(world):
    await world.give_up(await world.slash("daily"))
    answer = world.answer()
    await world.wait(days=1, minutes=59)
    assert "archive is empty" in text_of(await world.say("!archive 1"))
    await world.wait(days=1, minutes=1)
    for text, reason in [
        ("2", "#2 is not in the archive"),
        ("3", "#1 to #1"),
        ("x", "not the number"),
    ]:
        assert reason in text_of(await world.say(f"!archive {text}"))
    assert "#1 to #1" in text_of(await world.slash("archive", number=-(2**50)))

    await world.guess_in_box(await world.click(await world.say("!archive #1"), "Play"), answer[1])
    await world.restart()
    board = await world.slash("archive", number=1)
    assert (plain(board).startswith("Archive #1 · Thu 1 Jan"), climbed(board)) == (True, answer[:2])
    assert "at par." in text_of(await world.slash("guess", words=" ".join(answer)))

    assert climbed(await world.slash("archive", number=1)) == answer[:1]
    assert world.sql("SELECT number, points FROM results") == [(1, 0)]
    assert "archive is empty" in text_of(await Server(world).say("!archive 1"))


async def test_stats(world, english):
    assert "No daily puzzles" in text_of(await world.say("!stats"))
    for extra in [0, 0, 1, None, 0]:
        board = await world.slash("daily")
        start, *_, end = answer = world.answer()
        if extra is None:
            await world.give_up(board)
        else:
            ladder = ladder_of(english, start, end, len(answer) - 1 + extra)
            await world.slash("guess", words=" ".join(ladder))
        await world.wait(days=1)

    own = await world.slash("stats")
    for facts in [
        ("Stats", "alice"),
        ("Played 5", "solved 4"),
        ("75%", "0.2 over par"),
        ("3 clean solves",),
        ("3 at par", "1 at par + 1", "1 gave up"),
        ("Streak 1", "best 3", "freezes 0"),
        ("freeze", "7"),
        ("Duels", "0 won", "0 drawn", "0 lost"),
    ]:
        assert tells(plain(own), *facts)
    assert "3 at par" in own.attachments[0].description
    bare = await world.say(
        f"!stats {world.alice.mention}", world.channel_without("attach_files"), by=world.admin
    )
    assert (text_of(bare), bare.attachments) == (text_of(own), [])
    await world.wait(days=2)
    assert "Streak 0 · best 3" in text_of(
        await world.slash("stats", by=world.admin, member=world.alice)
    )


async def test_the_bot_posts_nothing_unasked(world):
    await world.solve()
    await world.slash("practice")
    for _ in range(3):
        await world.wait(days=1)
    assert world.public() == world.requests("POST", "/messages") == []


async def test_practice_games_are_deleted_30_days_after_they_were_last_opened(world):
    await world.solve()
    finished = await world.give_up(await world.slash("practice"))
    await world.slash("practice", length=5)
    await world.wait(days=20)
    await world.click(finished, "Another")
    await world.wait(days=11)

    assert world.sql("SELECT mode FROM games ORDER BY game_id") == [("daily",), ("practice",)]
    assert world.sql("SELECT (SELECT COUNT(*) FROM puzzles), COUNT(*) FROM word_sets") == [(2, 1)]
