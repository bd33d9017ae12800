import gzip
from itertools import pairwise, product
from string import ascii_lowercase

import pytest

from bot import WordIndex
from bot.chat import reply as reply_module
from bot.engine.limits import MEGABYTE
from bot.features.words.service import cache as word_cache
from bot.features.words.service import upload_process
from bot.sources.languages import english
from tests.facts import tells
from tests.world import Server, ends, plain, text_of

SPANISH = """
    niño nido nado dado dudo duro puro pura cura cara casa caña baña baño paño palo pelo celo cero
    pero perro año amo ama
"""
CHAIN = "niño nido nado dado dudo duro"
SLUR = min(word for word in english().blocked if len(word) == 4)
RUDE = min(word for word in english().quiet if len(word) == 4)


def lines(words):
    return "\n".join(words.split()).encode()


async def upload(server, data, name="palabras.txt", **options):
    """Returns the last answer, since a copy of any earlier list comes first."""
    answers = await server.admin.slash(server.channel, "words upload", file=(name, data), **options)
    return text_of([answers.response, *answers.followups][-1])


async def typed(world, *files, options="", channel=None):
    """Uploads by prefix, and returns the last answer."""
    channel = channel or world.channel
    await world.admin.send(channel, f"!words upload {options}", attachments=[*files])
    return world.public(channel)[-1]


async def admin(server, text):
    return text_of(await server.say(text, by=server.admin))


@pytest.mark.slow
async def test_a_spanish_upload_is_played_through_to_a_leaderboard(world):
    report = await upload(world, "\r\n".join([*SPANISH.upper().split(), "a b"]).encode("utf-16"))
    assert tells(report, "24 words", "`palabras.txt`")
    assert "can make" in report
    assert tells(report, "Skipped 1", "space", "`a b`")
    await world.restart()

    assert "niño → nido → nado → dado" in plain(await world.say("!ladder NIÑO dado"))
    assert "word list" in text_of(await world.say("!ladder cold warm"))
    choices = await world.alice.autocomplete(world.channel, "ladder", "start", "ni")
    assert [choice["value"] for choice in choices] == ["nido", "niño"]
    board = await world.slash("daily")
    ladder = WordIndex(SPANISH.split()).shortest(*ends(board))
    assert (f"par {len(ladder) - 1}" in text_of(board), len(board.attachments)) == (True, 1)
    assert "word list" in text_of(await world.guess_in_box(board, "cold"))
    assert "Change letter" in text_of(await world.click(board, "Hint"))
    assert "9 points" in text_of(await world.guess_in_box(board, " ".join(ladder).upper()))
    assert "alice · 9 pts" in text_of(await world.say("!leaderboard"))

    assert set(ends(await world.slash("practice"))) < set(SPANISH.split())
    assert tells(text_of(await world.say("!practice 6")), "Try 4")
    bob = world.member("bob")
    challenge = await world.slash("duel", member=bob)
    await bob.click(challenge, label="Accept")
    assert set(ends(challenge)) < set(SPANISH.split())


async def test_one_server_never_sees_anothers_words(world):
    other = Server(world)
    await upload(world, lines(SPANISH))
    await admin(other, "!words allow colz")

    assert "word list" in text_of(await other.say("!neighbors niño"))
    assert "cold" in text_of(await other.say("!neighbors colz"))
    assert "word list" in text_of(await world.say("!neighbors colz"))
    assert "colz" not in await admin(world, "!words")
    for word in ["niño", "colz"]:
        await world.alice.user.send_dm(f"!neighbors {word}")
        assert "word list" in text_of(world.alice.user.dm_channel.last_message)


@pytest.mark.slow
async def test_changes_reach_the_daily_from_the_next_puzzle(world):
    await world.rig("head heal teal tell tall tail")
    await admin(world, "!words block heal")
    await admin(world, "!words allow hezd")
    assert "word list" in text_of(await world.slash("guess", words="hezd"))
    await upload(world, lines(SPANISH))
    assert "10 points" in text_of(await world.slash("guess", words="heal teal tell tall tail"))

    await world.wait(days=1, hours=1)
    assert set(ends(await world.slash("daily"))) < set(SPANISH.split())
    await world.slash("archive", number=1)
    assert "1 step so far" in text_of(await world.slash("guess", words="heal"))


