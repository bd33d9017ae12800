"""The hunt, clues, the world daily and challenges, in a real browser."""

import pytest
from playwright.async_api import expect

from bot.sources.languages import clues
from tests.features.webboard.rig import BOB, CYD, public


@pytest.mark.slow
async def test_the_map_turns_up_as_ladders_are_found(host, open_board):
    player = await open_board(await host.link())
    face_down = player.frame.locator(".map .is-face-down")
    await player.step("cord", "card", "ward", "warm")
    await expect(face_down).to_have_count(2)

    await player.press("Hunt for more")
    await player.step("cord")
    await player.press("Map")
    await player.sees("found 1 of the 3 ladders at par")
    await player.press("Keep hunting")
    await player.step("word", "worm", "warm")
    await player.sees("A new ladder!")
    await expect(face_down).to_have_count(0)

    await player.press("Hunt for more")
    await player.press("Map")
    await player.press("Hunt later")
    await player.sees("A perfect climb")
    await player.press("Show all")
    await player.touch(player.frame.locator("dialog .is-danger"))
    await player.sees("All 7 ladders at par")
    await expect(face_down).to_have_count(0)
    await expect(player.button("Hunt for more")).to_have_count(0)


async def test_no_word_that_is_face_down_reaches_the_page(host, client):
    alice, bob = await client(), await client(BOB)
    assert (await alice.call(f"games/{alice.game}/end-hunt", {}))[0] == 409
    await alice.play("cord", "card", "ward", "warm")
    _status, shown = await alice.call(f"games/{alice.game}/map")

    assert [w for w in ("word", "wold", "wald", "worm", "corm") if f"'{w}'" in str(shown)] == []
    assert (await bob.call("games", {"mode": "hunt", "game": alice.game}))[0] == 404


@pytest.mark.slow
async def test_the_finish_leads_to_clues_and_to_the_world(host, open_board):
    link = await host.link()
    await host.guess("cord card ward warm")
    player = await open_board(link)
    await player.press("With clues")
    await player.sees("Clue: ")
    for word in host.answer_to(player.page.url)[1:-1]:
        await expect(player.frame.locator(".status")).to_have_text(f"Clue: {clues()[word]}")
        await player.step(word)
    await player.sees("One more letter")

    player = await open_board(link)
    await player.press("World daily")
    await player.sees("World daily #")
    await player.step(*host.answer_to(player.page.url)[1:])
    await player.sees("You are the first to finish")
    await player.sees("day streak")


@pytest.mark.slow
async def test_a_challenge_shows_its_standings(host, open_board):
    card = public(await host.server.slash("challenge", start="dog", end="cat", by=CYD))
    await host.server.press(card, "Play", by=BOB)
    await host.guess("dot cot cat", by=BOB)
    player = await open_board((await host.server.press(card, "Play")).link)
    await player.step("cog", "cot", "cat")
    await player.sees("2 players have finished")


@pytest.mark.slow
async def test_a_pair_of_ones_own_is_begun_from_the_finish(host, open_board):
    link = await host.link()
    await host.guess("cord card ward warm")
    player = await open_board(link)
    await player.press("Your own pair")
    for start, end, answer in [
        ("cold", "heat", "could give away"),
        ("snwo", "melt", "not in the word list"),
        ("llama", "horse", "No ladder from"),
        ("Dog ", "cat.", "DOG → CAT"),
    ]:
        await player.frame.get_by_label("First word").fill(start)
        await player.frame.get_by_label("Last word").fill(end)
        await player.page.keyboard.press("Enter")
        await player.sees(answer)
    await player.step("cog")
    await player.stands_on("cog")
