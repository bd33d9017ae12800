"""A moderator's command does what was asked, no more, and shows private things in private."""

import asyncio
import csv
import time
from types import SimpleNamespace

import pytest

from bot.features.scores.service import moderation
from bot.features.servers.rules.members import Admin
from bot.features.servers.rules.settings import PUZZLE_HOUR
from bot.features.servers.store import admin_log
from bot.features.servers.store.privacy import STORED_DATA
from tests.facts import tells
from tests.features.scores.test_cheats import play_days, scores, shown
from tests.world import plain

on_sqlite = pytest.mark.database("sqlite")


def voided(world):
    return [n for (n,) in world.sql("SELECT number FROM results WHERE is_voided ORDER BY 1")]


def excused(world):
    return [number for (number,) in world.sql("SELECT number FROM days WHERE excused")]


async def test_restore_leaves_what_an_earlier_void_took(world):
    await play_days(world, 3, world.alice)
    await scores(world, "void alice 2")
    for _ in range(2):
        await scores(world, "void alice 1-3")
        await scores(world, "restore alice")
        assert voided(world) == [2]
    assert "restored #1–3" not in await shown(world, "log")

    await scores(world, "restore alice")
    assert voided(world) == []
    await scores(world, "void alice 1-3")
    await scores(world, "restore alice")
    assert voided(world) == []


@on_sqlite
async def test_a_second_person_or_a_term_never_passes_for_a_reason(world):
    bob = world.member("bob", nick="Big Bob")
    await world.solve()
    others = [bob.mention, f"and {bob.mention} cheats", "@bob", "Bob", "big bob.", "& bob", bob.id]
    for command in ("ban", "unban", "void", "restore"):
        for other in others:
            answer = await scores(world, f"{command} {world.alice.mention} {other}")
            assert "one person only" in answer, (command, other)
    for term in ("7d", "for a week"):
        assert "until you end it" in await scores(world, f"ban alice {term}")
    assert world.sql("SELECT * FROM admin_actions") == []

    await scores(world, f"ban alice reason: copied {bob.mention}")
    await scores(world, "unban alice big mistake")
    await world.slash("scores ban", by=world.admin, member=bob, reason="alice told us 3 times")
    assert world.sql("SELECT detail FROM admin_actions ORDER BY action_id") == [
        (f"copied {bob.mention}",),
        ("big mistake",),
        ("alice told us 3 times",),
    ]


@on_sqlite
@pytest.mark.parametrize("command", ["log", "bans"])
async def test_the_log_and_the_bans_are_never_shown_in_the_channel(world, command):
    await world.slash("scores ban", by=world.admin, member=world.alice, reason="secret")

    offer = await world.say(f"!scores {command}", by=world.admin)
    assert "Manage Server" in plain(await world.click(offer, "Show me"))
    answer = await world.click(offer, "Show me", by=world.admin)

    assert (world.alice.mention in plain(answer), answer.ephemeral) == (True, True)
    public = " ".join(map(plain, world.public()))
    assert ("secret" in public, world.alice.mention in public) == (False, False)


@on_sqlite
async def test_excuse_takes_the_names_for_a_day_that_void_does(world):
    await play_days(world, 2, world.alice)
    for typed, number in [("", 3), ("today", 3), ("Today.", 3), ("puzzle 2", 2), ("#1", 1)]:
        assert f"#{number}" in await scores(world, f"excuse {typed}")
        assert excused(world) == [number]
        await scores(world, f"unexcuse {typed}")
        assert excused(world) == []
    for typed in ("1-2", "1 to 2", "1 2", "-1", "today 2"):
        assert "Usage" in await scores(world, f"excuse {typed}"), typed
    await world.slash("scores excuse", by=world.admin)
    assert excused(world) == [3]


async def test_the_export_marks_a_banned_members_rows_in_a_last_column(world):
    for player in (world.alice, world.member("bob")):
        await world.solve(player)
    await scores(world, "ban bob")

    data = await (await world.slash("scores export", by=world.admin)).attachments[0].read()

    header, *rows = csv.reader(data.decode("utf-8-sig").splitlines())
    assert ",".join(header) == "date,puzzle,user_id,name,steps,par,hints,points,banned"
    assert {row[3]: row[-1] for row in rows} == {"alice": "0", "bob": "1"}


