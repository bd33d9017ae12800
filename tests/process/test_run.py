import logging
import re
import signal
from urllib.parse import parse_qs, urlsplit

import aiohttp
import discord
import pytest

from bot import find_shortest_ladder
from bot.chat.process import RedactingFormatter
from tests.process.loopback_discord import APPLICATION_ID, BOT, TOKEN

LADDER = "cold → co**r**d → c**a**rd → **w**ard → war**m**"


async def test_it_answers_logs_its_invite_stops_cleanly_and_syncs_once(server, launch):
    bot = await launch("run", WORDLADDER_LOG_LEVEL="debug")
    await server.session()
    invite = parse_qs(urlsplit((await bot.wait_for("oauth2/authorize")).split()[-1]).query)

    assert LADDER in await server.say("!ladder cold warm")
    assert LADDER in await server.slash("ladder", start="cold", end="warm")
    assert LADDER in await server.slash("ladder", start="cold", end="warm", user_installed=True)
    assert "Usage" in await server.slash("neighbors", word="a b", user_installed=True)
    assert "!ladder" not in await server.slash("help", user_installed=True)
    assert "no game open" in await server.slash("guess", words="cord", user_installed=True)
    assert "**Practice**" in await server.slash("practice", user_installed=True)
    assert "`zzzz` is not" in await server.slash("guess", words="zzzz", user_installed=True)
    assert LADDER in await server.say("!ladder cold warm", channel_id="3999")
    assert await bot.stop() == 0

    assert invite["client_id"] == [APPLICATION_ID]
    assert {name for name, on in discord.Permissions(int(invite["permissions"][0])) if on} == {
        "read_messages",
        "send_messages",
        "send_messages_in_threads",
        "attach_files",
        "read_message_history",
    }
    for unwanted in [TOKEN, "cold warm", "Traceback", "WARNING", "ERROR"]:
        assert unwanted not in bot.output

    again = await launch("run")
    await server.session()
    assert await again.stop(signal.SIGINT) == 0
    assert len(server.syncs) == 1


async def test_a_move_outlives_a_kill(server, launch):
    bot = await launch("run")
    await server.session()
    start, end = re.search(r"(\w+) → (\w+)", await server.slash("daily")).groups()
    ladder = find_shortest_ladder(start, end)
    assert "1 step so far" in await server.slash("guess", words=ladder[1])
    await bot.stop(signal.SIGKILL)

    again = await launch("run")
    await server.session()

    assert "10 points" in await server.slash("guess", words=" ".join(ladder[2:]))
    assert "alice · 10 pts" in await server.say("!leaderboard")
    assert await again.stop() == 0


async def test_with_the_intent_off_it_says_how_to_turn_it_on_and_still_serves(server, launch):
    server.allows_message_content = False
    bot = await launch("run")
    await server.session()

    assert "Privileged Gateway Intents" in await bot.wait_for("intent is off")
    assert LADDER in await server.slash("ladder", start="cold", end="warm")
    assert LADDER in await server.say(f"<@{BOT['id']}> ladder cold warm")
    assert "`@Word Ladder ladder cold warm`" in await server.slash("help")
    assert "/ladder" in await server.slash("help", user_installed=True)
    assert [intents.message_content for intents in server.identifies] == [True, False]
    assert await bot.stop() == 0
    assert "Traceback" not in bot.output


async def test_a_new_session_goes_to_the_same_server(server, launch):
    bot = await launch("run")
    await server.session()

    await server.invalidate_session()
    await server.session()

    assert LADDER in await server.say("!ladder cold warm")
    assert await bot.stop() == 0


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


def test_the_token_is_cut_out_of_tracebacks():
    error = ValueError(f"Bad header: Bot {TOKEN}")
    record = logging.makeLogRecord({"msg": "Failed", "exc_info": (ValueError, error, None)})
    assert RedactingFormatter(TOKEN).format(record).endswith("Bad header: Bot [token]")


async def test_the_demo_serves_on_loopback_and_keeps_nothing(launch, tmp_path):
    demo = await launch("demo", "--no-browser", DISCORD_TOKEN="", TMPDIR=str(tmp_path))
    address = (await demo.wait_for("The demo is at")).split()[-1]

    assert address.startswith("http://127.0.0.1:")
    async with aiohttp.ClientSession() as browser, browser.get(address) as page:
        assert (page.status, page.content_type) == (200, "text/html")
    second = await launch("demo", "--no-browser", "--port", str(urlsplit(address).port))
    assert await second.exit_status() == 2
    assert second.output.startswith("Cannot serve the demo")

    assert await demo.stop(signal.SIGINT) == 0
    assert list(tmp_path.iterdir()) == []
