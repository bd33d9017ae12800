import asyncio
import json
import logging
from random import Random

import discord
import pytest

from bot.engine.query import Query
from bot.engine.solver import Solution
from bot.features.relay.rules import search
from bot.features.relay.rules.relay import News, Pair, Relay, Turn
from bot.features.servers.rules.members import Player
from bot.features.words.service.in_worker import vocabulary_of
from tests.features.relay.playing import last_said, rig, state, turn
from tests.world import plain


async def test_it_begins_when_it_is_set_and_a_target_brings_the_next(world, bob):
    await world.slash("settings relay", by=world.admin, channel=world.channel)
    word, target, steps_left = state(world)
    [(par,)] = world.sql("SELECT par FROM relays")
    assert f"{word} → {target} · par {par}".upper() in last_said(world).upper()
    assert (par in (3, 4, 5), steps_left) == (True, 15 + par + 6)

    rig(world, "cold", "warm")
    played = [("Cord.", None), ("CARD!", bob), ("**ward**", None), ("warm", bob)]
    assert [await turn(world, text, by) for text, by in played] == ["✅", "✅", "✅", "🎯"]

    word, target, steps_left = state(world)
    [(par,)] = world.sql("SELECT par FROM relays")
    assert (word, steps_left) == ("warm", 15 + par + 6)
    assert f"WARM → {target.upper()}" in last_said(world)
    overview = plain(await world.say("!relay"))
    assert all(fact in overview for fact in ["WARM →", "record 1", "bob · 2 words"])
    assert "words played 2 · targets reached 1" in plain(await world.slash("stats", by=bob))


async def test_talk_gets_nothing_and_is_kept_nowhere(world, relay, caplog):
    caplog.set_level(logging.DEBUG, logger="bot")
    said = len(world.public())

    talk = ["cord is my guess", "hello", "lmao", "nice", "What?", "1234", "👍"]
    for text in [*talk, "!zzzz", "?cord", "$gold", ".roll"]:
        assert await turn(world, text) == "", text

    assert (len(world.public()), state(world)) == (said, ("cold", "warm", 25))
    assert world.sql("SELECT * FROM relay_players") == world.sql("SELECT * FROM players") == []
    assert "lmao" not in caplog.text


async def test_a_turn_may_come_with_an_emoticon_or_a_servers_emoji(world, relay, bob):
    emoji = "<a:party_parrot_very_fast:1456074443980800029>"
    played = [("cord :D", None), ("¡Card! <3", bob), (f"ward {emoji}", None), ("warm xD", bob)]
    assert [await turn(world, *each) for each in played] == ["✅", "✅", "✅", "🎯"]


async def test_a_prefix_that_is_a_letter_hides_no_turn(world, relay):
    await world.say("!settings prefix c", by=world.admin)
    assert world.env.bot.prefix_in(world.guild.id) == "c"
    assert await turn(world, "cord") == "✅"


async def test_a_rude_word_is_refused_so_the_bot_never_repeats_it(world, relay):
    rig(world, "shot", "warm")

    assert (await turn(world, "shit"), state(world)) == ("🙊", ("shot", "warm", 25))
    await world.say("!relay shit")
    assert not any("shit" in plain(each).lower() for each in world.public())


async def test_it_is_played_in_a_thread_on_an_uploaded_list(world, bob):
    ladder = ["niña", "piña", "pila", "pala", "mala", "malo", "mano", "sano", "seno", "seco"]
    file = ("words.txt", "\n".join(ladder).encode())
    await world.slash("words upload", by=world.admin, file=file)
    parent = world.env.bot.get_channel(world.channel.id)
    await parent.create_thread(name="relay", type=discord.ChannelType.public_thread)
    [thread] = world.channel.threads
    await world.slash("settings relay", by=world.admin, channel=thread)
    assert state(world)[0] in ladder
    rig(world, "niña", "pala")

    assert await turn(world, "piña") == ""
    assert await turn(world, "PIÑA", channel=thread) == "✅"
    assert await turn(world, "Píla.", bob, channel=thread) == "✅"


