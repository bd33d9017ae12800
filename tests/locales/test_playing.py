"""A server in each language, through the real bot."""

import re

import pytest

from bot import WordIndex
from bot.sources.languages import CODES, language_of, shown
from tests.world import Server, buttons, components_of, plain, text_of


async def set_language(world, language):
    return await world.say(f"!settings language {language}", by=world.admin)


async def press(world, message, action):
    [button] = [c for c in components_of(message) if action in c.get("custom_id", "")]
    return (await world.alice.click(message, custom_id=button["custom_id"])).response


@pytest.mark.parametrize("code", CODES[1:])
async def test_a_day_leaves_no_english(world, code, template):
    await set_language(world, code)
    world.speaks(code)
    await world.set_up()
    ladder = world.answer()
    assert all(word in WordIndex.builtin(code) for word in ladder)
    seen = [await press(world, await world.slash("daily"), ":hint")]
    seen.append(await world.slash("guess", words="zzzz"))
    seen.append(await world.slash("guess", words=" ".join(shown(w, code).upper() for w in ladder)))
    assert " → ".join(shown(word, code) for word in ladder) in plain(seen[-1])
    await press(world, seen[-1], ":share")
    await world.slash("duel", member=world.admin)
    await world.wait(days=1, hours=2)
    start, *_, end = language_of(code).example
    for typed in [
        *("help", "help settings", "stats", "leaderboard", "privacy", "practice", "world"),
        *(f"ladder {start} {end} everyday", f"neighbors {start}", "challenge", "remind"),
        *("settings", "words", "scores void alice 1", "scores log", "schedule list"),
    ]:
        assert await world.say(f"!{typed}", by=world.admin), typed

    messages = [*seen, *world.public()]
    shown_text = "\n".join(f"{text_of(each)} {' · '.join(buttons(each))}" for each in messages)
    shown_text = re.sub(r"`.*?`|<.*?>", "", shown_text).replace("Word Ladder", "")
    english = " ".join(str(each.id) for each in template if not each.context)
    phrases = re.compile(r"(?=\b([a-z]{2,} [a-z]{3,})\b)")
    assert {*phrases.findall(english)} & {*phrases.findall(shown_text)} == set()
    assert world.sql("SELECT points FROM results") == [(9,)]


async def test_private_answers_follow_the_player_and_public_ones_the_server(world):
    await set_language(world, "Spanish")
    world.speaks("de")
    board = await world.solve()
    assert "Gelöst" in plain(board)
    await world.click(board, "Teilen")
    for command, options in [("leaderboard", {}), ("stats", {}), ("neighbors", {"word": "gato"})]:
        await world.slash(command, **options)
    titles = [plain(each).split()[0] for each in world.public()[1:]]
    assert titles == ["Reto", "Clasificación", "Estadísticas", "GATO"]
    assert "Wortliste" in plain(await world.slash("neighbors", word="zzzz"))

    world.speaks("ja")
    assert "Reto diario" in plain(await world.slash("daily"))
    assert "Daily #1" in plain(await Server(world).slash("daily"))


async def test_a_change_waits_for_the_next_puzzle_and_keeps_scores_and_games(world):
    await world.set_up()
    await world.rig("cold cord card ward warm")
    await world.slash("guess", words="cord")
    assert "Langue\xa0: Français" in plain(await set_language(world, "francais"))
    assert "10 points" in plain(await world.slash("guess", words="card ward warm"))
    await world.restart(days=1, minutes=1)

    assert "Streak: 2" in plain(await world.solve())
    assert world.sql("SELECT word_language FROM puzzles ORDER BY puzzle_id") == [("en",), ("fr",)]
    assert "Énigme n°" in plain(world.public()[-1])


@pytest.mark.database("sqlite")
async def test_letters_follow_each_languages_word_games(world):
    for code, typed, expected in [
        ("fr", "neighbors cafe", "CAFÉ"),
        ("fr", "voisins CŒUR", "COEUR"),
        ("es", "ladder ano año", "ano → año"),
        ("pt", "neighbors ACAO", "AÇÃO"),
        ("de", "ladder Fuß FUSS", "FUSS → FUSS"),
        ("de", "ladder schon schön", "schon → schön"),
    ]:
        await set_language(world, code)
        assert expected in plain(await world.say(f"!{typed}")), typed
    assert "(<https://de.wiktionary.org/wiki/" in text_of(await world.say("!neighbors hase"))


@pytest.mark.database("sqlite")
async def test_a_ladders_options_outlast_its_language(world):
    await set_language(world, "fr")
    answer = await world.say("!ladder jour soir avoid:joue")
    await set_language(world, "en-GB")
    await set_language(world, "fr")
    assert "avoid:joue" in plain(await press(world, answer, ":map"))
    assert "Choisis English, Deutsch" in plain(await set_language(world, "klingon"))


async def test_each_language_has_its_own_world_daily(world):
    await set_language(world, "pt")
    await world.slash("world")
    await world.slash("world", language="de")
    world.speaks("es")
    await world.alice.user.slash("world")
    sql = "SELECT language, ladder FROM world_days JOIN puzzles USING (puzzle_id) ORDER BY 1"
    ladders = dict(world.sql(sql))
    assert [*ladders] == ["de", "es", "pt"]

    start, *_, end = ladders["pt"].split()
    assert "reto mundial" in plain(await world.slash("ladder", start=start, end=end))
    assert "mundial" not in plain(await Server(world).slash("ladder", start=start, end=end))


@pytest.mark.database("sqlite")
async def test_clued_ladders_stay_english_and_say_so(world):
    await set_language(world, "es")
    world.speaks("es")
    assert "Definiciones en inglés" in plain(await world.slash("practice", clues=True))
    assert world.sql("SELECT word_language FROM puzzles") == [("en",)]


async def test_a_reminder_keeps_the_language_in_which_it_was_set(world):
    world.speaks("pt")
    await world.slash("remind", hour=9)
    await world.wait(hours=10)
    assert "Diário #1" in plain(world.alice.user.dm_channel.last_message)


@pytest.mark.database("sqlite")
async def test_what_is_typed_can_be_in_the_servers_language(world):
    for code, typed, expected in [
        ("es", "ayuda escalera", "`!escalera gato luna`"),
        ("es", "clasificación mes", "este mes"),
        ("es", "escalera gato luna comunes evitar:gata", "Opciones: `everyday avoid:gata`"),
        ("es", "ladder ángel árbol", "`ángel`"),
        ("es", "schedule add 14 de febrero gato luna", "14 feb"),
        ("es", "remind a las 9 Ciudad de México", "09:00 .+America/Mexico_City"),
        ("fr", "schedule add demain jour soir", "2 janv."),
        ("fr", "settings role aucun", "Enregistré"),
        ("fr", "settings post non", "Enregistré"),
        ("fr", "remind 18h Londres", "18:00 .+Europe/London"),
        ("de", "remind 7 Uhr Deutschland", "07:00 .+Europe/Berlin"),
        ("de", "remind aus", "Erinnerung aus"),
        ("de", "settings", "2 geplante Rätsel"),
    ]:
        await set_language(world, code)
        assert re.search(expected, plain(await world.say(f"!{typed}", by=world.admin))), typed


@pytest.mark.database("sqlite")
async def test_away_from_a_server_practice_follows_the_player(world):
    world.speaks("es")
    await world.alice.user.slash("practice")
    assert world.sql("SELECT word_language FROM puzzles") == [("es",)]
    page = plain((await world.alice.user.slash("help", command="escalera")).response)
    assert "`/escalera inicio:cold final:warm`" in page
