"""`wordladder init`, as a process, against the loopback server."""

import copy
import stat

import discord
import pytest

from bot.chat.permissions import INVITED_WITH, install_link
from tests.hosting.payloads import APPLICATION_ID, TOKEN
from tests.hosting.test_run import run_after

EDIT = "PATCH applications/@me"
LINK = install_link(APPLICATION_ID)
SAVED = f"DISCORD_TOKEN={TOKEN}\n"
PASTE, CONFIRM = "press Enter: ", "[Y/n]"
# Python sees a signal that comes just before a read only when the read ends, so Enter follows.
CTRL_C, CTRL_D = "\x03\n", "\x04"
BOTH_SCOPES = ["applications.commands", "bot"]


def params(scopes, permissions):
    return {"scopes": scopes, "permissions": str(permissions)}


def installs(server_params, user_params):
    return {
        "0": {"oauth2_install_params": server_params},
        "1": {"oauth2_install_params": user_params},
    }


@pytest.fixture
def env(tmp_path):
    return tmp_path / ".env"


@pytest.fixture
def init(launch, tmp_path):
    """Runs `init --yes`, and returns its exit status and its output."""

    async def init(typed=f"{TOKEN}\n", arguments=("--yes",), **settings):
        (stdin := tmp_path / "input").write_text(typed)
        process = await launch("init", *arguments, stdin=stdin, **{"DISCORD_TOKEN": "", **settings})
        status = await process.exit_status()
        assert TOKEN not in process.output
        assert "program" in settings or "Traceback" not in process.output
        return status, process.output

    return init


async def test_it_sets_a_new_application_up_and_can_be_run_again(server, init, env):
    status, output = await init(f'\n# Mine\nDISCORD_TOKEN="Bot {TOKEN}"\r\n')

    assert (status, output.splitlines()[-1]) == (0, LINK)
    assert (env.read_text(), stat.S_IMODE(env.stat().st_mode)) == (SAVED, 0o600)
    assert server.allows_message_content
    assert server.application["integration_types_config"] == installs(
        params(BOTH_SCOPES, INVITED_WITH.value), params(["applications.commands"], 0)
    )
    assert server.application["icon"]
    assert "/daily" in server.application["description"]
    assert "install_params" not in server.application

    server.requests.clear()
    status, output = await init("")
    assert (status, LINK in output, env.read_text()) == (0, True, SAVED)
    assert server.seen(EDIT) == server.identifies == []


async def test_what_the_owner_has_set_is_kept(server, init):
    roles, members_intent = discord.Permissions(manage_roles=True).value, 1 << 15
    unknown = 1 << 53  # A permission that discord.py has no name for.
    own = {"description": "Ours", "icon": "ours", "flags": members_intent | 1 << 23}
    server.application = {
        **own,
        "install_params": params(["bot"], roles),
        "integration_types_config": {
            "0": {"oauth2_install_params": params(["bot"], roles | unknown)},
            "1": {},
        },
    }

    assert (await init())[0] == 0

    assert server.allows_message_content
    assert server.application == {
        **own,
        "install_params": params(BOTH_SCOPES, INVITED_WITH.value | roles),
        "integration_types_config": installs(
            params(BOTH_SCOPES, INVITED_WITH.value | roles | unknown),
            params(["applications.commands"], 0),
        ),
    }


@pytest.mark.parametrize(("flags", "setting"), [(1 << 18, "on"), (0, "off")])
async def test_an_intent_that_is_granted_or_unwanted_is_left_alone(server, init, flags, setting):
    server.application["flags"] = flags
    status, output = await init(WORDLADDER_MESSAGE_CONTENT=setting)
    assert (status, "Message Content" in output, server.allows_message_content) == (0, False, False)


@pytest.mark.parametrize("is_refused", [True, False], ids=["refused", "ignored"])
async def test_an_intent_that_needs_a_review_does_not_cost_the_rest(server, init, env, is_refused):
    server.intents_need_review = True
    server.fail(EDIT, 403, times=is_refused)

    status, output = await init()

    assert (status, LINK in output, env.read_text()) == (1, True, SAVED)
    assert "apply for Message Content" in output
    assert {"integration_types_config", "description", "icon"} <= {*server.application}


async def test_a_short_rate_limit_is_sat_out_and_a_long_one_is_reported(server, init):
    server.fail(EDIT, 429, retry_after=1200)
    status, output = await init()
    assert (status, "1200" in output, LINK in output, len(server.seen(EDIT))) == (1, True, True, 1)

    server.fail(EDIT, 429, retry_after=0.01)
    assert (await init())[0] == 0
    assert server.allows_message_content


async def test_with_discord_out_of_reach_nothing_is_saved(server, init, env):
    await server.stop_listening()
    status, output = await init()
    assert (status, f"Cannot reach Discord at {server.api_url}" in output) == (1, True)
    assert not env.exists()


@pytest.mark.parametrize("route", ["GET users/@me", EDIT])
async def test_an_answer_that_repeats_the_token_is_redacted(server, init, route):
    server.fail(route, 400, message=f"Bad header: Bot {TOKEN}")
    status, output = await init()
    assert (status, "Bot [token]" in output) == (1, True)