async def test_a_message_in_another_channel_costs_no_query(world, relay, monkeypatch):
    other = world.guild.create_text_channel("other")
    for method in ("read", "write"):
        monkeypatch.setattr(world.features.runtime.database, method, None)

    sent = await world.alice.send(other, "cord")
    await world.alice.edit(sent, "card")
    monkeypatch.undo()

    assert state(world)[0] == "cold"


async def test_a_refusal_costs_nothing_and_is_explained_once(world, relay, bob):
    await turn(world, "cord")
    said = len(world.public())

    refused = [("card", None), ("cart", bob), ("cold", bob), ("cqrd", bob), ("cart", bob)]
    assert [await turn(world, *each) for each in refused] == ["✋", "❌", "🔁", "❓", "❌"]

    assert (state(world), len(world.public()) - said) == (("cord", "warm", 24), 4)
    assert all("CORD → WARM" in plain(each) for each in world.public()[said:])


async def test_a_dead_end_and_a_blocked_word_are_refused(world, relay, english):
    await world.slash("words block", by=world.admin, word="cord")
    assert await turn(world, "cord") == "❓"

    current, dead_end = next(
        (others[0], word)
        for word in sorted(vocabulary_of("en").lexicon.levels(4))
        if len(others := english.neighbors(word)) == 1 and english.shortest(others[0], "warm")
    )
    rig(world, current, "warm")
    assert await turn(world, dead_end) == "🚧"


async def test_a_word_that_comes_no_closer_sits_its_player_out(world, relay, bob):
    assert await turn(world, "colt") == "🟡"
    assert await turn(world, "cost", bob) == "✅"
    assert await turn(world, "cast") == "🪑"

    assert await turn(world, "cast", seconds=3600) == "✅"
    assert await turn(world, "cart", bob) == "✅"


async def test_of_two_at_once_the_first_counts(world, relay, bob):
    await turn(world, "bold")
    assert await turn(world, "gold", bob, seconds=0) == "🐢"
    assert state(world) == ("bold", "warm", 24)


async def test_turns_that_arrive_out_of_order_are_judged_in_discords(world, relay, bob):
    queue = world.env.bot.get_cog("RelayCog")._turns
    now = int(world.env.now().timestamp())
    first = Turn(10, Player(world.guild.id, world.alice.id, "alice"), "cord", now)
    second = Turn(11, Player(world.guild.id, bob.id, "bob"), "card", now)

    with world.env.time_context():
        outcomes = await asyncio.gather(queue.take(second), queue.take(first))

    assert ([each.verdict for each in outcomes], state(world)[0]) == (["step", "step"], "card")


async def test_the_last_step_ends_the_run_with_a_summary_and_the_next_can_beat_it(
    world, relay, bob
):
    world.sql("UPDATE relays SET steps_left = 4, targets = 2")
    await turn(world, "cord")
    assert "3 steps left" in last_said(world)
    world.sql("UPDATE relays SET steps_left = 1")
    await turn(world, "card", bob)

    summary, statement = world.public()[-2:]
    assert all(fact in plain(summary) for fact in ["2 targets", "2 words", "record 2", "bob"])
    assert len(summary.attachments) == 1
    assert state(world)[0].upper() in plain(statement)
    assert world.sql("SELECT run, targets, record FROM relays") == [(2, 0, 2)]

    rig(world, "ward", "warm")
    world.sql("UPDATE relays SET targets = 2")
    await turn(world, "warm", bob)
    assert "new record" in last_said(world)


async def test_without_reactions_it_says_what_is_missing_and_answers_briefly(world):
    channel = world.channel_without("add_reactions")
    page = await world.slash("settings relay", by=world.admin, channel=channel)
    rig(world, "cold", "warm")

    assert "Add Reactions" in plain(page)
    assert "✅\nCORD → WARM · 24" in plain(await world.say("cord", channel))


async def test_the_command_takes_a_turn_in_public_and_only_in_its_channel(world, relay, bob):
    accepted, refused = [await world.slash("relay", word=word) for word in ("cord", "card")]
    other = world.guild.create_text_channel("other")

    assert (accepted.ephemeral, refused.ephemeral) == (False, True)
    assert "alice: `cord`" in plain(accepted)
    assert world.channel.mention in plain(await world.say("!relay card", other, bob))
    assert state(world)[0] == "cord"