async def test_a_stored_result_under_par_is_shown_as_at_par(world):
    await world.set_up()
    await world.solve()
    world.sql("UPDATE results SET steps = steps - 2")
    await world.wait(days=1, hours=2)

    stats = plain(await world.slash("stats"))
    assert tells(stats, "100%", "0.0 over par")
    assert ("1 at par" in stats, "1 at par" in plain(world.cards()[-1])) == (True, True)


async def test_a_full_log_drops_only_its_own_servers_oldest_entries(world, monkeypatch):
    monkeypatch.setattr(admin_log, "ENTRIES_KEPT", 3)
    await world.features.servers.settings.change(Admin(1, 2), PUZZLE_HOUR.to(9))
    for hour in range(1, 6):
        await world.features.servers.settings.change(Admin(3, 2), PUZZLE_HOUR.to(hour))

    kept = world.sql("SELECT server_id, detail FROM admin_actions ORDER BY action_id")
    assert kept == [(1, "hour=9"), (3, "hour=3"), (3, "hour=4"), (3, "hour=5")]


async def test_bans_have_a_limit(world):
    await scores(world, "ban alice")
    world.sql(
        """WITH RECURSIVE ids (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids WHERE id < 4999)
           INSERT INTO bans SELECT server_id, id FROM servers, ids"""
    )
    assert "5,000 bans" in await scores(world, "ban admin")
    assert "Unbanned" in await scores(world, "unban alice")
    assert "Banned" in await scores(world, "ban admin")


@on_sqlite
async def test_a_server_recounts_streaks_for_one_excused_day_at_a_time(world, monkeypatch):
    await play_days(world, 3, world.alice)
    for number in (1, 2, 3):
        world.sql(
            "INSERT INTO jobs (server_id, kind, subject, due_at) VALUES (?, ?, ?, 0)",
            world.guild.id,
            moderation.RECOUNT_STREAKS.name,
            number,
        )
    running, at_once, finish = [], [], moderation.finish_in_batches

    async def watched(*arguments):
        running.append(arguments)
        at_once.append(len(running))
        await asyncio.to_thread(time.sleep, 0.2)  # As in a large server.
        await finish(*arguments)
        running.pop()

    monkeypatch.setattr(moderation, "finish_in_batches", watched)
    for _ in range(3):
        await world.wait(minutes=1)

    assert at_once == [1, 1, 1]


@on_sqlite
async def test_erasing_a_person_does_not_read_every_servers_log(features):
    def plans(db):
        found = []

        def explain(sql, **parameters):
            rows = db.rows(f"EXPLAIN QUERY PLAN {sql}", **parameters)
            found.extend(row["detail"] for row in rows if "admin_actions" in row["detail"])

        STORED_DATA.erase_user(SimpleNamespace(run=explain), 1, 0)
        for sql in STORED_DATA.exports.values():
            explain(sql, user_id=1)
        return found

    assert {plan.split()[0] for plan in await features.runtime.database.read(plans)} == {"SEARCH"}


async def test_a_day_in_the_servers_language_is_not_taken_for_a_reason(world):
    await world.solve()
    await world.slash("settings language", by=world.admin, language="es")

    await world.say(f"!scores void <@{world.alice.id}> ayer", by=world.admin)

    assert world.sql("SELECT COUNT(*) FROM counted_results") == [(1,)]


@pytest.mark.parametrize(
    "rest", ["for an hour", "for a year", "until tomorrow", "also bob", "y bob"]
)
async def test_a_length_of_time_or_a_second_name_bans_nobody(world, rest):
    world.member("bob")

    answer = await world.say(f"!scores ban <@{world.alice.id}> {rest}", by=world.admin)

    assert ("reason:" in answer.content, world.sql("SELECT * FROM bans")) == (True, [])
