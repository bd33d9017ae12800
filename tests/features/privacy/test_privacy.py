import asyncio
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.db.schema import current_format, tables_of
from bot.db.sqlite.files import FILE_NAME
from bot.runtime.workers import BusyError
from tests.facts import tells
from tests.world import Server, buttons, ends, plain, text_of

NAME = "unmistakable"


@pytest.fixture
def player(world):
    return world.member(NAME)


async def exported(world, player):
    reply = await world.click(await world.slash("privacy", by=player), "Export my data", player)
    assert reply.ephemeral
    return json.loads(await reply.attachments[0].read())


async def erase(world, player):
    question = await world.click(await world.slash("privacy", by=player), "Erase my data", player)
    assert tells(text_of(question), "remember", "until it closes")
    assert "Erased" in text_of(await world.click(question, "Yes, erase", player))


def files_with_the_name(world):
    """PostgreSQL's files are its own to clean."""
    files = world.location.iterdir() if isinstance(world.location, Path) else []
    return [file for file in files if NAME.encode() in file.read_bytes()]


def tables_holding(world, value):
    tables = [table.name for table in tables_of(current_format())]
    return {
        table for table in tables if any(value in r for r in world.sql(f"SELECT * FROM {table}"))
    }


async def duel(world, challenger, opponent):
    challenge = await world.slash("duel", by=challenger, member=opponent)
    await opponent.click(challenge, label="Accept")
    return [await world.click(challenge, "Play", each) for each in (challenger, opponent)]


async def do_everything(world, player, english):
    """Leaves the player in every table that can hold them."""
    await world.click(await world.slash("daily", by=player), "Hint", player)
    await world.solve(player)
    await world.solve()
    await world.slash("scores void", by=world.admin, member=player)
    await world.slash("scores restore", by=world.admin, member=player)
    await world.slash("practice", by=player)
    theirs, alices = await duel(world, player, world.alice)
    await world.guess_in_box(theirs, " ".join(english.shortest(*ends(theirs))), player)
    begun = await world.click(world.public()[-1], "Play")
    return await world.give_up(alices), begun


async def test_the_export_has_all_of_ones_own_data_and_no_more(world, player, english):
    await do_everything(world, player, english)
    other = Server(world)
    await other.slash("daily", by=other.guild.add_member(player.user))

    data = await exported(world, player)

    assert data["user_id"] == str(player.id)
    assert {row["server_id"] for row in data["servers"]} == {
        str(s.guild.id) for s in (world, other)
    }
    assert [(row["date"], row["points"]) for row in data["results"]] == [("2026-01-01", 9)]
    assert [game["mode"] for game in data["games"]] == ["daily", "practice", "duel", "daily"]
    assert [move["word"] for move in data["moves"]][:5] == world.answer()[1:]
    assert [(hint["stage"], hint["next_word"]) for hint in data["hints"]] == [(1, None)]
    assert [row["is_winner"] for row in data["duels"]] == [True]
    assert [row["action"] for row in data["actions_on_results"]] == ["void", "restore"]
    for secret in [world.alice.id, world.admin.id, "alice", " ".join(other.answer())]:
        assert str(secret) not in json.dumps(data)


async def test_erasing_leaves_only_a_mark_until_the_puzzle_closes(world, player, english):
    await world.set_up()
    alices, begun = await do_everything(world, player, english)
    assert len(tables_holding(world, player.id)) == 7

    await erase(world, player)

    assert tables_holding(world, player.id) == {"played_marks"}
    assert files_with_the_name(world) == []
    assert NAME not in text_of(await world.say("!leaderboard all"))
    assert "alice · 10 pts" in text_of(await world.say("!leaderboard all"))
    assert "0 won · 0 drawn · 1 lost" in text_of(await world.slash("stats"))
    assert "A former player wins" in text_of(await world.click(begun, "Guess"))
    assert "(erased)" in text_of(await world.slash("scores log", by=world.admin))
    assert alices.ephemeral
    for attempt in [world.slash("daily", by=player), world.solve(player)]:
        assert "no second try" in text_of(await attempt)
    await world.wait(days=1, minutes=59)
    assert tables_holding(world, player.id) == {"played_marks"}
    await world.wait(minutes=1)
    assert tables_holding(world, player.id) == set()
    assert "10 points" in text_of(await world.solve(player))


async def test_a_hint_cannot_be_erased_for_a_clean_try_but_a_look_can(world, player):
    await world.click(await world.slash("daily", by=player), "Hint", player)
    old_board = await world.slash("daily")
    for each in (player, world.alice):
        await erase(world, each)

    assert "no second try" in text_of(await world.slash("daily", by=player))
    assert "Guess" in buttons(await world.slash("daily"))
    assert "has been erased" in text_of(await world.click(old_board, "Give up"))