@pytest.mark.slow
async def test_a_traceback_holds_no_token(init, tmp_path):
    crash = """
        import discord
        async def login(self, token):
            raise RuntimeError(token)
        discord.Client.login = login
    """
    status, output = await init(**run_after(tmp_path, crash))
    assert (status, output.splitlines()[-1]) == (1, "RuntimeError: [token]")


@pytest.mark.parametrize(
    ("typed", "arguments", "cause"),
    [
        ("a.wrong.token", ["--yes"], "rejected"),
        ("", ["--yes"], "no token"),
        (TOKEN, [], "terminal"),
        ("", ["--yes", TOKEN], "standard input"),
    ],
)
async def test_without_a_good_token_nothing_changes(server, init, env, typed, arguments, cause):
    env.write_text("A=1")
    status, output = await init(typed, arguments)
    assert (status, cause in output, "a.wrong.token" in output) == (2, True, False)
    assert (env.read_text(), server.seen(EDIT)) == ("A=1", [])


async def test_a_token_in_the_environment_is_not_copied_and_a_stale_one_is_named(init, env):
    assert (await init("", DISCORD_TOKEN=TOKEN))[0] == 0
    assert not env.exists()

    status, output = await init(DISCORD_TOKEN="an.old.token")
    assert (status, "overrides .env" in output, env.read_text()) == (0, True, SAVED)


async def test_it_names_what_only_the_portal_can_mend(server, init):
    server.application = {
        "bot_public": False,
        "bot_require_code_grant": True,
        "interactions_endpoint_url": "https://example.org/",
    }
    _status, output = await init()
    assert "Code Grant" in output
    assert "Interactions Endpoint URL" in output


async def test_a_terminal_asks_until_the_token_is_good_and_takes_no_for_an_answer(
    server, terminal, env
):
    env.write_text("DISCORD_TOKEN=an.old.token\n")
    before, secret = copy.deepcopy(server.application), "made-up_client-secret_0123456789"
    init = terminal("init")

    for keys in ["\n", f"{secret}\n", f"Bot {TOKEN}\n"]:
        await init.answer(PASTE, keys)
    await init.answer(CONFIRM, "n\n")

    assert await init.exit_status() == 0
    assert (server.application, env.read_text()) == (before, SAVED)
    for fact in ["rejected", "client secret", "Message Content", "User Install", "icon", LINK]:
        assert fact in init.output
    assert [each for each in (TOKEN, secret, "an.old.token") if each in init.output] == []

    again = terminal("init")
    await again.answer(PASTE, "\n")
    await again.answer(CONFIRM, "\n")
    assert (await again.exit_status(), server.allows_message_content) == (0, True)


async def test_yes_does_not_echo_a_token_that_is_pasted_in_a_terminal(server, terminal):
    init = terminal("init", "--yes")
    await init.answer(PASTE, f"{TOKEN}\n")
    assert (await init.exit_status(), TOKEN in init.output) == (0, False)
    assert server.allows_message_content


@pytest.mark.parametrize("key", [CTRL_C, CTRL_D], ids=["interrupt", "end of input"])
@pytest.mark.parametrize("question", [PASTE, CONFIRM], ids=["token", "changes"])
async def test_leaving_a_question_stops_cleanly(server, terminal, env, question, key):
    run = terminal("run")
    if question == CONFIRM:
        await run.answer(PASTE, f"{TOKEN}\n")
    await run.answer(question, key)

    assert (await run.exit_status(), run.is_echoing, "Traceback" in run.output) == (1, True, False)
    assert server.seen(EDIT) == server.identifies == []
    assert env.exists() == (question == CONFIRM)


async def test_ctrl_c_while_discord_is_slow_stops_cleanly(server, terminal, env):
    asked, init = server.stall("GET users/@me"), terminal("init")
    await init.answer(PASTE, f"{TOKEN}\n")
    await asked
    await init.answer("", CTRL_C)
    assert (await init.exit_status(), "Traceback" in init.output, env.exists()) == (1, False, False)


async def test_a_token_that_is_pasted_again_while_discord_is_slow_stays_hidden(server, terminal):
    asked, init = server.stall("GET users/@me"), terminal("init")
    await init.answer(PASTE, f"{TOKEN}\n")
    await asked
    assert not init.is_echoing
    await init.answer("", f"{TOKEN}\n{CTRL_C}")
    assert (await init.exit_status(), TOKEN in init.output, init.is_echoing) == (1, False, True)


@pytest.mark.parametrize("command", [[], ["run"], ["doctor"]])
def test_a_token_given_as_an_argument_is_not_repeated(wordladder, command):
    token = ".".join(["A" * 26, "b" * 6, "c-_" * 12])
    result = wordladder(*command, token)
    assert (result.status, "[token]" in result.err, token in result.err) == (2, True, False)


async def test_run_starts_the_bot_even_if_discord_refuses_a_change(server, terminal):
    server.intents_need_review = True
    run = terminal("run")
    await run.answer(PASTE, f"{TOKEN}\n")
    await run.answer(CONFIRM, "y\n")
    await server.session()
    assert await run.stop() == 0


async def test_a_supervisor_with_a_terminal_is_asked_nothing(terminal):
    run = terminal("run", "--hold")
    await run.wait_for("The bot is not running")
    assert PASTE not in run.output
