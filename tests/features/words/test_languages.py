"""Uploads in other languages."""

import pytest

from bot import WordIndex
from bot.sources.languages import built_in, spelling
from tests.facts import tells
from tests.world import plain

pytestmark = pytest.mark.database("sqlite")
TURKISH = ["KIR", "KİR", "KIZ", "KIL", "KİL", "DİL", "DİZ", "BİZ", "BİR", "SIR", "SIZ"]


async def upload(world, words):
    file = ("words.txt", "\n".join(words).encode())
    return plain(await world.slash("words upload", by=world.admin, file=file))


def familiar(code):
    return [spelling(word, code) for word, level in built_in(code).levels(4).items() if level <= 20]


async def test_it_gets_its_languages_letters_and_offensive_lists(world):
    report = await upload(world, [*familiar("es"), "puta", "negro", "negra", "sudaca"])
    assert "looks like Español" in report
    assert ("puta" in report, "sudaca" in report, "negro" in report) == (True, True, False)
    assert "CAFÉ" in plain(await world.say("!neighbors cafe"))
    assert "puta" not in plain(await world.say("!neighbors ruta"))
    await world.slash("daily")
    assert world.sql("SELECT word_language FROM puzzles") == [("es",)]


async def test_a_word_that_is_only_ever_capitalised_is_no_end_even_in_a_copy(world, tmp_path):
    words = ["Cat", "cot", "Cot", "cog", "Dog", "dig", "big", "Bin"]
    assert tells(await upload(world, words), "3 words", "capitalized")
    for _ in range(8):
        await world.slash("practice")
    ends = {word for pair in world.sql("SELECT start_word, end_word FROM puzzles") for word in pair}
    assert ends <= {"cot", "cog", "dig", "big"}

    with world.env.time_context():
        _, copy = await world.features.words.lists.copy(world.guild.id)
    (path := tmp_path / "copy.csv").write_text(copy)
    for index, has_bin in [(WordIndex.read(path), False), (WordIndex(words), True)]:
        assert any("bin" in each.ladder for each in index.puzzles(3, par=2)) == has_bin
    assert "capital" not in await upload(world, [word.title() for word in words])


async def test_turkish_capitals_are_lower_cased_rightly(world, tmp_path):
    await upload(world, TURKISH)
    assert "kır → kir" in plain(await world.say("!ladder KIR KİR"))
    assert "KİR has" in plain(await world.say("!neighbors kir"))
    await world.slash("practice", start="KIZ", end="KİL")
    assert "not an option" not in plain(await world.say("!ladder KIR DİL EDITS VIA:KİR"))
    assert "kız → kıl → kil" in plain(await world.slash("guess", words="KIL KİL"))

    (path := tmp_path / "words.txt").write_text("\n".join(TURKISH))
    assert WordIndex.read(path).shortest("KIR", "KİR") == ["kır", "kir"]
    path.write_text("\n".join(["İzmir", "Idaho", *familiar("en")]))
    assert "idaho" in [*WordIndex.read(path)]


@pytest.mark.slow
async def test_german_nouns_are_not_names_and_italian_is_not_portuguese(world):
    assert tells(await upload(world, [*familiar("de"), "Hans"]), "1 word", "capitalized")
    italian = "casa cosa però pero papa papà cane pane vino mare sole luna notte acqua fuoco uomo"
    assert "looks like" not in await upload(world, [*italian.split(), "donna", "occhi", "gatto"])
    answer = await world.slash("settings language", by=world.admin, language="es")
    assert tells(plain(answer), "uploaded list", "stays")


async def test_a_ruling_from_before_a_change_of_language_takes_its_letters(world):
    await world.slash("words allow", by=world.admin, word="café zété")
    await world.slash("settings language", by=world.admin, language="fr")
    assert "ÉTÉ a" in plain(await world.say("!neighbors été"))
    assert "zete" in plain(await world.say("!neighbors tête"))
