import asyncio
import threading
from io import BytesIO

import discord
import pytest
from PIL import Image

from bot.chat import replies
from bot.features.solver import rules
from bot.features.words.service.vocabularies import Vocabularies
from bot.runtime.workers import Workers
from tests.facts import tells
from tests.world import buttons, plain, text_of

COLD_TO_WARM = (
    "**COLD → WARM** · 4 steps\n"
    "cold → co**r**d → c**a**rd → **w**ard → war**m**\n"
    "1 of 7 shortest ladders."
)


async def test_prefix_and_slash_give_the_same_public_answer(world):
    typed = await world.say("!ladder cold warm")
    slashed = await world.slash("ladder", start=" Cold", end="“WARM”")

    assert text_of(typed) == text_of(slashed) == COLD_TO_WARM
    assert not slashed.ephemeral
    assert typed.reference is not None
    assert buttons(typed) == ["Next", "Map"]


async def test_the_ways_people_type_it(world):
    for text in [
        "!Ladder COLD, Warm",
        "!ladder cold,warm",
        "!ladder cold -> warm",
        "!ladder cold->warm",
        "!ladder cold —> warm",
        "!ladder cold → warm",
        "!ladder cold => warm",
        "!ladder cold to warm",
        "!ladder from cold to warm?",
        "!ladder from cold warm",
        "!ladder cold into warm",
        "!ladder cold and warm",
        "!ladder cold 👉 warm",
        "!ladder start:cold end:warm",
        "!ladder “cold” ‘warm’",
        '!ladder "cold warm',
        "! ladder  cold\nwarm.",
        "!ladder ||cold|| `warm`",
        f"{world.env.bot.user.mention} ladder cold warm",
    ]:
        assert text_of(await world.say(text)) == COLD_TO_WARM, text


@pytest.mark.parametrize(
    ("typed", "options"),
    [
        ("everyday", {"everyday": True}),
        ("--edits", {"edits": True}),
        ("avoid:cord,card", {"avoid": "cord, card"}),
        ("Avoid: cord, card via: word", {"avoid": "cord,card", "via": "word"}),
        ("via=bold everyday:true edits:no", {"via": "bold", "everyday": True}),
    ],
)
async def test_options_by_prefix_match_options_by_slash(world, english, typed, options):
    expected = english.solve("cold", "warm", **options)

    reply = await world.say(f"!ladder cold warm {typed}")

    assert " → ".join(expected.best) in plain(reply)
    assert "Options:" in text_of(reply)
    slashed = await world.slash("ladder", start="cold", end="warm", **options)
    assert text_of(slashed) == text_of(reply)


async def test_a_switch_may_come_first(world):
    assert "Options: `everyday`" in text_of(await world.say("!ladder --everyday cold to warm"))


async def test_a_typed_quiet_word_is_shown_but_never_linked(world):
    assert "\nshit → shi**p**\n" in text_of(await world.say("!ladder shit ship"))
    assert "heil" not in plain(await world.say("!ladder head tail"))


async def test_words_that_look_like_options_or_commands_are_words(world):
    assert "edits → exits" in plain(await world.say("!ladder edits exits"))
    assert "play → clay" in plain(await world.say("!ladder play clay"))


async def test_the_same_word_twice_is_no_steps(world):
    reply = await world.say("!ladder cold cold")
    title, ladder, note = plain(reply).splitlines()
    assert (title, ladder, "the same word" in note) == ("COLD → COLD · 0 steps", "cold", True)
    assert buttons(reply) == []


async def test_rare_words_link_to_wiktionary_and_bring_the_everyday_ladder(world, english):
    reply = await world.say("!ladder stone money")

    assert "(<https://en.wiktionary.org/wiki/sooky>)" in text_of(reply)
    assert "wiki/smoke" not in text_of(reply)
    everyday = english.solve("stone", "money", everyday=True)
    assert f"In everyday words · {everyday.steps} steps\n{' → '.join(everyday.best)}" in plain(
        reply
    )
    assert tells(text_of(await world.say("!ladder zebra horse")), "no ladder", "everyday")


async def test_a_rare_end_alone_brings_no_second_ladder(world):
    reply = await world.say("!ladder wold cold")
    assert "wiki/wold" in text_of(reply)
    assert "everyday" not in text_of(reply)


