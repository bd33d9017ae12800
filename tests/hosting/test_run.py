import json
import logging
import re
import signal
from pathlib import Path
from textwrap import dedent
from urllib.parse import parse_qs, urlsplit

import aiohttp
import discord
import pytest

from bot.hosting.logs import RedactingFormatter
from tests.hosting.launcher import FROM_SCRATCH, until
from tests.hosting.payloads import APPLICATION_ID, BOT, TOKEN

LADDER = "cold → co**r**d → c**a**rd → **w**ard → war**m**"
COMPOSE = (Path(__file__).parents[2] / "deploy" / "compose.yaml").read_text()
COMPOSE_COMMAND = json.loads(re.search("command: (.*)", COMPOSE)[1])


async def test_it_answers_logs_its_invite_stops_cleanly_and_syncs_once(server, launch):
    bot = await launch("run", program=FROM_SCRATCH, WORDLADDER_LOG_LEVEL="debug")
    await server.session()
    invite = parse_qs(urlsplit((await bot.wait_for("oauth2/authorize")).split()[-1]).query)

    assert LADDER in await server.say("!ladder cold warm")
    assert LADDER in await server.slash("ladder", start="cold", end="warm")
    assert LADDER in await server.slash("ladder", start="cold", end="warm", guild=None)
    assert "Usage" in await server.slash("neighbors", word="a b", guild=None)
    assert "!ladder" not in await server.slash("help", guild=None)
    assert "no game open" in await server.slash("guess", words="cord", guild=None)
    assert "**Practice**" in await server.slash("practice", guild=None)
    assert "`zzzz` is not" in await server.slash("guess", words="zzzz", guild=None)
    server.say("!ladder cold warm", channel_id=3999)  # A channel that it has not been told of.
    assert LADDER in (await until(lambda: server.posted(3999)))[0]
    assert await bot.stop() == 0

    assert (invite["scope"], invite["integration_type"]) == (["bot applications.commands"], ["0"])
    assert invite["client_id"] == [str(APPLICATION_ID)]
    assert {name for name, on in discord.Permissions(int(invite["permissions"][0])) if on} == {
        "read_messages",
        "send_messages",
        "send_messages_in_threads",
        "attach_files",
        "read_message_history",
        "add_reactions",
    }
    for unwanted in [TOKEN, "cold warm", "Traceback", "WARNING", "ERROR"]:
        assert unwanted not in bot.output

    again = await launch("run")
    await server.session()
    assert await again.stop(signal.SIGINT) == 0
    assert len(server.syncs) == 1


async def test_with_the_intent_off_it_says_how_to_turn_it_on_and_still_serves(server, launch):
    server.allows_message_content = False
    bot = await launch("run")
    await server.session()

    assert "Privileged Gateway Intents" in await bot.wait_for("intent is off")
    assert LADDER in await server.slash("ladder", start="cold", end="warm")
    assert LADDER in await server.say(f"<@{BOT['id']}> ladder cold warm")
    assert "`@Word Ladder ladder cold warm`" in await server.slash("help")
    assert "/ladder" in await server.slash("help", guild=None)
    assert [intents.message_content for intents in server.identifies] == [True, False]
    assert await bot.stop() == 0
    assert "Traceback" not in bot.output


@pytest.mark.parametrize(
    ("token", "cause"), [("", "is not set"), ("wrong.token", "rejected"), ("wr\nong", "characters")]
)
async def test_a_missing_or_rejected_token_gets_three_lines(launch, token, cause):
    bot = await launch("run", DISCORD_TOKEN=token)

    assert await bot.exit_status() == 2
    problem, where, how = bot.output.splitlines()
    assert cause in problem
    assert "Reset Token" in where
    assert ".env" in how
    assert "wrong.token" not in bot.output


@pytest.mark.parametrize("setting", ["DISCORD_TOKEN", "WORDLADDER_LOG_LEVEL"])
async def test_composes_command_idles_where_a_restart_would_not_help(server, launch, setting):
    bot = await launch(*COMPOSE_COMMAND, **{setting: "wrong"})
    await bot.wait_for("The bot is not running")
    assert setting in bot.output.splitlines()[0]

    # It has let go of the data folder, and a fault that may pass still ends the process.
    other = await launch(*COMPOSE_COMMAND, WORDLADDER_API_URL=server.api_url + "/nothing")
    assert await other.exit_status() == 1
    assert bot.is_alive
    assert (await bot.stop(), "Traceback" in bot.output) == (2, False)


