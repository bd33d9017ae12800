import csv
import gzip
import io
from datetime import UTC, datetime
from random import Random

import pytest

from bot.chat import reply as reply_module
from bot.features.scores.service import moderation as moderation_service
from tests.facts import tells
from tests.features.scores.test_cheats import shown
from tests.world import Server, buttons, plain, text_of


@pytest.fixture
def bob(world):
    return world.member("bob")


async def admin(world, text):
    return plain(await world.say(text, by=world.admin))


async def table(world, period):
    lines = plain(await world.say(f"!leaderboard {period}", by=world.admin)).splitlines()
    return [line for line in lines if line[0] == "`" and "not ranked" not in line]


async def play(world, *days):
    """Each day is the players who solve it."""
    for players in days:
        for player in players:
            await world.solve(player)
        await world.wait(days=1)
    await world.wait(hours=1)


async def test_totals_and_streaks_follow_a_void_and_its_restore(world, bob):
    await play(world, *[[world.alice, bob]] * 3)
    before = [await table(world, period) for period in ("week", "month", "all", "streak")]

    assert tells(await admin(world, f"!scores void {bob.mention} #2"), "streak", "1")
    await world.restart()
    for period in ("week", "month", "all"):
        assert await table(world, period) == ["`1` alice · 30 pts ⭐3", "`2` bob · 20 pts ⭐2"]
    assert await table(world, "streak") == ["`1` alice · 3 days", "`2` bob · 1 day"]
    assert "Played 2" in text_of(await world.slash("stats", member=bob))

    restored = await world.slash("scores restore", by=world.admin, member=bob)
    assert tells(text_of(restored), "#2", "bob", "counts again")
    assert restored.ephemeral
    assert [await table(world, period) for period in ("week", "month", "all", "streak")] == before


async def test_a_voided_result_is_final_and_leaves_the_recap(world, bob):
    await world.set_up()
    await world.solve(bob)
    await world.wait(days=1, hours=2)
    await world.solve(bob)
    assert "🏆 bob" in text_of(world.cards()[-1])

    await admin(world, "!scores void bob 1")
    assert tells(await admin(world, "!scores void bob"), "#2", "bob", "no longer")
    await world.wait(minutes=1)

    assert "bob" not in text_of(world.cards()[-1])
    board = await world.solve(bob)
    assert ("voided this" in text_of(board), "Share" in buttons(board)) == (True, False)
    assert await table(world, "all") == await table(world, "streak") == []


async def test_someone_who_has_left_can_be_voided_by_id(world, bob):
    await world.solve(bob)
    world.guild.remove_member(bob)
    assert "Voided" in await admin(world, f"!scores void {bob.id}")


async def test_an_excused_day_mends_past_and_current_streaks(world, bob):
    await play(world, [world.alice, bob], [], [world.alice])
    assert await table(world, "streak") == ["`1` alice · 1 day"]

    assert "breaks nobody's streak" in await admin(world, "!scores excuse 2")
    assert await table(world, "streak") == ["`1` alice · 2 days"]
    await world.slash("scores excuse", by=world.admin, number=3)
    assert await table(world, "streak") == ["`1` alice · 2 days", "`2` bob · 1 day"]


async def test_mistakes_are_named_and_not_recorded(world, bob):
    assert "no daily puzzle yet" in await admin(world, "!scores excuse 1")
    await play(world, [bob])
    other = Server(world)
    await other.solve(other.guild.add_member(world.alice.user))
    for text, *facts in [
        ("void alice", "no results"),
        ("void bob", "no result", "#2", "latest", "#1"),
        ("restore bob", "None", "voided"),
        ("restore bob 1", "is not voided"),
        ("void bob one", "`one`", "not the number"),
        (f"void {10**19 - 1}", "no results"),
        ("excuse 3", "Today's is #2"),
        ("excuse 0", "no Daily #0"),
        ("", "Usage: `!scores pulse|void|restore"),
    ]:
        assert tells(await admin(world, f"!scores {text}"), *facts), text
    assert "Nothing has been recorded" in await shown(world, "log")


async def test_who_did_what_is_recorded(world, bob):
    await world.solve(bob)
    for text in ["scores void bob", "scores restore bob"] * 5 + [
        "scores excuse 1",
        "words block ox",
    ]:
        await admin(world, f"!{text}")

    log = await world.slash("scores log", by=world.admin)
    deeds = [line.split(" ", 1)[1] for line in text_of(log).splitlines()[1:]]
    assert deeds[:3] == [
        f"{world.admin.mention} blocked ||ox||",
        f"{world.admin.mention} excused #1",
        f"{world.admin.mention} restored #1 of {bob.mention}",
    ]
    assert deeds[-1] == "Older: `/scores log page:2`"
    assert world.requests("POST", "/callback")[-1].json["data"]["allowed_mentions"]["parse"] == []
    assert (await shown(world, "log 2")).count("#1 of") == 2
    other = Server(world)
    assert "Nothing" in await shown(other, "log")


