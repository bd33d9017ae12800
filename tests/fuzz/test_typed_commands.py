"""Whatever follows a command, the real bot answers it, with no apology and no error in its log."""

from random import Random

import pytest

from bot.sources.languages import CODES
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


@pytest.mark.database("sqlite")
@pytest.mark.parametrize(
    "language", [CODES[0], *(pytest.param(code, marks=pytest.mark.slow) for code in CODES[1:])]
)
async def test_a_damaged_command(world, language):
    rng, bot = Random(language), world.env.bot
    ids = {"alice": world.alice.id, "channel": world.channel.id, "role": world.role("prize").id}
    commands = sorted(bot.walk_commands(), key=str)
    examples = [each.extras["example"] for each in commands]
    examples += [each.format(**ids) for each in MORE_EXAMPLES]
    admin = world.senior_admin()
    await world.solve()

    for turn in range(40 * EFFORT):
        if turn % 40 == 0:  # A short history is quicker to search.
            channel = world.guild.create_text_channel(f"fuzz-{turn}")
            await world.slash("settings language", by=admin, language=language)
        command = rng.choice(commands)
        example = rng.choice([command.extras["example"]] * 2 + [rng.choice(examples)])
        text = f"<@{bot.user.id}> {command} {mutated(example, rng, MESSAGE_LIMIT - 50, examples)}"
        before = len(channel.history())

        await admin.send(channel, text)

        answers = [each for each in channel.history()[before:] if each.author.bot]
        assert world.claim_errors() == [], text
        assert answers, text
        assert all(map(text_of, answers)), text


@pytest.mark.parametrize("text", ["!stats @", "!duel @", "!scores unban @ ember"])
async def test_an_at_sign_alone_names_nobody(world, text):
    assert "Mention them with @." in text_of(await world.say(text, by=world.admin))
