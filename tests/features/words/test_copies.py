"""No list is lost without a copy, and a copy can be loaded again."""

from tests.facts import tells
from tests.features.words.test_words import CHAIN, SPANISH, lines
from tests.world import plain

STORED = ["SELECT length, levels FROM word_list_parts", "SELECT word, is_allowed FROM rulings"]


async def upload(world, name, data, channel=None):
    """Returns all that the bot answers."""
    channel = channel or world.channel
    before = len(world.public(channel))
    await world.admin.send(channel, "!words upload", attachments=[(name, data)])
    return world.public(channel)[before:]


async def test_a_second_upload_hands_back_the_first_with_its_rulings_and_both_load_again(world):
    await upload(world, "first.txt", lines(SPANISH))
    await world.say("!words allow ñoño", by=world.admin)
    await world.say("!words block cero", by=world.admin)
    before = [sorted(world.sql(sql)) for sql in STORED]

    copy, report = await upload(world, "second.txt", lines(CHAIN))
    files = [(file.filename, await file.read()) for file in copy.attachments]
    assert ("`first.txt`, 24 words" in plain(copy), plain(report)[:6]) == (True, "Saved.")
    await world.say("!words reset", by=world.admin)
    assert [world.sql(sql) for sql in STORED] == [[], []]
    for name, data in files:
        await upload(world, name, data)

    assert [name for name, _data in files] == ["words.csv", "rulings.csv"]
    assert [sorted(world.sql(sql)) for sql in STORED] == before


async def test_rulings_saved_by_a_spreadsheet_load_and_a_bad_row_loads_nothing(world):
    [answer] = await upload(world, "r.csv", b"word,ruling\nzoot,allowed\ncold,maybe\n")
    assert ("`cold,maybe`" in plain(answer), world.sql(STORED[1])) == (True, [])

    saved = '"Word";"Ruling"\r\nZoot;Allowed\r\n;\r\ncold;blocked\r\n'.encode("utf-8-sig")
    await upload(world, "r.csv", saved)
    assert [sorted(world.sql(sql)) for sql in STORED] == [[], [("cold", 0), ("zoot", 1)]]


async def test_where_no_copy_can_be_attached_it_asks_before_replacing(world):
    await upload(world, "first.txt", lines(SPANISH))
    channel = world.channel_without("attach_files")

    [question] = await upload(world, "second.txt", lines(CHAIN), channel)
    assert world.sql("SELECT file_name FROM word_lists") == [("first.txt",)]
    assert "Manage Server" in plain(await world.click(question, "Replace with no copy"))
    await world.click(question, "Replace with no copy", by=world.admin)

    assert world.sql("SELECT file_name FROM word_lists") == [("second.txt",)]


async def test_settings_show_the_length_that_the_list_has_made_the_daily_take(world):
    await upload(world, "first.txt", lines(SPANISH))
    page = plain(await world.say("!settings length 5", by=world.admin))

    assert tells(page, "Word length: 4", "5 letters")


async def test_a_ruling_that_changes_nothing_says_only_that(world):
    answer = plain(await world.say("!words allow cold", by=world.admin))
    assert (answer.startswith("In the list already"), answer.count("cold")) == (True, 1)