async def test_a_moderator_keeps_someone_out_and_starts_afresh(world, relay, bob):
    await world.slash("scores ban", by=world.admin, member=bob)
    assert (await turn(world, "cord", bob), await turn(world, "cord")) == ("", "✅")

    overview = await world.say("!relay")
    assert "moderator" in plain(await world.click(overview, "New run"))
    for question in [await world.click(overview, "New run", world.admin) for _ in range(2)]:
        await world.click(question, "Yes, end it", world.admin)

    assert world.sql("SELECT run, words FROM relays") == [(2, 0)]


async def test_a_run_is_not_said_to_have_ended_while_the_relay_is_off(world, relay):
    question = await world.click(await world.say("!relay"), "New run", world.admin)
    await world.say("!settings relay off", by=world.admin)

    assert "no relay" in plain(await world.click(question, "Yes, end it", world.admin))


async def test_it_follows_a_blocked_target_and_a_new_language_and_stops(world, relay):
    await world.slash("words block", by=world.admin, word="warm")
    word, target, _ = state(world)
    assert (word, target != "warm", target.upper() in last_said(world)) == ("cold", True, True)

    await world.slash("settings language", by=world.admin, language="es")
    assert world.sql("SELECT word_language, run FROM relays") == [("es", 1)]

    await world.say("!settings relay off", by=world.admin)
    assert await turn(world, state(world)[0]) == ""
    assert "→" not in plain(await world.say("!relay"))


async def test_the_solver_gives_the_pair_only_in_private(world, relay):
    assert "cord" not in plain(await world.say("!ladder cold warm"))
    answer = await world.slash("ladder", start="cold", end="warm")
    assert (answer.ephemeral, "cord" in plain(answer)) == (True, True)


async def test_export_and_erasure_cover_a_players_part(world, relay):
    await turn(world, "cord")
    exported = json.loads(await world.features.privacy.service.export(world.alice.id, "".join))
    assert [each["word"] for each in exported["relay_words"]] == ["cord"]

    await world.erase()

    assert "alice" not in plain(await world.say("!relay", by=world.admin))
    assert (state(world)[0], world.sql("SELECT * FROM relay_players")) == ("cord", [])


@pytest.mark.parametrize("language", ["en", "es", "fr", "pt", "de"])
def test_every_target_is_polite_and_three_to_five_everyday_steps_on(language):
    words, rng, start, used = vocabulary_of(language), Random(1), None, set()
    lexicon = words.lexicon
    for _ in range(40):
        pair = search.next_pair(start, used, [], rng, words)
        solution = Solution(lexicon, Query(pair.start, pair.target, everyday=True))
        assert (solution.steps, pair.par in (3, 4, 5)) == (pair.par, True)
        assert pair.target not in lexicon.quiet | lexicon.not_ends | used
        used.add(start := pair.target)


def test_a_warning_that_was_never_given_lapses_with_the_next_target():
    relay = Relay(1, 2).with_news(News.FEW_STEPS, News.TARGET)
    assert relay.with_pair(Pair("cold", "warm", 4, "en")).news == {News.TARGET}


@pytest.mark.parametrize(
    ("targets", "left", "steps"), [(0, 15, 25), (9, 40, 25), (10, 2, 11), (60, 3, 7), (200, 0, 4)]
)
def test_the_steps_that_a_target_brings(targets, left, steps):
    relay = Relay(1, 2, targets=targets, steps_left=left)
    assert relay.with_pair(Pair("cold", "warm", 4, "en")).steps_left == steps


async def test_a_summary_masks_a_word_that_has_since_been_blocked(world, relay, bob):
    await turn(world, "cord")
    await turn(world, "card", bob)
    await world.slash("words block", by=world.admin, word="cord")
    world.sql("UPDATE relays SET steps_left = 1")
    await turn(world, "ward")

    [picture] = world.public()[-2].attachments
    assert "cold, ••••, card, ward" in picture.description
