import re
from random import Random

import discord
import pytest

from bot.chat.errors import APOLOGY
from bot.engine.lexicon import Lexicon
from bot.features.scores.store import results
from bot.features.words.rules.vocabulary import Vocabulary
from bot.features.words.service import in_worker
from bot.sources.languages import english as built_in
from tests.facts import tells
from tests.world import Server, buttons, climbed, ladder_of, plain, text_of


async def test_slash_opens_a_private_board_and_prefix_posts_the_card(world):
    board = await world.slash("daily")
    card = await world.say("!daily")

    start, *_, end = world.answer()
    [(difficulty,)] = world.sql("SELECT difficulty FROM puzzles")
    title = (
        f"Daily #1 · Thu 1 Jan · {difficulty.title()}\n{start.upper()} → {end.upper()} · par 5\n"
    )
    assert board.ephemeral
    assert plain(board).startswith(title)
    assert buttons(board) == ["Guess", "Hint", "Give up"]
    assert plain(card).startswith(title)
    assert f"<t:{int(world.env.now().timestamp()) + 86400}:f>" in text_of(card)
    opened = await world.click(card, "Play")
    assert (opened.ephemeral, text_of(opened)) == (True, text_of(board))


async def test_a_game_word_by_word_with_a_mistake_and_an_undo(world):
    board = await world.slash("daily")
    answer = world.answer()

    board = await world.guess_in_box(board, f"{answer[1].upper()},\n||{answer[2]}|| -> zzzz, x")
    assert climbed(board) == answer[:3]
    assert tells(text_of(board), "`zzzz`", "word list")
    board = await world.click(board, "Undo")
    assert climbed(board) == answer[:2]
    for word in answer[2:]:
        board = await world.guess_in_box(board, word)

    assert tells(plain(board), "Solved", "5 steps", "at par", "10 points")
    assert "Streak: 1" in text_of(board)
    assert buttons(board) == [
        "Share",
        "Hunt for more",
        "Leaderboard",
        "Crowd",
        "World daily",
        "Practice",
    ]
    assert world.public() == []


async def test_extra_steps_cost_points_and_show_a_ladder_at_par(world, english):
    await world.slash("daily")
    answer = world.answer()
    long_way = ladder_of(english, answer[0], answer[-1], 6)

    board = await world.slash("guess", words=" → ".join(long_way))

    assert board.ephemeral
    assert tells(plain(board), "6 steps", "1 over par", "8 points")
    assert f"At par: {' → '.join(answer)}" in plain(board)


async def test_each_kind_of_bad_rung_is_named(world):
    await world.slash("daily")
    start, *_, end = world.answer()
    slur = min(word for word in built_in().blocked if len(word) == 4)
    for words, *facts in [
        ("apple", "`apple`", "5 letters", "4"),
        (end, f"`{end}`", "changes", f"`{start}`"),
        (start, "you are on"),
        (slur, "`****`", "word list"),
        ("-> 1.", "one word"),
    ]:
        assert tells(text_of(await world.slash("guess", words=words)), *facts)


async def test_giving_up_asks_first_and_is_final(world):
    question = await world.click(await world.slash("daily"), "Give up")
    assert world.sql("SELECT * FROM results") == []
    board = await world.click(question, "Keep playing")

    board = await world.click(await world.click(board, "Give up"), "Yes, give up")
    assert tells(plain(board), "gave up", "0 points")

    again = text_of(await world.solve())
    assert ("over already" in again, "gave up" in again) == (True, True)
    assert world.sql("SELECT steps, points FROM results") == [(None, 0)]


