"""Whatever follows a command, the real bot answers it, with no apology and no error in its log."""

from collections import Counter
from random import Random

import pytest

from bot.chat.typed.usage import _samples
from bot.sources.languages import CODES, english
from tests.features.relay.conftest import no_waiting  # noqa: F401
from tests.features.relay.playing import state, turn
from tests.fuzz.mutation import EFFORT, mutated
from tests.world import text_of

MESSAGE_LIMIT = 2000
MORE_EXAMPLES = [
    "cold warm everyday edits avoid:cord,card via:word",
    "from snow to melt with clues",
    "2026-03-01 cold warm title:Spring",
    "14 february cold warm",
    "<@{alice}> 1-2 reason: a solver",
    "<#{channel}> UTC+5:30 9pm",
    "streak 7 <@&{role}>",
    "message <#{channel}>",
    "9:30 pm Paris",
    "column:2 sheet:Words",
]
DATES = [
    *("2027-02-14", "Sunday the 14th of Feb 2027", "29.02.", "12/31/26", "tomorrow", "friday"),
    *("1º de maio", "le 1er août", "übermorgen", "14 de febrero de 2027"),
]
HOURS = ["9pm", "21:00", "noon", "18h", "7 Uhr abends", "9 de la noche", "9:30 a.m. UTC+5:30"]
# These read free text by rules of their own, so each gets a share of the tries to itself.
FREE_TEXT = {
    "race": ["3 60", "rounds:10 seconds:300", "5 rounds of 90s", "2 min"],
    "relay": ["cord", "**Cord!**"],
    "define": ["wold", "Café", "||cold||"],
    "schedule add": [f"{date} snow melt Thaw" for date in DATES],
    "schedule remove": DATES,
    "settings hour": HOURS,
    "remind": [f"{hour} New York" for hour in HOURS],
}
EACH_LANGUAGE = [CODES[0], *(pytest.param(code, marks=pytest.mark.slow) for code in CODES[1:])]


async def check_the_answer(world, admin, channel, command, arguments):
    text = f"{command} {arguments}"

    answers = await world.answers_to(f"<@{world.env.bot.user.id}> {text}", channel, admin)

    assert world.claim_errors() == [], text
    assert answers or world.env.bot.get_command(command).extras.get("ignores_other_text"), text
    assert all(map(text_of, answers)), text


@pytest.mark.database("sqlite")
@pytest.mark.parametrize("language", EACH_LANGUAGE)
async def test_a_damaged_command(world, language):
    rng, bot = Random(language), world.env.bot
    ids = {"alice": world.alice.id, "channel": world.channel.id, "role": world.role("prize").id}
    commands = sorted(bot.walk_commands(), key=str)
    fields = _samples(language) | {
        "member": f"<@{ids['alice']}>",
        "channel": f"<#{ids['channel']}>",
        "role": f"<@&{ids['role']}>",
        "date": "14 February 2026",
    }
    own = {each: each.extras["example"].format_map(fields) for each in commands}
    examples = [*own.values(), *(each.format(**ids) for each in MORE_EXAMPLES)]
    admin = world.senior_admin()
    await world.solve()

    for number in range(40 * EFFORT):
        if number % 40 == 0:  # A command may have changed the language.
            channel = world.guild.create_text_channel(f"fuzz-{number}")
            await world.slash("settings language", by=admin, language=language)
        command = rng.choice(commands)
        example = rng.choice([own[command]] * 2 + [rng.choice(examples)])
        text = mutated(example, rng, MESSAGE_LIMIT - 50, examples)
        await check_the_answer(world, admin, channel, str(command), text)


@pytest.mark.slow
@pytest.mark.database("sqlite")
@pytest.mark.parametrize("language", CODES)
async def test_damaged_dates_hours_races_turns_and_words_to_define(world, language):
    rng, admin = Random(language), world.senior_admin()
    await world.slash("settings language", by=admin, language=language)
    for number in range(EFFORT):
        channel = world.guild.create_text_channel(f"fuzz-{number}")
        await world.slash("settings relay", by=admin, channel=channel)
        for command, examples in [*FREE_TEXT.items()] * 3:
            text = mutated(rng.choice(examples), rng, rng.choice([60, 1900]), examples)
            await check_the_answer(world, admin, channel, command, text)


@pytest.mark.slow
@pytest.mark.database("sqlite")
async def test_a_damaged_turn_counts_only_if_its_reaction_says_so(world):
    rng, links, accepted, reactions = Random(1), english().links(4), Counter(), set()
    players = [world.member(f"player{number}") for number in range(10)]
    for number in range(40 * EFFORT):
        if number % 40 == 0:
            channel = world.guild.create_text_channel(f"fuzz-{number}")
            await world.slash("settings relay", by=world.admin, channel=channel)
        word, player = rng.choice(sorted(links[state(world)[0]])), players[number % 10]
        text = mutated(word, rng, MESSAGE_LIMIT) if number % 4 else word
        if not text.strip():  # Discord sends no empty message.
            continue

        reactions.add(reaction := await turn(world, text, player, seconds=11, channel=channel))

        accepted[player.id] += reaction in ("✅", "🎯", "🟡")
        credited = world.sql("SELECT user_id, words FROM relay_players")
        assert (Counter(dict(credited)), world.claim_errors()) == (accepted, []), text
    assert (accepted.total() > 0, "" in reactions) == (True, True)


@pytest.mark.parametrize("text", ["!stats @", "!duel @", "!scores unban @ ember"])
async def test_an_at_sign_alone_names_nobody(world, text):
    assert "Mention them with @." in text_of(await world.say(text, by=world.admin))


@pytest.mark.database("sqlite")
async def test_a_digit_that_is_no_number_opens_no_race(world):
    for text in ("²", "rounds:10 seconds:30²0"):
        assert "Give the number of rounds" in text_of(await world.say(f"!race {text}"))