async def test_erasing_ends_open_duels(world, player):
    _, alices = await duel(world, player, world.alice)
    pending = await world.slash("duel", by=player, member=world.admin)

    await erase(world, player)

    assert "has expired" in text_of(await world.click(alices, "Guess"))
    await world.wait(minutes=1)
    assert "from A former player" in text_of(pending)
    for each in (world.alice, world.admin):
        await erase(world, each)
    assert world.sql("SELECT * FROM duels") == []


async def test_a_typed_privacy_acts_only_for_whoever_presses(world, player):
    await world.solve(player)
    page = await world.say("!privacy", by=player)

    mine = await world.click(page, "Export my data")
    question = await world.click(page, "Erase my data", player)
    assert (mine.ephemeral, question.ephemeral) == (True, True)
    assert json.loads(await mine.attachments[0].read())["results"] == []
    assert "Nothing was erased" in text_of(await world.click(question, "Keep it", player))
    await world.click(await world.click(page, "Erase my data"), "Yes, erase")
    assert NAME in text_of(await world.say("!leaderboard"))


async def test_privacy_works_in_a_dm(world, player):
    await world.solve(player)
    user = player.user
    await user.send_dm("!privacy")
    question = await user.click(user.dm_channel.last_message, label="Erase my data")
    await user.click(question.response, label="Yes, erase")
    assert tables_holding(world, player.id) == {"played_marks"}


async def test_a_server_is_deleted_30_days_after_it_removes_the_bot(world, player, english):
    staying = Server(world)
    await staying.solve()
    kept = {
        table: world.sql(f"SELECT * FROM {table}") for table in ["puzzles", "moves", "word_sets"]
    }
    await world.set_up()
    await world.slash("words allow", by=world.admin, word="colz")
    await do_everything(world, player, english)
    await world.slash("words upload", by=world.admin, file=("w.txt", b"unmistakable"))

    world.env.backend.remove_guild(world.guild.id)
    await world.wait(days=29, hours=23)
    assert len(tables_holding(world, world.guild.id)) == 19
    await world.wait(hours=1)

    assert tables_holding(world, world.guild.id) == tables_holding(world, player.id) == set()
    assert {table: world.sql(f"SELECT * FROM {table}") for table in kept} == kept
    assert files_with_the_name(world) == []
    assert "alice · 10 pts" in plain(await staying.say("!leaderboard all"))


async def test_a_removal_during_downtime_counts_from_when_it_is_noticed(world):
    await world.solve()
    await world.env.bot.close()
    del world.env.backend.guilds[world.guild.id]
    await world.restart(days=40)
    await world.wait(days=29)
    assert "results" in tables_holding(world, world.guild.id)
    await world.wait(days=1)
    assert tables_holding(world, world.guild.id) == set()


async def test_no_outage_and_no_return_deletes_a_server(world):
    await world.solve()
    world.sql("UPDATE servers SET left_at = ?", int(world.env.now().timestamp()))
    await world.restart(days=40)  # It was added back while the bot was down.

    world.env.backend.emit("GUILD_DELETE", {"id": str(world.guild.id), "unavailable": True})
    await world.wait(minutes=1)
    await world.wait(days=40)

    assert world.env.bot.get_guild(world.guild.id).unavailable
    assert world.sql("SELECT left_at FROM servers") == [(None,)]
    assert "results" in tables_holding(world, world.guild.id)


async def test_a_server_that_only_practised_is_deleted_too(world):
    await world.slash("practice")
    world.env.backend.remove_guild(world.guild.id)
    await world.wait(days=30)
    assert tables_holding(world, world.guild.id) == tables_holding(world, world.alice.id) == set()


@pytest.mark.database("sqlite")
async def test_an_erasure_during_a_backup_leaves_the_disk_once_that_is_done(world, player):
    await world.solve(player)
    with closing(sqlite3.connect(world.location / FILE_NAME)) as backup:
        backup.execute("BEGIN").execute("SELECT * FROM players")
        await erase(world, player)
    await world.wait(minutes=1)
    assert files_with_the_name(world) == []


async def test_a_player_has_one_export_under_way_at_a_time(features):
    export = features.privacy.service.export
    first, second, anothers = await asyncio.gather(
        *(export(user_id, "".join) for user_id in (1, 1, 2)), return_exceptions=True
    )

    assert [type(each) for each in (first, second, anothers)] == [str, BusyError, str]
    assert await export(1, "".join) == first