async def test_settings_come_from_a_dotenv_file(server, launch, tmp_path):
    (tmp_path / ".env").write_text(f'\ufeffDISCORD_TOKEN="Bot {TOKEN}"\r\nWORDLADDER_PREFIX=?\r\n')
    await launch("run", DISCORD_TOKEN="")
    await server.session()
    assert LADDER in await server.say("?ladder cold warm")


async def test_a_bad_setting_is_named(launch):
    bot = await launch("run", WORDLADDER_LOG_LEVEL="loud")
    assert await bot.exit_status() == 2
    assert bot.output.startswith("WORDLADDER_LOG_LEVEL is not valid: Input should be 'DEBUG'")


async def test_an_api_that_is_not_there_is_named(server, launch):
    bot = await launch("run", WORDLADDER_API_URL=server.api_url + "/nothing")
    assert await bot.exit_status() == 1
    assert bot.output.startswith(f"Cannot reach Discord at {server.api_url}/nothing: 404")


def test_tracebacks_hold_no_token_and_no_quoted_value():
    error = OSError(f"Bot {TOKEN} at /api/v10/webhooks/1/aW50ZXJhY3Rpb24/messages")
    error.__cause__ = KeyError("what someone wrote")
    record = logging.makeLogRecord({"msg": "Failed", "exc_info": (OSError, error, None)})

    assert RedactingFormatter(TOKEN).format(record).splitlines()[-3:] == [
        "KeyError: [withheld]",
        "which led to:",
        "OSError: Bot [token] at /api/v10/webhooks/1/[token]/messages",
    ]


async def test_the_demo_serves_on_loopback_and_keeps_nothing(launch, tmp_path):
    demo = await launch(
        "demo", "--no-browser", program=FROM_SCRATCH, DISCORD_TOKEN="", TMPDIR=str(tmp_path)
    )
    address = (await demo.wait_for("The demo is at")).split()[-1]

    assert address.startswith("http://127.0.0.1:")
    async with aiohttp.ClientSession() as browser, browser.get(address) as page:
        assert (page.status, page.content_type) == (200, "text/html")
    second = await launch("demo", "--no-browser", "--port", str(urlsplit(address).port))
    assert await second.exit_status() == 2
    assert second.output.startswith("Cannot serve the demo")

    assert await demo.stop(signal.SIGINT) == 0
    assert list(tmp_path.iterdir()) == []


def run_after(tmp_path, code):
    """A program that is `wordladder`, but for what `code` does first."""
    program = tmp_path / "program.py"
    program.write_text(f"from tests.hosting import child\n{dedent(code)}\nchild.run()")
    return {"program": str(program), "PYTHONPATH": str(Path(__file__).parents[2])}


@pytest.mark.slow
async def test_it_stops_cleanly_when_started_with_no_standard_input(connect, tmp_path):
    bot = await connect(**run_after(tmp_path, "import os; os.close(0)"))

    assert await bot.stop() == 0


@pytest.mark.slow
async def test_a_stop_during_a_migration_keeps_the_folder_until_it_is_over(launch, tmp_path):
    slow_migration = """
        import threading, time
        from filelock import FileLock, Timeout
        from bot.hosting.process import log
        from bot.db.sqlite import files

        def migrate(connection, path, migrations):
            stopped = threading.Event()
            log.addFilter(lambda record: stopped.set() or True)
            print("Migrating", flush=True)
            stopped.wait()
            time.sleep(0.1)
            try:
                FileLock(path.with_name("wordladder.lock")).acquire(timeout=0)
            except Timeout:
                print("Still locked", flush=True)

        files.migrate = migrate
    """
    bot = await launch("run", **run_after(tmp_path, slow_migration))
    await bot.wait_for("Migrating")

    assert await bot.stop() == 0
    assert "Still locked" in bot.output
