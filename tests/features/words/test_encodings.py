"""An upload whose encoding was guessed is saved only once its admin has seen its accents."""

import pytest

from bot.engine.snapshot import unpack
from bot.features.words.chat import upload as conversation
from tests.features.words.test_words import CHAIN, lines, typed
from tests.world import components_of, plain

pytestmark = pytest.mark.database("sqlite")

ITALIAN = ("parole.txt", "parlò\nperò\npuò\nmangiò\nchiesa\n".encode("cp1252"))
RULINGS = ("rulings.csv", "Word;Ruling\r\nCafé;allow\r\n".encode("cp1252"))
CONFIRM = "They look right"


def saved(world):
    parts = world.sql("SELECT levels FROM word_list_parts")
    return {word for (levels,) in parts for word in unpack(levels)}


async def slashed(world, file, by=None):
    answers = await (by or world.admin).slash(world.channel, "words upload", file=file)
    return [answers.response, *answers.followups][-1]


async def pick(world, question, encoding, by=None):
    [menu] = [each for each in components_of(question) if "options" in each]
    by = by or world.admin
    return (await by.select(question, [encoding], custom_id=menu["custom_id"])).response


async def confirm_as(world, question, encoding, by=None):
    by = by or world.admin
    return await by.click(await pick(world, question, encoding, by), label=CONFIRM)


@pytest.mark.slow
@pytest.mark.parametrize("upload", [typed, slashed])
async def test_the_old_list_stays_until_the_words_are_confirmed_in_the_chosen_encoding(
    world, upload
):
    await upload(world, ("old.txt", lines(CHAIN)))
    question = await upload(world, ITALIAN)
    question = await pick(world, question, "Windows-1251")
    assert "`perт`" in plain(question)
    question = await pick(world, question, "Windows-1252")
    assert "`però`" in plain(question)
    assert saved(world) == set(CHAIN.split())

    copy, report = (await world.admin.click(question, label=CONFIRM)).followups
    assert saved(world) == {"parlò", "però", "può", "mangiò", "chiesa"}
    assert (len(copy.attachments), "5 words" in plain(report)) == (1, True)
    assert report.ephemeral == (upload is slashed)


@pytest.mark.slow
async def test_damaged_utf8_can_be_taken_without_its_damaged_word(world):
    question = await typed(world, ("ord.txt", "björn\nräv\nälg\n".encode() + b"h\xe4st\n"))
    [report] = (await confirm_as(world, question, "UTF-8")).followups
    assert (saved(world), "damaged" in plain(report)) == ({"björn", "räv", "älg"}, True)


@pytest.mark.slow
async def test_a_list_and_its_rulings_are_each_asked_about_before_either_is_saved(world):
    await confirm_as(world, await typed(world, ITALIAN, RULINGS), "Windows-1252")
    question = world.public()[-1]
    assert "`rulings.csv`" in plain(question)
    assert (saved(world), world.sql("SELECT word FROM rulings")) == (set(), [])

    await confirm_as(world, question, "Windows-1252")
    assert "però" in saved(world)
    assert world.sql("SELECT word, is_allowed FROM rulings") == [("café", 1)]


@pytest.mark.slow
async def test_where_no_copy_can_be_attached_that_question_follows(world):
    await typed(world, ("old.txt", lines(CHAIN)))
    channel = world.channel_without("attach_files")
    await confirm_as(world, await typed(world, ITALIAN, channel=channel), "Windows-1252")
    assert saved(world) == set(CHAIN.split())

    await world.click(world.public(channel)[-1], "Replace with no copy", by=world.admin)
    assert "però" in saved(world)


async def test_a_named_encoding_is_not_asked_about(world):
    await typed(world, ITALIAN, options="encoding:cp1252")
    assert "però" in saved(world)


@pytest.mark.slow
async def test_a_moderator_who_may_upload_may_answer(world):
    await world.grant("words", world.alice)
    question = await slashed(world, ITALIAN, by=world.alice)
    await confirm_as(world, question, "Windows-1252", by=world.alice)
    assert "però" in saved(world)


async def test_only_an_admin_may_answer(world):
    question = await typed(world, RULINGS)
    assert "Manage Server" in plain(await pick(world, question, "UTF-8", by=world.alice))
    assert "Manage Server" in plain(await world.click(question, CONFIRM))
    assert world.sql("SELECT word FROM rulings") == []

    await world.click(question, CONFIRM, by=world.admin)
    assert len(world.sql("SELECT word FROM rulings")) == 1


@pytest.mark.slow
@pytest.mark.parametrize("since", ["a restart", "a long wait", "another upload"])
async def test_an_old_question_saves_nothing_and_says_what_to_do(world, since):
    question = await typed(world, ITALIAN)
    if since == "a restart":
        await world.restart()
    elif since == "a long wait":
        await world.wait(seconds=conversation.QUESTION_LASTS + 1)
    else:
        await typed(world, ("other.txt", "año\nniño".encode("cp1252")))

    assert "upload it again" in plain(await pick(world, question, "UTF-8"))
    assert "upload it again" in plain(await world.click(question, CONFIRM, by=world.admin))
    assert saved(world) == set()
