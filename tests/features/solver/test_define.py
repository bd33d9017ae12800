from tests.world import text_of

LINK = "https://en.wiktionary.org/wiki/"


async def test_prefix_and_slash_give_the_meaning_its_source_and_a_link(world):
    slashed = await world.slash("define", word=" “WOLD” ")
    answer = text_of(slashed)

    assert all(fact in answer for fact in ["WOLD", "rolling country", "WordNet", f"<{LINK}wold>"])
    assert not slashed.ephemeral
    for typed in ["!define wold", "!Define ||**Wold**||?", "!define wöld"]:
        assert text_of(await world.say(typed)) == answer


async def test_a_word_with_no_meaning_gets_the_link_and_a_rude_one_gets_neither(world):
    long = text_of(await world.say("!define zymotically"))
    assert "no meaning" in long
    assert f"{LINK}zymotically" in long

    rude = text_of(await world.say("!define shit"))
    assert "rude" in rude
    assert "shit" not in rude.lower()


async def test_what_is_not_one_listed_word_is_refused_as_text(world):
    for typed, fact in [
        ("woldd", "`woldd` is not in the word list. Did you mean"),
        ("abbo", "`****` is not in the word list"),
        ("@everyone [a](b)", "one word"),
    ]:
        answer = text_of(await world.slash("define", word=typed))
        assert fact in answer
        assert not any(each in answer for each in ["abbo", "@everyone", LINK])


async def test_a_word_that_the_server_blocks_is_not_shown_even_in_a_meaning(world):
    assert "plural of bort" in text_of(await world.say("!define borts"))
    await world.slash("words block", by=world.admin, word="bort")

    assert "`****` is not in the word list" in text_of(await world.say("!define bort"))
    assert "no meaning" in text_of(await world.say("!define borts"))


async def test_another_language_gets_its_own_wiktionary_and_no_english_meaning(world):
    await world.say("!settings language fr", by=world.admin)

    assert "fr.wiktionary.org/wiki/caf%C3%A9" in text_of(await world.say("!define CAFE"))
    assert "WordNet" not in text_of(await world.say("!define pain"))
