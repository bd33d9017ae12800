"""Discord refuses a picture although the permissions allow it."""

import pytest

from tests.hosting.conftest import connect, database_url, launch, server  # noqa: F401

UPLOADS_LIMITED, FILTERED, TOO_LARGE = (403, 400001), (400, 20009), (413, 40005)


@pytest.fixture
async def discord(server, connect):  # noqa: F811
    await connect()
    return server


@pytest.mark.parametrize("refusal", [UPLOADS_LIMITED, FILTERED, TOO_LARGE])
async def test_a_board_is_edited_and_sent_as_text(discord, refusal):
    board = await discord.slash("daily")
    assert board.payload["pictures"]
    discord.refuses_files = refusal

    edited, sent = await discord.press(board, "Hint"), await discord.slash("daily")

    for each in (edited, sent):
        assert "1 hint" in each
        assert "Guess" in each.labels
        assert (each.payload["pictures"], "attachment://" in str(each.payload)) == ([], False)
    assert sent.payload["is_private"]


async def test_a_403_is_not_drawn_again_by_every_move(discord):
    discord.refuses_files = UPLOADS_LIMITED
    for _ in range(3):
        assert "Guess" in (await discord.slash("daily")).labels
    assert [request.status for request in discord.requests].count(403) == 1


async def test_a_typed_command_is_answered_as_text(discord):
    await discord.slash("guess", words="zzzz")
    await discord.press(
        await discord.press(await discord.slash("daily"), "Give up"), "Yes, give up"
    )
    discord.refuses_files = UPLOADS_LIMITED

    assert "Played 1" in await discord.say("!stats")


async def test_a_map_says_that_its_picture_is_missing(discord):
    ladder = await discord.slash("ladder", start="black", end="white")
    discord.refuses_files = FILTERED

    assert "accept the picture" in await discord.press(ladder, "Map")