async def test_allow_block_show_and_reset(world):
    allowed = await admin(world, "!words allow COLZ, zoom")
    assert "Allowed:** colz\n" in allowed
    assert tells(allowed, "already", "zoom")
    assert "||cord, card||" in await admin(world, "!words block cord card")
    await world.restart()
    assert "colz" in plain(await world.say("!neighbors cold"))
    assert "cord" not in plain(await world.say("!ladder cold warm"))
    assert tells(text_of(await world.say("!ladder cord warm")), "`****`", "word list")
    assert "Allowed: colz, zoom\nBlocked: ||card, cord||" in await admin(world, "!words show")

    await admin(world, "!words allow card")
    await admin(world, "!words reset cord")
    assert "cold → cord → card" in plain(await world.say("!ladder cold warm"))
    assert "neither allowed nor blocked" in await admin(world, "!words reset cord")
    assert "Allowed: card, colz, zoom" in await admin(world, "!words reset")
    assert "colz" not in plain(await world.say("!neighbors cold"))
    assert "built-in words already" in await admin(world, "!words reset")
    assert "only letters" in await admin(world, "!words allow <@1>")
    assert tells(await admin(world, "!words add zoom"), "no words command", "`add`")


async def test_a_blocked_word_is_in_no_new_puzzle_and_par_allows_for_it(world):
    await upload(world, lines(f"{CHAIN} nudo"))
    await admin(world, "!words block nudo")
    await world.slash("daily")
    assert sorted(world.answer()) == sorted(CHAIN.split())


async def test_a_reset_hands_back_a_list_that_uploads_the_same(world):
    await upload(world, b"dog 9\ncot 9\ndot 5\ncog 1")
    [copy] = (await world.slash("words reset", by=world.admin)).attachments
    assert "cold → cord" in plain(await world.say("!ladder cold warm"))

    await upload(world, await copy.read(), copy.filename)
    assert "dog → dot → cot" in plain(await world.say("!ladder dog cot"))


async def test_the_offensive_lists_apply_to_an_upload_until_a_word_is_allowed(world):
    assert "is a slur" in await admin(world, f"!words allow {SLUR}")
    near = {word: "q" + word[1:] for word in (SLUR, RUDE)}
    report = await upload(world, lines(" ".join([*near, *near.values()])))
    assert "offensive in English: 2." in report
    assert f"Left out: ||{SLUR}||" in report
    assert tells(report, "never suggest", f"||{RUDE}||")

    async def volunteered():
        return [word in text_of(await world.say(f"!neighbors {near[word]}")) for word in near]

    assert await volunteered() == [False, False]
    await admin(world, f"!words allow {SLUR} {RUDE}")
    assert await volunteered() == [True, True]


@pytest.mark.slow
async def test_a_list_that_makes_no_puzzles_serves_the_solver_alone(world):
    assert "cannot make playable puzzles" in await upload(world, lines("año amo"))
    assert "año → amo" in plain(await world.say("!ladder año amo"))
    assert "10 points" in text_of(await world.solve())


@pytest.mark.slow
async def test_the_daily_takes_the_length_that_the_list_has(world):
    report = await upload(world, lines("кот кит мит мир пир"))
    assert tells(report, "4 letters", "daily", "3")
    assert tells(report, "repeat", "3 days")
    for _ in range(5):
        assert "10 points" in text_of(await world.solve())
        await world.wait(days=1)


@pytest.mark.slow
async def test_letters_that_the_font_lacks_get_text_alone(world):
    await upload(world, lines("一二三 一二四 一五四 六五四"))
    board = await world.slash("daily")
    assert (board.attachments, set(ends(board))) == ([], {"一二三", "六五四"})


@pytest.mark.slow
async def test_options_by_prefix_and_by_slash(world):
    table = ("t.csv", "n;en;es word\n1;cat;gato\n2;cot;pato\n".encode("utf-16"))

    async def answer(options):
        return text_of(await typed(world, table, options=options))

    assert tells(await answer(""), "`column:en`", "`column:'es word'`")
    for options in [
        "column:'es word'",
        "Column: es word",
        "--column 3",
        "column=3 encoding:utf-16",
    ]:
        assert "column `es word`" in await answer(options), options
    assert tells(await answer("es"), "`es`", "not an option")
    assert "column `en`" in await upload(world, table[1], column="en")
    assert "Attach the file" in await admin(world, "!words upload")


@pytest.mark.slow
async def test_a_failed_upload_leaves_the_old_list(world, monkeypatch):
    await upload(world, lines(CHAIN))
    every_string = "\n".join(map("".join, product(ascii_lowercase, repeat=4)))
    for data, *facts in [
        (b"\x89PNG\r\n\x1a\n", "not a text file"),
        (b"", "it is empty"),
        (b"@everyone\n{0}", "`@\u200beveryone` has punctuation"),
        (gzip.compress(b"a" * (64 * MEGABYTE + 1), 1), "unpacks", "64 MB"),
        (every_string.encode(), "too dense", "22,848,800"),
    ]:
        refusal = await upload(world, data, "{x}.txt")
        assert tells(refusal, "cannot use", "`{x}.txt`", *facts)
    monkeypatch.setattr(upload_process, "SECONDS", 0.01)
    assert "more time or memory" in await upload(world, lines("cat"))

    assert "nido" in text_of(await world.say("!neighbors niño"))
    assert "6 words" in await admin(world, "!words show")


