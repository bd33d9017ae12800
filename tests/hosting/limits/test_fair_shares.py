"""One server's costly work, and large changes, in the real process."""

import pytest

from bot.runtime.clock import DAY
from tests.hosting.launcher import until
from tests.hosting.payloads import GUILD_ID
from tests.hosting.test_kills import ladder_on
from tests.hosting.test_run import run_after

pytestmark = pytest.mark.slow

CROWD = 3000
# One step a batch, with a pause, so that a kill lands in the middle.
SMALL_BATCHES = """
    import time
    from bot.runtime import batches

    def one_step(steps, db):
        time.sleep(0.005)
        return next(iter(steps(db)), "done") == "done"

    batches.run_batch = one_step
"""


async def test_a_flood_of_costly_questions_is_answered_and_leaves_others_their_turn(
    server, connect
):
    server.guilds = 2
    await connect()
    costly = {"start": "arbour", "end": "jungle", "edits": True, "via": "acaudal"}
    flood = [server.slash("ladder", by=user_id, guild=1, **costly) for user_id in range(1, 31)]

    ladder = ladder_on(await server.slash("daily"))
    assert "10 points" in await server.slash("guess", words=" ".join(ladder))
    assert "Did you mean" in await server.slash("ladder", start="wrold", end="hello")

    answers = [await exchange for exchange in flood]
    busy = [answer for answer in answers if "I am busy" in answer]
    assert len(busy) > 20
    assert all("acaudal" in each or "took too long" in each for each in answers if each not in busy)


async def test_a_download_that_hangs_holds_up_no_other_upload_and_is_given_up(
    server, connect, tmp_path
):
    server.guilds = 2
    impatient = "from bot.features.words.service import uploads; uploads.SECONDS_TO_DOWNLOAD = 8"
    await connect(**run_after(tmp_path, impatient))
    hanging = server.slash(
        "words upload", by=1, guild=1, file=server.file_option("hangs.txt", b"cat")
    )
    await until(lambda: hanging.first_answer_at)

    assert "I read 2 words" in await server.slash(
        "words upload", file=server.file_option("a.txt", b"cat\ncot")
    )
    assert "took too long" in await hanging


@pytest.fixture
async def crowd(server, connect, sql):
    """A server whose players all solved days 1 and 3, and missed day 2."""
    bot = await connect()
    await server.slash("daily")
    await bot.stop()
    sql("UPDATE days SET number = 3")
    for back in (1, 2):
        sql(
            """INSERT INTO days SELECT server_id, 3 - ?1, date(date, -?1 || ' day'),
                   starts_at - ?2, ends_at - ?2, NULL, FALSE, '' FROM days WHERE number = 3""",
            *(back, back * DAY),
        )
    sql(
        """WITH RECURSIVE ids(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids WHERE id < ?)
           INSERT INTO players SELECT ?, id, 'sample', 0, 1, 1, 0, 3, 0, 0 FROM ids""",
        *(CROWD, GUILD_ID),
    )
    for number in (1, 3):
        sql(
            """INSERT INTO results
               SELECT server_id, user_id, ?, 4, 0, 0, 0, 0, 0 FROM players WHERE streak""",
            number,
        )


async def test_excusing_a_day_resumes_after_a_kill(crowd, server, connect, sql, tmp_path):
    def mended():
        return sql("SELECT COUNT(*) FROM players WHERE streak = 2")[0][0]

    bot = await connect(**run_after(tmp_path, SMALL_BATCHES))
    assert "Excused" in await server.slash("scores excuse", number=2)
    await until(mended)
    await bot.kill()
    assert mended() < CROWD

    await connect()
    await until(lambda: not sql("SELECT * FROM jobs"))
    assert mended() == CROWD


async def test_deleting_a_server_resumes_after_a_kill(crowd, server, connect, sql, tmp_path):
    server.guilds = 0
    sql("UPDATE servers SET left_at = 1")
    bot = await connect(**run_after(tmp_path, SMALL_BATCHES))
    await until(lambda: sql("SELECT COUNT(*) FROM results")[0][0] < 2 * CROWD)
    await bot.kill()
    assert sql("SELECT * FROM players")

    await (await connect()).wait_for("Deleted the data of server")
    for table in ("servers", "players", "results", "puzzles", "word_sets", "jobs"):
        assert sql(f"SELECT * FROM {table}") == []
