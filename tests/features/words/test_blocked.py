"""A begun game still accepts a word that has been blocked, but the bot no longer says it."""

import pytest

from bot.engine.words import unaccented
from tests.facts import tells
from tests.world import climbed, plain


@pytest.fixture
async def block(world):
    await world.rig("cold cord card ward warm")

    async def block(words):
        await world.slash("words block", by=world.admin, word=words)

    return block


async def test_hints_the_review_and_the_answer_go_round_it(world, block):
    board = await world.click(await world.click(await world.slash("daily"), "Hint"), "Hint")
    assert "Play `cord`" in plain(board)
    await block("cord")

    assert "Play `fold`" in plain(await world.slash("daily"))
    review = await world.give_up(await world.slash("guess", words="bold"))
    assert tells(plain(review), "`wold`", "better", "`bold`")
    assert "At par: cold → wold → " in plain(review)
    assert "cord" not in plain(review)
    assert climbed(await world.slash("guess", by=world.admin, words="cord")) == ["cold", "cord"]


async def test_the_recap_and_the_archive_go_round_it_or_mask_it(world, block):
    await world.set_up()
    await world.wait(days=1, hours=2)
    assert "cord" in plain(world.cards()[-1])

    await block("cord wold")
    await world.wait(minutes=1)

    assert "cold → •••• → card → ward → warm" in plain(world.cards()[-1])
    board = await world.slash("archive", number=1)
    for _ in range(2):
        board = await world.click(board, "Hint")
    assert "Play `" in plain(board)
    shown = plain(board) + plain(await world.give_up(board))
    assert "At par: cold → •••• → card" in shown
    assert ("cord" in shown, "wold" in shown) == (False, False)

    await block("warm")
    assert "starts or ends" in plain(await world.slash("archive", number=1))


async def test_no_hint_review_or_map_gives_a_meaning_that_has_it(world):
    await world.rig("cold wold word ward warm")
    board = await world.slash("daily")
    world.sql("INSERT INTO hints SELECT game_id, 'cold', 'wold', 2 FROM games")
    assert "country" in plain(await world.slash("daily"))
    await world.slash("words block", by=world.admin, word="country")

    hint, review = plain(await world.slash("daily")), await world.give_up(board)
    shown = hint + plain(review)
    route_map = plain(await world.give_up(await world.click(review, "Hunt for more")))

    assert "wold" in hint
    assert "wold" in route_map
    assert "`corm`: " in route_map
    assert "country" not in shown + route_map


async def test_a_clue_masks_it(world):
    async def clues():
        return plain(await world.slash("practice", start="cord", end="ward", clues=True))

    assert "Ace or queen" in await clues()
    await world.slash("words block", by=world.admin, word="queen")
    assert "Ace or •••••" in await clues()


async def test_it_is_in_no_hint_or_answer_though_it_was_blocked_in_another_language(world):
    await world.slash("settings language", by=world.admin, language="fr")
    await world.slash("practice", start="mode", end="rude")  # The way at par is through rode.
    await world.slash("settings language", by=world.admin, language="de")
    await world.slash("words block", by=world.admin, word="röde")
    await world.slash("settings language", by=world.admin, language="fr")

    await world.slash("hint")
    hinted = await world.slash("hint")
    shown = plain(hinted) + plain(await world.give_up(hinted))

    assert "💡" in shown
    assert "rode" not in unaccented(shown)
