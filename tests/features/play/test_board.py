"""The picture, hints, the review and sharing."""

import re
import threading

import discord
import pytest

from bot.features.play.chat import board as messages
from tests.facts import tells
from tests.world import buttons, plain, text_of


@pytest.fixture
async def board(world):
    await world.rig("cold cord card ward warm")
    return await world.slash("daily")


async def test_the_picture_follows_the_game(world, board):
    before = await board.attachments[0].read()

    board = await world.guess_in_box(board, "cord card")

    [picture] = board.attachments
    assert await picture.read() != before
    assert tells(picture.description, "2 letters", "cold, cord, card.")
    assert "cold → cord → card" in plain(board)


async def test_no_board_is_drawn_on_the_event_loop(world, board, monkeypatch):
    draw, is_on_the_loop = messages.draw_board, []

    def draw_and_note_where(climb):
        is_on_the_loop.append(threading.current_thread() is threading.main_thread())
        return draw(climb)

    monkeypatch.setattr(messages, "draw_board", draw_and_note_where)

    for word in ["cord", "card", "cars"]:
        board = await world.guess_in_box(board, word)

    assert is_on_the_loop == [False, False, False]


async def test_without_attach_files_the_text_stands_alone(world, board):
    world.channel = world.channel_without("attach_files")
    bare = await world.slash("daily")
    assert (bare.attachments, text_of(bare)) == ([], text_of(board))


async def test_a_hint_has_two_stages_each_paid_once_and_never_refunded(world, board):
    board = await world.click(await world.guess_in_box(board, "cord"), "Hint")
    assert "Change letter 2: `c?rd`" in text_of(board)
    assert "card" not in plain(board) + board.attachments[0].description
    await world.restart()
    for _ in range(2):
        board = await world.click(board, "Hint")
        assert "Play `card`." in text_of(board)

    board = await world.click(board, "Undo")
    assert ("💡" in text_of(board), "2 hints" in text_of(board)) == (False, True)
    assert "Play `card`." in text_of(await world.guess_in_box(board, "cord"))
    done = await world.guess_in_box(board, "card ward warm")
    assert tells(plain(done), "at par", "2 hints", "8 points")
    assert world.sql("SELECT hints, points FROM results") == [(2, 8)]


async def test_a_hint_says_so_when_the_shortest_way_is_back(world):
    await world.rig("cold cord card ward warm")
    board = await world.slash("guess", words="cord card curd cued")
    for _ in range(2):
        board = await world.click(board, "Hint")
        assert tells(text_of(board), "best to go back", "Undo", "`card`")
    assert "1 hint ·" in text_of(board)


async def test_a_hint_seen_again_on_another_ladder_is_still_a_legal_move(world):
    await world.rig("rail tail tall tale take")
    await world.click(await world.slash("guess", words="tail toil boil coil"), "Hint")

    board = await world.click(await world.slash("guess", words="rail bail boil coil"), "Hint")

    board = await world.guess_in_box(board, re.search(r"Play `(\w+)`", text_of(board))[1])
    assert "4 steps so far" in text_of(board)


async def test_a_hint_keeps_to_everyday_words_and_owns_up_to_a_better_undo(world):
    await world.rig("rung ring wing wine wipe")
    board = await world.click(await world.slash("guess", words="runs"), "Hint")
    assert tells(text_of(board), "everyday words", "shorter", "Undo", "`rung`")
    assert "rare word](" not in text_of(await world.click(board, "Hint"))


async def test_a_late_share_claims_no_streak_and_none_goes_to_another_place(world, board):
    done = await world.guess_in_box(board, "cord card ward warm")
    await world.wait(days=1)
    await world.click(done, "Share")
    assert "streak" not in text_of(world.public()[0])

    await world.slash("daily")
    user = world.alice.user
    refusal = (await user.slash("neighbors", word=world.answer()[0])).response
    in_dm = await world.give_up(await world.click(refusal, "Play", by=user), by=user)
    assert "nowhere to post" in text_of((await user.click(in_dm, label="Share")).followups[-1])


async def test_the_review_comes_only_after_the_finish(world, board):
    board = await world.guess_in_box(board, "cord corn horn worn")
    assert not set("🟩🟡🔻") & set(text_of(board))

    board = await world.guess_in_box(board, "warn warm")

    assert "\n🟩🟡🟡🟩🟩🟩\n" in text_of(board)
    assert tells(text_of(board), "step 2", "`card`", "better", "`corn`")


async def test_share_posts_a_wordless_result_once(world, board):
    await world.click(board, "Hint")
    done = await world.guess_in_box(board, "cord core care card ward warm")
    on_another_device = await world.slash("daily")

    await world.click(done, "Share")
    await world.restart()

    assert "Share" not in buttons(done)
    assert "once" in text_of(await world.click(on_another_device, "Share"))
    [shared] = world.public()
    assert plain(shared) == "Daily #1 · alice\n6 steps · par 4 · 1 hint · streak 1\n💡🟩🟡🟩🟡🟩🟩"
    assert (shared.attachments, buttons(shared)) == ([], ["Play"])


async def test_a_share_that_discord_refuses_can_be_tried_again(world, board):
    done = await world.give_up(board)
    world.env.inject_error("POST", "/webhooks/*", status=503)
    await world.click(done, "Share")
    assert world.public() == []

    await world.click(done, "Share")
    assert tells(text_of(world.public()[0]), "Gave up", "par 4", "no hints")


async def test_share_does_not_speak_for_someone_who_may_not(world):
    silent = {world.alice: discord.PermissionOverwrite(send_messages=False)}
    world.channel = world.guild.create_text_channel("announcements", overwrites=silent)
    await world.set_up()
    done = await world.give_up(await world.click(world.cards()[0], "Play"))

    assert "cannot post here" in text_of(await world.click(done, "Share"))
    assert len(world.public()) == 1
