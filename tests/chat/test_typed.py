"""Commands and words as phones and people really type them."""

import pytest

from bot.engine.tokens import split_words
from tests.facts import tells
from tests.features.words.test_words import SPANISH, lines, upload
from tests.world import climbed, plain

pytestmark = pytest.mark.database("sqlite")


@pytest.mark.parametrize(
    "typed",
    [
        *("co**r**d", "__*cord*__", "~~cord~~", "`cord`", "||cord||", "co||r||d", "\\*cord\\*"),
        "[co**r**d](<https://en.wiktionary.org/wiki/cord>)",
        *("co\u200brd", "\u200ecord\u200f", "\u2068cord\u2069", "co\xadrd", "cord\u3164"),
        *("cord🔥", "👍🏽 cord ❤️", "cord👨‍👩‍👧", "cord <:tada:123456789012345678>", "🇬🇧cord"),
        *("¡cord!", "#cord", "cord。", "「cord」", "cord%", "cord/"),
        *("ｃｏｒｄ", "𝐜𝐨𝐫𝐝", "𝒸ℴ𝓇𝒹", "ⓒⓞⓡⓓ", "CORD"),
    ],
)
def test_one_word_however_it_is_dressed(typed):
    assert split_words(typed) == ["cord"]


def test_what_stands_between_words_still_parts_them():
    assert split_words("||cord||||card||➡️ward，warm") == ["cord", "card", "ward", "warm"]


async def test_the_bots_own_answer_can_be_pasted_as_a_guess(world):
    ladder = (await world.say("!ladder dog cat")).content.splitlines()[1]
    await world.rig("cold cord card ward warm")

    assert "**" in ladder
    assert "3 steps" in plain(await world.say(f"!ladder {ladder.split()[0]} **c**at"))
    board = await world.slash("guess", words="cold → co**r**d → c**a**rd")
    assert climbed(board) == ["cold", "cord", "card"]


async def test_a_letter_that_the_list_lacks_is_folded_for_every_command(world, wordladder):
    await world.rig("cold cord card ward warm")

    assert "CAFE → FINE" in plain(await world.say("!ladder café ﬁne avoid:cáre"))
    assert "MASS has" in plain(await world.say("!neighbors Maß"))
    assert climbed(await world.slash("guess", words="cørd")) == ["cold", "cord"]
    assert "would give away" in plain(await world.say("!ladder cöld wärm"))
    assert "Blocked: ||cafe||" in plain(await world.say("!words block café", by=world.admin))
    assert wordladder("solve", "café", "care").out.endswith("cafe → care\n")


async def test_a_letter_that_the_list_has_is_kept(world):
    await upload(world, lines(f"{SPANISH} ano cana"))

    assert "AÑO has" in plain(await world.say("!neighbors añó"))
    assert tells(plain(await world.say("!neighbors ñana")), "`ñana`", "word list")
    assert "CAÑA has" in plain(await world.say("!neighbors can\u0303a"))


async def test_a_command_is_answered_however_a_phone_dresses_it(world):
    await world.rig("cold cord card ward warm")
    await world.say("!settings prefix w.", by=world.admin)
    assert "Prefix: `w.`" in plain(await world.say("W.settings show.", by=world.admin))
    await world.say("w.settings prefix w!", by=world.admin)

    for text in [
        "W!daily",
        "w!daily.",
        "w!Daily!",
        "\u200ew!daily 🎉",
        "w!**daily**",
        "||w!daily||",
    ]:
        assert "Nobody else sees" in plain(await world.say(text)), text
    for steps, text in enumerate(["||w!guess cord||", "w!guess ||card||.", "W!guess, ward"], 1):
        assert f"{steps} step" in plain(await world.say(text)), text
    assert "Word length: 5" in plain(await world.say("w!settings length 5.", by=world.admin))
    for text in ["w!!daily", "`w!daily`", "wow!daily", "w!dailyish"]:
        assert await world.say(text) is None, text


async def test_a_command_that_is_corrected_soon_is_run_once(world):
    message = await world.alice.send(world.channel, "!pratice")
    for text in ["!practice 4", "!practice 4", "!Practice 4 🎉"]:
        await world.alice.edit(message, text)
    assert (len(world.public()), len(world.sql("SELECT * FROM games"))) == (1, 1)

    message = await world.alice.send(world.channel, "!ladder dog cta")
    await world.alice.edit(message, "!ladder dog cat")
    assert "DOG → CAT" in plain(world.public()[-1])

    await world.wait(minutes=3)
    await world.alice.edit(message, "!ladder dog cot")
    assert len(world.public()) == 3

    message = await world.alice.send(world.channel, "!practice")
    await world.restart(seconds=5)
    await world.alice.edit(message, "!practice.")
    assert len(world.public()) == 4


async def test_nothing_that_follows_a_command_is_dropped_in_silence(world):
    await world.rig("cold cord card ward warm")
    await world.wait(days=1, hours=2)

    for text, *facts in [
        ("daily 1", "Archive #1 · alice"),
        ("daily #2", "Daily #2 · alice"),
        ("daily 12", "#1 to #1"),
        ("daily please", "`please`", "number"),
        ("archive 1 2", "not understand", "`2`"),
        ("privacy erase", "not understand", "`erase`", "did nothing"),
        ("privacy erase", "Usage", "`!privacy`"),
        ("hint 2", "not understand", "`2`"),
    ]:
        assert tells(plain(await world.say(f"!{text}")), *facts), text
    refusal = await world.say("!settings post off tomorrow", by=world.admin)
    assert tells(plain(refusal), "not understand", "`tomorrow`")
    await world.say("!words block wold", by=world.admin)
    for text in ["!words reset *", "!words reset .", "!words reset 🎉"]:
        assert "I need a word" in plain(await world.say(text, by=world.admin))
    assert tells(plain(await world.say("!leaderboard month 11")), "no leaderboard", "`month 11`")
    both = f"!stats {world.alice.mention} {world.admin.mention}"
    assert "one person" in plain(await world.say(both))


async def test_a_number_may_be_joined_to_a_command_that_takes_one(world):
    await world.rig("cold cord card ward warm")
    for text, answer in [
        ("!daily1", "Daily #1"),
        ("!Daily#1", "Daily #1"),
        ("!remind18:00 paris", "18:00 `Europe/Paris`"),
        ("!settings hour9", "09:00"),
        ("!settings length5", "Word length: 5"),
        ("!settings prefix1", "no setting"),
    ]:
        assert answer in plain(await world.say(text, by=world.admin)), text


async def test_any_argument_may_have_punctuation_but_a_name_is_tried_as_typed_first(world):
    await world.rig("cold cord card ward warm")
    for name in ["sam", "sam."]:
        world.member(name)

    for text, answer in [
        ("!stats sam.", "Stats · sam.\n"),
        ("!stats alice.", "Stats · alice\n"),
        ("!daily ||1||!", "Daily #1"),
        ("!settings post off!", "Saved."),
        ("!settings hour **9**!", "09:00"),
        ("!settings timezone **UTC+2**\u200e.", "UTC+02:00"),
        ("!setup general UTC + 3", "09:00 `UTC+03:00`"),
        ("**!guess cord**", "1 step"),
        ("！guess:card", "2 steps"),
        ("!guess||ward||", "3 steps"),
        ("!give up", "Give up?"),
        ("!give-up", "Give up?"),
        ("!words allow café", "Allowed"),
        ("!words block café", "Blocked"),
        ("!words reset café", "Taken back"),
    ]:
        assert answer in plain(await world.say(text, by=world.admin)), text
