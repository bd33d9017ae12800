"""Getting about in chat: which game a command means, shortcuts, help and what comes next."""

import pytest

from tests.facts import tells
from tests.world import buttons, climbed, components_of, plain

CONTAINER, SHORT = 17, 1


@pytest.fixture(autouse=True)
async def cold_to_warm(world):
    await world.rig("cold cord card ward warm")


def answer_to_practice(world):
    [(ladder,)] = world.sql("SELECT ladder FROM puzzles ORDER BY puzzle_id DESC LIMIT 1")
    return ladder.split()


async def test_a_guess_goes_to_the_game_last_asked_for_or_the_only_one_that_it_fits(world):
    await world.say("!practice 5")
    practice = answer_to_practice(world)

    for text, answer in [
        ("guess cord", "Daily #1 · alice\n1 step"),
        (f"guess {practice[1]}", "Practice · alice\n1 step"),
        ("guess zzzzz", "Practice · alice\n⚠️ Word 1"),
        ("guess zzzz", "Daily #1 · alice\n⚠️ Word 1"),
        ("practice 4", "Practice"),
        ("guess zzzz", "Practice · alice\n⚠️"),
        ("daily", "Daily #1"),
        ("guess zzzz", "Daily #1 · alice\n⚠️"),
    ]:
        receipt = plain(await world.say(f"!{text}"))
        assert receipt.startswith(answer), text
        assert ("word list" in receipt) == ("zzzz" in text)


async def test_a_typo_in_practice_begins_no_daily_and_leaves_the_current_game(world):
    await world.slash("practice", length=5)
    assert plain(await world.slash("guess", words="smat")).startswith("Practice")
    assert world.sql("SELECT mode FROM games") == [("practice",)]

    await world.slash("daily")
    await world.slash("guess", words="zzzzz")
    assert plain(await world.slash("hint")).startswith("Daily #1")


async def test_an_accepted_duel_is_the_challengers_current_game(world):
    bob = world.member("bob")
    await bob.click(await world.slash("duel", member=bob), label="Accept")

    assert "are no hints" in plain(await world.say("!hint"))


async def test_the_guess_box_is_one_line_and_shows_where_you_stand(world):
    box = await world.alice.click(await world.slash("guess", words="cord"), label="Guess")

    [label] = box.modal["components"]
    assert label["component"]["style"] == SHORT
    assert (label["label"], label["description"]) == ("What comes after CORD?", "cold → cord → ?")


async def test_one_step_from_the_target_a_button_finishes(world):
    assert buttons(await world.slash("guess", words="cord card"))[0] == "Guess"
    board = await world.slash("guess", words="ward")
    old_board = await world.slash("daily")
    board = await world.guess_in_box(await world.click(board, "Undo"), "ward")

    assert "out of date" in plain(await world.click(old_board, "Finish with WARM"))
    assert "Solved in 4 steps" in plain(await world.click(board, "Finish with WARM"))


async def test_hint_undo_and_giveup_by_slash_are_private_boards(world):
    await world.slash("guess", words="cord word")

    undone, hinted, question = [await world.slash(name) for name in ["undo", "hint", "giveup"]]

    assert (climbed(undone), "💡 Change letter" in plain(hinted)) == (["cold", "cord"], True)
    assert tells(plain(await world.click(question, "Yes, give up")), "gave up", "0 points")
    assert world.public() == []


async def test_by_prefix_they_say_no_word_in_public(world):
    await world.slash("guess", words="cord word")

    assert tells(plain(await world.say("!undo")), "Undone", "1 step")
    await world.say("!hint")
    assert "Play `card`" in plain(await world.click(await world.say("!hint"), "Play"))
    question = await world.say("!giveup")
    assert "not yours" in plain(await world.click(question, "Yes, give up", by=world.admin))
    assert (await world.click(question, "Yes, give up")).ephemeral

    said = " ".join(map(plain, world.public()))
    assert ("cord" in said, "card" in said) == (False, False)
    assert "no game open" in plain(await world.say("!hint"))


async def test_help_explains_every_command_with_an_example(world):
    page = plain(await world.say("!help !Ladder"))
    assert "Example: `!ladder cold warm`" in page
    assert tells(page, "`via`", "pass through")
    assert "`/ladder start:cold end:warm`" in plain(await world.slash("help", command="ladder"))

    for command in world.env.bot.walk_commands():
        page = plain(await world.say(f"!help {command.qualified_name}"))
        assert page.startswith(f"{command.qualified_name} · {command.description}\nUsage: ")
        assert ("Example: " in page) == bool(command.usage)
    assert "`scores void`?" in plain(await world.say("!help void"))
    unknown = plain(await world.say("!help zzzzzz"))
    assert tells(unknown, "no command", "`zzzzzz`")
    assert unknown.splitlines()[1:] == plain(await world.say("!help")).splitlines()[1:]


async def test_a_finished_game_offers_what_to_play_next(world):
    await world.wait(days=1, hours=2)
    board = await world.solve()
    assert buttons(board) == [
        "Share",
        "Hunt for more",
        "Leaderboard",
        "Crowd",
        "World daily",
        "Practice",
        "Archive #1",
    ]

    archive = await world.give_up(await world.click(board, "Archive #1"))
    assert archive.ephemeral
    assert buttons(archive) == ["Share", "Hunt for more", "Practice"]


async def test_a_daily_that_is_unfinished_is_offered_after_another_game(world):
    await world.wait(days=1, hours=2)
    await world.slash("daily")
    assert "Play" in buttons(await world.give_up(await world.slash("daily", number=1)))


async def test_cards_boards_and_scores_are_laid_out_and_a_ladder_is_plain_text(world):
    laid_out = [await world.say("!daily"), await world.solve()]
    laid_out += [await world.slash(name) for name in ["leaderboard", "stats"]]

    for message in laid_out:
        assert message.flags.components_v2
        assert (message.content, components_of(message)[0]["type"]) == ("", CONTAINER)
    ladder = await world.say("!ladder dog cat")
    assert (ladder.flags.components_v2, "**DOG → CAT**" in ladder.content) == (False, True)


async def test_a_plain_card_from_the_release_is_laid_out_by_its_next_edit(world):
    await world.set_up()
    old = await world.say("!ladder dog cat")
    world.sql("UPDATE posts SET message_id = ?", old.id)

    await world.solve()
    await world.wait(minutes=6)

    [edited] = [message for message in world.cards() if message.id == old.id]
    assert (edited.content, buttons(edited)) == ("", ["Play", "Leaderboard"])
