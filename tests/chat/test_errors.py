import re

import discord
import pytest

from bot.chat.errors import APOLOGY, OUT_OF_DATE
from bot.custom_ids import CustomId
from bot.errors import InputError
from bot.features.solver import rules
from bot.sources.languages import english
from tests.facts import tells
from tests.world import text_of


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("wrold hello", ["`wrold`", "word list", "`world`"]),
        ("cold warmer", ["`cold`", "4", "`warmer`", "6", "same length"]),
        ("emoji water", ["No ladder", "`emoji`", "`water`", "`emoji`", "no neighbors"]),
        ("water ocean", ["No ladder", "`water`", "`ocean`", "`ocean`", "group", "9"]),
        ("cold warm avoid:crod", ["word list", "anyway", "`crod`"]),
    ],
)
async def test_each_failure_has_its_own_message(world, text, facts):
    assert tells(text_of(await world.say(f"!ladder {text}")), *facts)


async def test_missing_or_bad_arguments_get_usage_with_an_example(world):
    too_many = ",".join("abc" + letter for letter in "abcdefghijklmnopqrstu")
    for arguments, *facts in [
        ("", "missing"),
        ("cold", "two words"),
        ("cold to", "two words"),
        ("cold warm hot", "`hot`", "not an option"),
        ("cold warm avoid:cord vai:word", "`vai`", "not an option"),
        ("via:word cold warm", "two words first"),
        ("cold warm avoid:", 'after "avoid"'),
        ("cold warm via:word,ward", "one word", "via"),
        (f"cold warm avoid:{too_many}", "20", "21"),
    ]:
        problem, usage, example = text_of(await world.say(f"!ladder {arguments}")).splitlines()
        assert tells(problem, *facts)
        assert usage.startswith("Usage: `!ladder start end")
        assert example == "Example: `!ladder cold warm`"
    assert "Example: `!neighbors cold`" in text_of(await world.say("!neighbors"))


async def test_a_mistake_by_slash_is_answered_privately(world):
    reply = await world.slash("ladder", start="cold warm", end="hot")
    assert reply.ephemeral
    assert text_of(reply).endswith("Example: `/ladder start:cold end:warm`")


async def test_other_commands_chatter_and_other_bots_get_silence(world):
    for text in ["!roll 2d6", "!", "!!!", "ladder cold warm", '!"unclosed']:
        assert await world.say(text) is None
    robot = world.guild.add_member(world.env.create_user("robot", bot=True))
    await robot.send(world.channel, "!ladder cold warm")
    await robot.send(world.channel, world.env.bot.user.mention)
    assert not world.requests("POST", "/messages")


async def test_users_text_never_pings_formats_or_overflows(world):
    for text in [
        "@everyone",
        world.alice.mention,
        "a`b``**c**```d",
        "[x](https://example.com)",
        "{0}{x}a",
        "a\u202eb",
        "x" * 1900,
    ]:
        for reply in [
            await world.say(f"!ladder {text} warm"),
            await world.say(f"!ladder cold warm {text}"),
            await world.slash("neighbors", word=text * 3),
        ]:
            outside_code = re.sub("`[^`]+`", "", text_of(reply))
            assert not set(outside_code) & set("`@*[]<{\u202e"), text_of(reply)
            assert "@everyone" not in text_of(reply)
            assert len(text_of(reply)) < 300
    for request in world.requests("POST", "/messages"):
        assert request.json["allowed_mentions"] == {"parse": []}
    for request in world.requests("POST", "/callback"):
        assert request.json["data"]["allowed_mentions"] == {"parse": []}


async def test_a_slur_is_not_echoed(world):
    slur = min(word for word in english().blocked if len(word) == 6)
    for text in [
        "ladder {} warmer",
        "ladder {}'s bigger",
        "ladder cold warm {}",
        "ladder cold warm avoid:{}",
        "ladder cold warm via:{} word",
        "neighbors you {}",
        "leaderboard {}",
    ]:
        reply = await world.say("!" + text.format(slur.title()))
        assert "******" in text_of(reply)
        assert slur not in text_of(reply).lower()


async def test_a_fault_is_logged_and_answered_by_prefix_slash_and_button(world, monkeypatch):
    answer = await world.say("!ladder cold warm")
    monkeypatch.setattr(rules, "ladder_page", lambda *_: 1 / 0)

    replies = [
        await world.say("!ladder cold warm"),
        await world.slash("ladder", start="cold", end="warm"),
        await world.click(answer, "Next"),
    ]

    assert [text_of(reply) for reply in replies] == [APOLOGY] * 3
    errors = world.claim_errors()
    assert [record.exc_info[0] for record in errors] == [ZeroDivisionError] * 3
    assert errors[2].getMessage() == f"Failed in ladder:page (server {world.guild.id})"
    assert "neighbors" in text_of(await world.say("!neighbors cold"))


async def post_button(world, custom_id):
    view = discord.ui.View(timeout=None).add_item(
        discord.ui.Button(label="Go", custom_id=custom_id)
    )
    view.stop()
    await world.env.settle()
    return await world.env.bot.get_channel(world.channel.id).send(view=view)


@pytest.mark.parametrize(("error", "answer"), [(InputError("No."), "No."), (KeyError(), APOLOGY)])
async def test_modals_take_the_same_path(world, error, answer):
    async def show_modal(interaction):
        modal = discord.ui.Modal(title="Test", custom_id="test:submit")
        modal.add_item(discord.ui.TextInput(label="Text", custom_id="text"))
        modal.stop()
        await interaction.response.send_modal(modal)

    async def fail(interaction):
        raise error

    world.env.bot.router.add(CustomId("test:open"), show_modal)
    world.env.bot.router.add(CustomId("test:submit"), fail)
    shown = await world.alice.click(await post_button(world, "test:open"), label="Go")

    reply = (await world.alice.submit_modal(shown, {"text": "x"})).response

    assert (text_of(reply), reply.ephemeral) == (answer, True)
    assert len(world.claim_errors()) == (answer == APOLOGY)


async def test_an_unknown_button_is_answered(world):
    reply = await world.click(await post_button(world, "gone:1"), "Go")
    assert text_of(reply) == OUT_OF_DATE


async def test_a_typed_command_is_answered_after_a_long_rate_limit(world, monkeypatch):
    send, limits = discord.TextChannel.send, [discord.RateLimited(0.01)]

    async def limited(*arguments, **options):
        if limits:
            raise limits.pop()
        return await send(*arguments, **options)

    monkeypatch.setattr(discord.TextChannel, "send", limited)
    await world.say("!ladder cold warm")
    await world.env.advance_time(1)

    assert (limits, ["4 steps" in text_of(each) for each in world.public()]) == ([], [True])