async def test_the_export_is_private_and_leaves_out_what_is_voided(world, bob, monkeypatch):
    await world.solve(world.member("=cmd()"))
    await world.solve(bob)
    await admin(world, "!scores void bob")

    by_slash = await world.slash("scores export", by=world.admin)
    offer = await world.say("!scores export", by=world.admin)
    assert "only for the person" in text_of(await world.click(offer, "Send it to me"))
    by_button = await world.click(offer, "Send it to me", world.admin)

    for reply in (by_slash, by_button):
        rows = csv.DictReader(io.StringIO((await reply.attachments[0].read()).decode()))
        assert reply.ephemeral
        assert [(row["name"], row["points"]) for row in rows] == [("'=cmd()", "10")]
    assert not any(message.attachments for message in world.public())

    monkeypatch.setattr(reply_module, "FILE_LIMIT", 10)
    assert "too large" in text_of(await world.slash("scores export", by=world.admin))
    world.env.backend.get_member(world.guild.id, world.admin.id).role_ids.clear()
    assert "Manage Server" in text_of(await world.click(offer, "Send it to me", world.admin))


async def test_a_long_history_is_exported_a_few_days_at_a_time(world, bob, monkeypatch):
    monkeypatch.setattr(moderation_service, "MOST_ROWS_IN_CHAT", 3)
    for players in ([bob], [bob], [bob, world.alice], [bob]):
        await world.wait(days=1)
        for player in players:
            await world.solve(player)

    latest = await world.slash("scores export", by=world.admin)
    offer = await world.say("!scores export 2", by=world.admin)
    earlier = await world.click(offer, "Send it to me", world.admin)

    for reply, numbers in [(latest, "334"), (earlier, "12")]:
        rows = csv.DictReader(io.StringIO((await reply.attachments[0].read()).decode()))
        assert [row["puzzle"] for row in rows] == [*numbers]
    assert tells(text_of(latest), "#3", "#4", "export number:2")
    assert "number:" not in text_of(earlier)
    assert "no Daily #9" in text_of(await world.slash("scores export", by=world.admin, number=9))


async def test_a_file_over_discords_limit_is_compressed():
    text = "a line\n" * 2_000_000
    file = await reply_module.document(text, "results.csv")
    assert file.filename == "results.csv.gz"
    assert gzip.decompress(file.data).decode() == text


async def test_a_void_reaches_the_crown_and_the_servers_streak(open_world):
    world = await open_world(start=datetime(2026, 1, 29, tzinfo=UTC))
    await world.set_up()
    bob = world.member("bob")
    await play(world, [bob], [bob, world.alice], [bob, world.alice], [world.alice])
    assert tells(text_of(world.cards()[3]), "👑", "January", "to bob · 30 pts")
    assert "Server streak: 4 days" in text_of(world.cards()[4])

    await admin(world, "!scores void bob 1")
    await world.wait(minutes=1)

    assert tells(text_of(world.cards()[3]), "👑", "January", "alice and bob · 20 pts")
    assert "Server streak: 3 days" in text_of(world.cards()[4])


async def test_the_csv_opens_in_excel_with_its_accents_and_whole_ids(world):
    player = world.member("zoe", nick="Zoë")
    await world.solve(by=player)

    data = await (await world.slash("scores export", by=world.admin)).attachments[0].read()

    assert data.startswith(b"\xef\xbb\xbfdate,")
    [row] = csv.DictReader(data.decode("utf-8-sig").splitlines())
    assert (row["user_id"], row["name"]) == (f'="{player.id}"', "Zoë")


def test_a_text_too_large_to_send_is_not_read_to_its_end(monkeypatch):
    monkeypatch.setattr(reply_module, "FILE_LIMIT", 100_000)
    rng = Random(1)
    endless = iter(lambda: rng.randbytes(1000).hex(), None)
    assert reply_module.streamed_document("results.csv", endless) is None


async def test_restore_takes_back_the_void_that_was_made_last(world, bob):
    await play(world, *[[bob]] * 3)
    for number in (2, 3, 1):
        await admin(world, f"!scores void bob {number}")

    for number in (1, 3, 2):
        assert f"Restored. Daily #{number} " in await admin(world, "!scores restore bob")


async def test_an_excusing_can_be_taken_back(world, bob):
    await play(world, [bob], [world.alice], [bob])
    before = await table(world, "streak")
    assert "is not excused" in await admin(world, "!scores unexcuse 2")
    await admin(world, "!scores excuse 2")
    assert "`1` bob · 2 days" in await table(world, "streak")

    assert "No longer excused" in await admin(world, "!scores unexcuse 2")

    assert await table(world, "streak") == before == ["`1` bob · 1 day"]
    assert tells(await shown(world, "log"), "stopped excusing", "#2")


async def test_a_day_lost_to_an_outage_stays_excused(world, bob):
    await play(world, [bob])
    await world.restart(hours=10)
    assert "it stays excused" in await admin(world, "!scores unexcuse 2")
