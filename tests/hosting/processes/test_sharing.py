"""Two processes, each with one shard, share the work and Discord's limits."""

import asyncio
import time
from itertools import count, pairwise

from bot.features.webboard.web.files import is_sdk_bundled
from tests.features.webboard.conftest import need
from tests.features.webboard.rig import BOB, Client, public
from tests.hosting import payloads
from tests.hosting.launcher import until
from tests.hosting.loopback_activities import CLIENT_SECRET
from tests.hosting.loopback_discord import DM, FAR
from tests.hosting.payloads import ALICE, CHANNEL_ID, GUILD_ID
from tests.hosting.test_kills import POST, ladder_on
from tests.hosting.test_operator import finish

# The second process listens here, so the links that it gives out lead to the first.
ELSEWHERE = "127.0.0.2"
FAR_PLACE = {"guild_id": GUILD_ID + FAR, "channel_id": CHANNEL_ID + FAR}


def web(port):
    return {"WORDLADDER_WEB_PORT": str(port), "WORDLADDER_PUBLIC_URL": f"http://127.0.0.1:{port}"}


async def test_a_process_leaves_other_shards_jobs_and_servers_alone(server, both, start, sql):
    first, second = await both()
    for guild in (0, FAR):
        await server.slash("setup", guild=guild, channel=server.channel_option(guild))
    challenge = await server.slash("duel", guild=FAR, member=((6, "users"), payloads.user(BOB)))
    await server.press(public(challenge), "Accept", by=BOB, guild=FAR)
    [(answer,)] = sql("SELECT ladder FROM duels JOIN puzzles USING (puzzle_id)")
    await server.slash("guess", guild=FAR, words=answer)
    posting = server.stall(f"POST channels/{CHANNEL_ID + FAR}/messages", seconds=3600)
    await server.slash("guess", by=BOB, guild=FAR, words=answer)
    await posting
    await second.kill()
    for subject, due_at, runner in [(1, 0, None), (2, 2**40, "its own")]:  # These need no Discord.
        sql(
            """INSERT INTO jobs (server_id, kind, subject, due_at, leased_by)
               VALUES (?, 'streak recount', ?, ?, ?)""",
            *(GUILD_ID + FAR, subject, due_at, runner),
        )
    far_jobs = f"SELECT * FROM jobs WHERE server_id = {GUILD_ID + FAR} ORDER BY kind, subject"
    waiting = sql(far_jobs)

    # Each start runs the jobs, the sweep and the heartbeat, as each minute does.
    await first.stop()
    sql("UPDATE heartbeat SET beat_at = beat_at - 3600")
    sql("INSERT INTO web_launches VALUES (1, 1, 1, 1)")
    await start(0)
    await until(lambda: sql("SELECT * FROM outages") and not sql("SELECT * FROM web_launches"))

    assert sql("SELECT left_at FROM servers") == [(None,), (None,)]
    assert sql("SELECT shard_count, shard FROM outages") == [(2, 0)]
    assert sql(far_jobs) == waiting
    await start(1)
    await until(lambda: not sql("SELECT * FROM jobs WHERE kind = 'duel result'"))
    assert [len(server.posted(CHANNEL_ID + guild)) for guild in (0, FAR)] == [1, 2]
    assert "Duel" in server.posted(CHANNEL_ID + FAR)[-1]
    assert len(server.syncs) == 1


async def test_logins_are_spaced_and_counted_together(server, start, sql):
    began = time.time()
    await asyncio.gather(start(0, takes_turns=True), start(1, takes_turns=True))

    [(earlier, later)] = pairwise(at for at, _shard in server.logins)
    [(paid_off_at,)] = sql("SELECT text FROM wordladder_notes WHERE name = 'logins.txt'")
    assert later - earlier >= 5
    assert int(paid_off_at) >= began + 2 * 120


async def test_together_they_keep_to_fifty_requests_a_second(server, both):
    await both()
    server.requests_a_second = 50

    await asyncio.gather(
        *(
            server.say("!neighbors cold", by=5000 + n, **place)
            for n in range(50)
            for place in ({}, FAR_PLACE)
        )
    )

    assert [request.status for request in server.seen(POST)] == [200] * 100


async def test_a_dm_reaches_another_shards_daily_and_its_spoiler_guard(server, both, sql):
    await both()
    card = await server.say("!daily", **FAR_PLACE)
    ladder = ladder_on(card)

    assert "Daily #1" in await server.press(card, "Play", guild=DM)
    assert "steps" not in await server.slash("ladder", guild=DM, start=ladder[0], end=ladder[-1])
    assert "10 points" in await server.slash("guess", guild=DM, words=" ".join(ladder))
    assert "steps" in await server.slash("ladder", guild=DM, start=ladder[0], end=ladder[-1])
    assert "10 pts" in await server.slash("leaderboard", guild=FAR)

    server.former_members.add(BOB)
    assert "belongs to another server" in await server.press(card, "Play", by=BOB, guild=DM)