@pytest.mark.slow
async def test_a_search_with_too_many_branches_is_refused(world):
    await upload(world, "\n".join(map("".join, product("ab", repeat=12))).encode())
    assert "of 479,001,600 shortest" in text_of(await world.say(f"!ladder {'a' * 12} {'b' * 12}"))

    refusal = await world.say(f"!ladder {'a' * 12} {'a' * 11}b via:{'b' * 12}")
    assert "too many ladders" in text_of(refusal)


async def test_the_cache_is_bounded_by_memory_and_reloads(open_world, monkeypatch):
    monkeypatch.setattr(word_cache, "MEMORY", MEGABYTE)
    world = await open_world()
    cache = world.features.words.cache
    servers = [world, Server(world)]
    for server, word in zip(servers, ["colz", "colq"], strict=True):
        await admin(server, f"!words allow {word}")

    for server, word in [*zip(servers, ["colz", "colq"], strict=True)] * 2:
        assert word in text_of(await server.say("!neighbors cold"))
        assert [each for each in servers if cache.get(each.guild.id)] == [server]
        assert cache.footprint == min(cache.get(server.guild.id).footprint, MEGABYTE)


@pytest.mark.slow
async def test_a_reset_that_can_hand_back_no_copy_asks_first(world):
    await upload(world, lines(CHAIN))
    world.channel = world.channel_without("attach_files")
    question = await world.say("!words reset", by=world.admin)

    assert "Manage Server" in text_of(await world.click(question, "Reset with no copy"))
    assert "nido" in text_of(await world.say("!neighbors niño"))
    await world.click(question, "Reset with no copy", world.admin)
    assert "word list" in text_of(await world.say("!neighbors niño"))


@pytest.mark.slow
async def test_a_ladder_that_winds_on_and_on_is_refused(world):
    letters = [chr(0x4E00 + n) for n in range(1100)]
    snake = [pair for a, b in pairwise(letters) for pair in (a + a, a + b)]
    await upload(world, lines(" ".join(snake)))
    assert "over 2,000 steps" in text_of(await world.say(f"!ladder {snake[0]} {snake[-1]}"))


@pytest.mark.slow
async def test_a_list_too_large_to_hand_back_is_not_dropped_unasked(world, monkeypatch):
    await upload(world, lines(CHAIN))
    monkeypatch.setattr(reply_module, "FILE_LIMIT", 20)
    question = await world.slash("words reset", by=world.admin)

    assert "too large to attach" in text_of(question)
    assert "nido" in text_of(await world.say("!neighbors niño"))
    await world.click(question, "Reset with no copy", world.admin)
    assert "word list" in text_of(await world.say("!neighbors niño"))


async def test_a_refused_change_keeps_the_index_and_a_reset_frees_it(world):
    cache = world.features.words.cache
    await admin(world, "!words allow colz")
    await world.say("!ladder cold warm")
    indexed = cache.get(world.guild.id)

    assert "neither allowed nor blocked" in await admin(world, "!words reset typo")
    assert indexed is cache.get(world.guild.id) is not None

    for _ in range(2):  # The second is refused.
        await admin(world, "!words reset")
        assert "cold → cord" in plain(await world.say("!ladder cold warm"))
        assert cache.get(world.guild.id) is None


@pytest.mark.slow
@pytest.mark.parametrize("word", [SLUR, RUDE], ids=["blocked", "quiet"])
async def test_an_allowed_word_is_shown_on_a_board_and_in_a_duel_result(world, word):
    start, end, far = "ñ" + word[1:], word[:3] + "ñ", "ññ" + word[2:]
    await upload(world, lines(f"{CHAIN} {start} {word} {end} {far}"))
    await admin(world, f"!words allow {word}")
    bob = world.member("bob")
    challenge = await world.slash("duel", member=bob)
    await bob.click(challenge, label="Accept")
    await world.rig(f"{far} {start} {word} {end}")

    board = await world.guess_in_box(await world.click(challenge, "Play"), word)
    assert f"`{word}` changes 2 letters" in text_of(board)
    await world.guess_in_box(board, f"{start} {word} {end}")
    await world.give_up(await world.click(challenge, "Play", by=bob), by=bob)

    result = world.public()[-1]
    assert f": {far} → {start} → {word} → {end}" in plain(result)
    assert len(result.attachments) == 1