async def test_a_past_score_cannot_be_rewritten_from_other_devices(world, english):
    phone, tablet, laptop = [await world.slash("daily") for _ in range(3)]
    answer = world.answer()
    long_way = ladder_of(english, answer[0], answer[-1], 6)
    box = await world.alice.click(tablet, label="Guess")
    question = await world.click(laptop, "Give up")
    phone = await world.guess_in_box(phone, " ".join(long_way[:-1]))
    await world.slash("guess", words=long_way[-1])

    for late in [
        (await world.alice.submit_modal(box, {"words": " ".join(answer)})).response,
        await world.click(question, "Yes, give up"),
        await world.click(phone, "Undo"),
        await world.solve(),
    ]:
        assert "8 points" in text_of(late)
    assert world.sql("SELECT steps, points FROM results") == [(6, 8)]
    assert world.sql("SELECT points FROM totals") == [(8,)] * 4


async def test_undo_on_a_stale_board_undoes_nothing(world):
    await world.slash("daily")
    answer = world.answer()
    stale = await world.slash("guess", words=answer[1])
    await world.slash("guess", words=answer[2])

    board = await world.click(stale, "Undo")

    assert climbed(board) == answer[:3]
    assert "out of date" in text_of(board)


async def test_old_buttons_and_an_open_modal_work_after_a_restart(world):
    card = await world.say("!daily")
    answer = world.answer()
    board = await world.slash("guess", words=answer[1])
    box = await world.alice.click(board, label="Guess")

    await world.restart()

    board = (await world.alice.submit_modal(box, {"words": answer[2]})).response
    assert climbed(board) == answer[:3]
    await world.restart()
    assert climbed(await world.click(board, "Undo")) == answer[:2]
    assert climbed(await world.click(card, "Play")) == answer[:2]


async def test_a_guess_by_prefix_is_deleted_and_answered_without_its_words(world):
    await world.slash("daily")
    answer = world.answer()

    first = await world.say(f"!guess {answer[1]} {answer[2]} {answer[-1]}")
    assert "Daily #1** · alice" in text_of(first)
    assert "Word 3 changes" in text_of(first)
    assert "2 steps so far" in text_of(first)
    assert "not yours" in text_of(await world.click(first, "Play", by=world.admin))
    board = await world.click(first, "Play")
    assert (board.ephemeral, climbed(board)) == (True, answer[:3])
    last = await world.say("!guess " + " ".join(answer))

    assert "10 points" in text_of(last)
    assert [m for m in world.channel.history() if not m.author.bot] == []
    said = {word for m in world.public() for word in re.findall("[a-z]+", plain(m).lower())}
    assert not said & set(answer)


async def test_a_guess_that_cannot_be_deleted_says_so(world):
    channel = world.channel_without("manage_messages")
    reply = await world.say("!guess zzzz", channel)
    assert "Please delete it" in text_of(reply)
    assert "zzzz" not in text_of(reply)
    assert not [r for r in world.env.http_requests if r.method == "DELETE"]


async def test_nobody_can_move_in_anothers_game(world):
    await world.slash("daily")
    await world.slash("guess", words=world.answer()[1])
    await world.env.settle()
    view = discord.ui.View(timeout=None)
    actions = [
        "open:1",
        "guess:1",
        "undo:1:1",
        "hint:1:1",
        "share:1",
        "give-up:1",
        "really-give-up:1",
    ]
    for action in actions:
        view.add_item(discord.ui.Button(label=action, custom_id=f"game:{action}"))
    view.stop()
    copied = await world.env.bot.get_channel(world.channel.id).send(view=view)

    for action in actions:
        assert "not yours" in text_of(await world.click(copied, action, by=world.admin))
    assert world.sql("SELECT status, version FROM games") == [("playing", 1)]


async def test_a_game_finished_after_midnight_counts_for_its_day_and_blocks_nothing(world):
    old_card = await world.say("!daily")
    await world.slash("daily")
    yesterdays = world.answer()
    await world.wait(hours=24, minutes=10)

    assert "Daily #2" in text_of(await world.slash("daily"))
    todays = await world.solve()
    assert "Streak" not in text_of(todays)
    assert "Daily #1" in text_of(await world.click(todays, "Back to #1"))
    assert "Daily #1" in text_of(await world.click(old_card, "Play"))
    assert "no longer be started" in text_of(await world.click(old_card, "Play", by=world.admin))
    late = await world.slash("guess", words=" ".join(yesterdays))

    assert "Daily #1" in text_of(late)
    assert "Streak: 2" in text_of(late)
    assert world.sql("SELECT number, points FROM results ORDER BY number") == [(1, 10), (2, 10)]