async def test_any_process_serves_any_board_live(server, both, http, free_port, sql):
    far = {**web(free_port), "WORDLADDER_WEB_HOST": ELSEWHERE}
    await both(web(free_port), far)
    opening = server.slash("daily", guild=FAR)
    board = await opening
    ladder, alice = ladder_on(board), Client(http, board.link)
    live = await alice.socket()

    await server.slash("guess", by=BOB, guild=FAR, words=ladder[1])
    await alice.hear(live, lambda news: [each["steps"] for each in news["others"]] == [1])
    await alice.play(*ladder[1:])
    while "Solved" not in await opening:  # The second process edits the message board.
        pass
    await alice.act("share")
    assert "alice" in server.posted(CHANNEL_ID + FAR)[-1]

    question = await server.press(
        await server.slash("privacy", guild=FAR), "Erase my data", guild=FAR
    )
    await server.press(question, "Yes, erase", guild=FAR)
    await alice.hear(live, lambda news: "error" in news)
    assert sql("SELECT user_id FROM players") == [(BOB,)]


async def test_a_former_member_cannot_share_through_another_process(server, both, http, free_port):
    await both(web(free_port), {**web(free_port), "WORDLADDER_WEB_HOST": ELSEWHERE})
    board = await server.slash("daily", guild=FAR)
    alice = Client(http, board.link)
    await alice.play(*ladder_on(board)[1:])
    server.former_members.add(ALICE)

    status, _refusal = await alice.call("games/{game}/share", {})

    assert (status != 200, server.posted(CHANNEL_ID + FAR)) == (True, [])


async def test_an_activity_signs_in_to_another_shards_server(server, start, http, free_port):
    need(is_sdk_bundled(), "`make sdk`")
    server.activities.are_on = True
    bot = await start(0, **web(free_port), DISCORD_CLIENT_SECRET=CLIENT_SECRET)
    await bot.wait_for("Connected as")
    instance_id = server.activities.start(ALICE, guild_id=GUILD_ID + FAR)
    grant = {"code": server.activities.authorize(ALICE), "instance_id": instance_id}

    origin = f"http://127.0.0.1:{free_port}"
    async with http.post(f"{origin}/api/sign-in", json=grant) as answer:
        token = (await answer.json())["token"]
    _, visit = await Client(http, f"{origin}/#game=0&token={token}").call("visit", {})

    assert visit["game"]["title"] == "Daily #1"


async def test_words_and_settings_follow_another_process_even_across_a_lost_connection(
    server, start, relay, database_url, http, free_port, sql
):
    through_relay = {"WORDLADDER_DATABASE_URL": relay.to(database_url).in_full}
    first = await start(0, **web(free_port), **through_relay)
    await start(1, **web(free_port), WORDLADDER_WEB_HOST=ELSEWHERE)
    board = await server.slash("daily", guild=FAR)
    alice = Client(http, board.link)
    live, climbers = await alice.socket(), count(5000)

    async def upload(words):
        exchange = server.slash("words upload", guild=FAR, file=server.file_option("w.txt", words))
        while "Saved" not in await exchange:
            pass
        # Notices keep their order, so the first process has heard of the upload once it tells this.
        climber = next(climbers)
        await server.slash("daily", guild=FAR, by=climber)
        await alice.hear(live, lambda news: f"player{climber}" in str(news))

    async def letters_of_a_practice_game():
        await alice.call("games", {"mode": "practice", "length": 4})
        [(ladder,)] = sql("SELECT ladder FROM puzzles ORDER BY puzzle_id DESC LIMIT 1")
        return set(ladder) - {" "}

    await upload(b"aaaa aaab aabb abbb bbbb bbba")
    assert await letters_of_a_practice_game() == set("ab")
    await upload(b"cccc cccd ccdd cddd dddd dddc")
    assert await letters_of_a_practice_game() == set("cd")

    relay.cut()
    await first.wait_for("Lost the connection")
    await server.slash("guess", guild=FAR, by=BOB, words=ladder_on(board)[1])
    sql("INSERT INTO servers (server_id) VALUES (?)", GUILD_ID)
    sql("INSERT INTO settings VALUES (?, 'prefix', '$')", GUILD_ID)
    sql("INSERT INTO rulings VALUES (?, 'colz', TRUE)", GUILD_ID)
    relay.mend()

    await alice.hear(live, lambda news: 1 in [each["steps"] for each in news["others"]])
    assert "colz" in (await server.say("$neighbors cold")).replace("**", "")


async def test_doctor_names_the_shards_that_nobody_serves(launch, start):
    status, output = await finish(launch, "doctor")
    assert (status, "has no tables yet" in output, "data folder" in output) == (0, True, False)

    await start(0)
    status, output = await finish(launch, "doctor")
    assert (status, "is sound" in output, "no process serves 1 of 2" in output) == (1, True, True)

    await start(1)
    await start(1, is_standby=True)
    status, output = await finish(launch, "doctor")
    assert (status, "2 serving, 1 standing by" in output) == (0, True)
