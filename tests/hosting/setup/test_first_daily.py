"""The README's three steps, in a pseudo-terminal, against the loopback server."""

import re
from pathlib import Path

from tests.hosting import payloads
from tests.hosting.launcher import until
from tests.hosting.payloads import TOKEN

ROOT = Path(__file__).parents[3]
PUZZLE = r"[A-Z]{3,} → [A-Z]{3,}"


def arguments_of_the_readmes_command():
    steps = re.findall(r"^\d+\. (.*)", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE)
    _make_an_application, run, _open_the_link = steps
    target = re.search(r"`make (\w+)`", run)[1]
    recipe = rf"^{target}:.*\n(?:[#\t].*\n)*?\t\$\(BIN\)/wordladder (.*)"
    return re.search(recipe, (ROOT / "Makefile").read_text(), re.MULTILINE)[1].split()


async def test_three_steps_lead_from_a_clone_to_a_first_daily(server, terminal):
    arguments = arguments_of_the_readmes_command()
    settings = {"SECONDS_FOR_SERVERS_TO_ARRIVE": "0.01", "WORDLADDER_LOG_LEVEL": "DEBUG"}
    server.member_permissions = payloads.EVERYTHING

    bot = terminal(*arguments, **settings)
    await bot.answer("press Enter: ", f"{TOKEN}\n")
    await bot.answer("[Y/n]", "\n")
    await server.session()

    server.open_install_link((await bot.wait_for("oauth2/authorize")).strip())
    [greeting] = await until(server.posted)

    board = await server.press(greeting, "Play")
    assert "Guess" in board.labels
    await server.press(greeting, "Post the daily here")
    _greeting, post = await until(lambda: len(server.posted()) == 2 and server.posted())
    assert re.search(PUZZLE, post)[0] == re.search(PUZZLE, board)[0]

    await bot.answer("", "\x03")
    assert await bot.exit_status() == 0
    assert [intents.message_content for intents in server.identifies] == [True]
    for unwanted in [TOKEN, "Traceback", "ERROR"]:
        assert unwanted not in bot.output

    again = terminal(*arguments, **settings)
    await server.session()
    assert "press Enter" not in again.output