async def test_paging_visits_every_ladder_with_its_options_across_a_restart(world, english):
    avoid = "wold,wald,bold,fold,gold,hold,mold,sold,told,colt,cola,coed,clod,worn,warn,warp,wars"
    message = await world.say(f"!ladder cold warm avoid:{avoid},edits")
    await world.restart()

    seen = [plain(message).splitlines()[2]]
    while "Next" in buttons(message):
        message = await world.click(message, "Next", by=world.member(f"reader{len(seen)}"))
        seen.append(plain(message).splitlines()[2])

    assert seen == [" → ".join(x) for x in english.solve("cold", "warm", avoid=avoid).ladders()]
    assert "4 of 4 shortest" in text_of(message)
    assert "3 of 4 shortest" in text_of(await world.click(message, "Previous"))
    assert len(world.channel.history()) == 2


async def test_the_map_is_a_private_picture_with_its_words_in_text(world):
    shown = await world.click(await world.say("!ladder dog cat"), "Map")

    assert shown.ephemeral
    assert "dog → dot → cot → cat" in plain(shown)
    [picture] = shown.attachments
    assert "cog, dot" in picture.description
    assert Image.open(BytesIO(await picture.read())).format == "PNG"


async def test_slow_work_is_deferred_and_still_answered(world, monkeypatch):
    use = Vocabularies.use

    async def slowly(*arguments):
        await asyncio.sleep(0.1)
        return await use(*arguments)

    monkeypatch.setattr(replies, "SECONDS_BEFORE_DEFERRING", 0.01)
    monkeypatch.setattr(Vocabularies, "use", slowly)
    await world.slash("words block", by=world.admin, word="zebra")  # Its own words take a thread.
    world.env.http_requests.clear()

    result = await world.alice.slash(world.channel, "ladder", start="cold", end="warm")
    [callback] = world.requests("POST", "/callback")
    assert callback.json["type"] == discord.InteractionResponseType.deferred_channel_message.value
    assert text_of(result.response) == COLD_TO_WARM

    shown = await world.click(result.response, "Map")
    assert (shown.ephemeral, len(shown.attachments)) == (True, 1)
    await world.click(result.response, "Next")
    assert "2 of 7" in text_of(result.response)


@pytest.mark.parametrize("question", ["cold warm", "cold warm edits", "cold wqrm"])
async def test_no_search_runs_on_the_event_loop(world, monkeypatch, question):
    page, threads = rules.ladder_page, []

    def watched(*arguments):
        threads.append(threading.current_thread())
        return page(*arguments)

    async def in_worker(self, owner, work, *_):
        return await asyncio.to_thread(work)

    monkeypatch.setattr(rules, "ladder_page", watched)
    monkeypatch.setattr(Workers, "run", in_worker)
    await world.say(f"!ladder {question}")

    assert [thread is threading.current_thread() for thread in threads] == [False]


@pytest.mark.slow
async def test_a_long_ladder_of_rare_words_loses_its_links_and_not_its_rungs(world, english):
    reply = await world.say("!ladder atlases cabaret")

    assert len(text_of(reply)) <= 2000
    assert " → ".join(english.solve("atlases", "cabaret").best) in plain(reply)


async def test_neighbors(world, english):
    reply = await world.say("!Neighbours “Cold”")

    title, everyday, rare = plain(reply).splitlines()
    assert title == f"COLD has {len(english.neighbors('cold'))} neighbors"
    listed = everyday.split(", ") + rare.removeprefix("Rare: ").split(", ")
    assert sorted(listed) == english.neighbors("cold")
    assert "wold" in rare
    assert text_of(await world.slash("neighbors", word="cold")) == text_of(reply)
    assert "has no neighbors" in text_of(await world.say("!neighbors emoji"))


async def test_autocomplete(world):
    async def offered(option, typed, command="ladder", **filled):
        choices = await world.alice.autocomplete(world.channel, command, option, typed, **filled)
        assert len(choices) <= 25
        return [choice["value"] for choice in choices]

    assert len(await offered("start", "")) == 25
    assert (await offered("start", "WOLD"))[0] == "wold"
    assert "cold" in await offered("word", "col", command="neighbors")
    assert {len(word) for word in await offered("end", "wa", start="cold")} == {4}
    assert "warmer" in await offered("end", "warm", start="cold", edits=True)
    assert await offered("via", "word", start="cold") == ["word"]
    assert await offered("avoid", "cord, card", start="cold") == ["cord,card"]
    assert await offered("avoid", "cord," * 30 + "car") == []
    assert await offered("start", "zzzz@") == []
    assert (await offered("start", "dike"))[0] == "dike"
    assert "shit" not in await offered("end", "shi", start="cold")
