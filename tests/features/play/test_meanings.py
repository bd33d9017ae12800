"""A rare word's meaning is shown where the word is."""

from bot.sources.meanings import meaning_of
from tests.world import plain, text_of

CORM = meaning_of("corm", "en")


def reads(message):
    return plain(message).replace("\\", "")


async def test_a_review_explains_its_rare_words_and_no_others(world):
    await world.rig("cold cord corm worm warm")
    board = await world.slash("daily")
    assert CORM not in reads(board)
    done = reads(await world.give_up(board))
    assert f"`corm`: {CORM}" in done
    assert "`worm`" not in done


async def test_a_hint_gives_the_meaning_with_the_word_or_else_a_link(world, monkeypatch):
    await world.rig("cord corm worm")
    await world.slash("daily")
    [(game_id,)] = world.sql("SELECT game_id FROM games")
    world.sql("INSERT INTO hints VALUES (?, 'cord', 'corm', 1)", game_id)
    first = await world.slash("daily")
    assert CORM not in reads(first)
    second = await world.click(first, "Hint")
    assert (CORM in reads(second), "wiktionary" in text_of(second)) == (True, False)

    monkeypatch.setattr("bot.features.play.view.meanings._meaning_if_rare", lambda *word: None)
    assert "en.wiktionary.org/wiki/corm" in text_of(await world.slash("daily"))