async def test_guess_follows_the_board_that_was_used_after_midnight(world):
    board = await world.slash("daily")
    answer = world.answer()
    await world.wait(hours=24, minutes=1)

    await world.guess_in_box(board, answer[1])

    assert climbed(await world.slash("guess", words="-".join(answer[1:3]))) == answer[:3]


async def test_an_hour_after_midnight_the_old_game_is_closed(world):
    board = await world.slash("daily")
    answer = world.answer()
    await world.wait(hours=24, minutes=59)
    box = await world.alice.click(board, label="Guess")
    await world.wait(minutes=1)

    closed = (await world.alice.submit_modal(box, {"words": " ".join(answer)})).response

    assert "has closed" in text_of(closed)
    assert world.sql("SELECT * FROM results") == []
    assert "Daily #2" in text_of(await world.click(closed, "Play"))


async def test_a_word_list_edit_changes_no_published_puzzle(world, monkeypatch):
    before = await world.slash("daily")
    answer = world.answer()
    invented = "q" + answer[0][1:]

    def edited(length):
        levels = {**built_in().levels(length), **({invented: 10} if length == 4 else {})}
        return {word: level for word, level in levels.items() if word != answer[1]}

    lexicon = Lexicon(edited, [3, 4, 5])
    monkeypatch.setitem(in_worker._built_in, "en", Vocabulary(lexicon, Random(1)))
    await world.restart()

    assert "word list" in text_of(await world.say(f"!neighbors {answer[1]}"))
    assert text_of(await world.slash("daily")) == text_of(before)
    assert "word list" in text_of(await world.slash("guess", words=invented))
    assert "10 points" in text_of(await world.slash("guess", words=" ".join(answer)))


async def test_a_finish_that_cannot_be_stored_is_not_confirmed_and_leaves_nothing(
    world, monkeypatch
):
    record = results.record

    def record_then_fail(*arguments):
        record(*arguments)
        raise OSError("disk full")

    with monkeypatch.context() as patch:
        patch.setattr(results, "record", record_then_fail)
        assert text_of(await world.solve()) == APOLOGY

    assert len(world.claim_errors()) == 1
    assert world.sql("SELECT * FROM totals") == world.sql("SELECT * FROM moves") == []
    assert "10 points" in text_of(await world.solve())


async def test_servers_have_their_own_puzzles_and_dms_have_the_worlds(world):
    other = Server(world)
    await world.solve()
    assert buttons(await other.slash("daily")) == ["Guess", "Hint", "Give up"]
    assert other.answer() != world.answer()

    user = world.alice.user
    for text in ["!daily 1", "!stats", "!archive 1", "!leaderboard", "!settings"]:
        await user.send_dm(text)
        assert "only in a server" in text_of(user.dm_channel.last_message)
    offered = " ".join(sorted(user.available_commands()))
    assert offered == (
        "daily define giveup guess help hint ladder neighbors "
        "play practice privacy remind undo world"
    )
    await user.send_dm("!daily")
    assert "World daily #1" in text_of(user.dm_channel.last_message)


@pytest.mark.database("sqlite")  # PostgreSQL lets nobody delete it.
async def test_a_day_whose_puzzle_has_gone_is_logged_and_stores_nothing(world):
    await world.say("!daily")
    await world.slash("practice")
    world.sql("DELETE FROM puzzles WHERE puzzle_id IN (SELECT puzzle_id FROM days)")

    assert (await world.slash("daily")).ephemeral
    assert len(world.claim_errors()) == 1
    assert world.sql("SELECT COUNT(*) FROM puzzles") == [(1,)]
