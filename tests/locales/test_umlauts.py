"""German from a keyboard with no umlauts."""

import pytest

from bot import WordIndex
from bot.engine.lexicon import Lexicon
from bot.engine.tokens import spelled_for, umlaut_spellings
from bot.features.relay.rules.relay import Verdict
from bot.features.relay.rules.search import judge
from bot.features.words.service.in_worker import vocabulary_of
from bot.sources.languages import built_in, language_of
from tests.world import climbed, ends, plain


def test_a_pair_is_an_umlaut_unless_the_word_has_it():
    expected = {
        **{"loewe": "löwe", "baer": "bär", "fueße": "füsse", "hoersaele": "hörsäle"},
        **{"hörsaele": "hörsäle", "knaeuel": "knäuel", "feuer": "feuer", "caesar": "caesar"},
        "loefe": "loefe",
    }
    assert {typed: spelled_for(built_in("de"), typed) for typed in expected} == expected
    assert spelled_for(built_in("en"), "bluest", 5) == "bluest"
    assert language_of("de").key("Loewe") == "loewe"


def test_a_known_length_decides():
    german = built_in("de")
    assert spelled_for(german, "caesar", 5) == "cäsar"
    assert [spelled_for(german, word, 4) for word in ("loefe", "feuer")] == ["löfe", "feuer"]
    assert spelled_for(Lexicon.of(["löwe"]), "loefe") == "löfe"


def test_many_pairs_give_few_spellings():
    assert len(umlaut_spellings("aeoeue" * 600)) <= 32


def test_the_library_the_command_line_and_the_relay(wordladder):
    assert WordIndex.builtin("de").shortest("Loewe", "moewe") == ["löwe", "möwe"]
    assert "möwe" in wordladder("neighbors", "loewe", "--language", "de").out
    assert judge(("möwe",), "löwe", "loewe", vocabulary_of("de")) == ("löwe", Verdict.TARGET)


@pytest.mark.database("sqlite")
async def test_every_command_that_takes_a_word(world):
    await world.say("!settings language de", by=world.admin)
    assert "LÖWE → HÖHE" in plain(await world.say("!ladder loewe hoehe avoid:moewe"))
    assert "möwe" in plain(await world.say("!neighbors loewe"))
    assert "löwe" in plain(await world.say("!define loewe")).lower().split()[0]
    choices = await world.alice.autocomplete(world.channel, "ladder", "end", "moew", start="loewe")
    assert [choice["value"] for choice in choices] == ["möwe"]

    assert ends(await world.slash("practice", start="moewe", end="hoehe")) == ("möwe", "höhe")
    assert climbed(await world.slash("guess", words="loewe loese")) == ["möwe", "löwe", "löse"]


@pytest.mark.database("sqlite")
async def test_the_spoiler_guard_sees_the_umlauts(world):
    await world.say("!settings language de", by=world.admin)
    await world.rig("möwe löwe löse")
    warning = plain(await world.say("!ladder möwe löse"))
    assert "MÖWE" not in warning
    assert plain(await world.say("!ladder moewe loese")) == warning


@pytest.mark.database("sqlite")
async def test_a_ruling_takes_them_too(world):
    await world.say("!settings language de", by=world.admin)
    for command, is_word in [("block", False), ("reset", True)]:
        await world.say(f"!words {command} loewe", by=world.admin)
        assert ("möwe" in plain(await world.say("!neighbors löwe"))) == is_word
