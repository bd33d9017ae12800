"""Answers that Discord places, hides or refuses by rules of its own."""

import aiohttp
import pytest

from tests.hosting import payloads
from tests.hosting.launcher import until
from tests.hosting.payloads import ALICE, CHANNEL_ID, THREAD_ID
from tests.hosting.test_jobs import BOB
from tests.hosting.test_kills import POST, ladder_on
from tests.hosting.test_run import run_after

RIVAL = (6, "users"), payloads.user(BOB)


@pytest.mark.slow
async def test_a_deferral_is_answered_by_editing_it(server, connect, tmp_path):
    always_slow = """
        import asyncio
        from bot.chat import replies
        defer_if_slow = replies.defer_if_slow

        async def slowly(work):
            await asyncio.sleep(0.05)
            return await work

        replies.SECONDS_BEFORE_DEFERRING = 0
        replies.defer_if_slow = lambda to, work, **how: defer_if_slow(to, slowly(work), **how)
    """
    await connect(**run_after(tmp_path, always_slow))

    ladder = await server.slash("ladder", start="cold", end="warm")
    answers = {
        "4 steps": ladder,
        "not in the word list": await server.slash("ladder", start="cold", end="zzzz"),
        "shortest ladder": await server.press(ladder, "Map"),
        "Daily": await server.slash("daily"),
        "posted your duel invitation": await server.slash("duel", member=RIVAL),
    }

    assert [text for text, answer in answers.items() if text not in answer] == []
    assert [each.payload["is_private"] for each in answers.values()] == [False] * 2 + [True] * 3
    assert len(answers["shortest ladder"].payload["pictures"]) == 1
    assert len(server.seen("PATCH webhooks/.*")) == 5


async def test_a_duel_begins_in_a_private_thread_only_while_the_bot_is_in_it(server, connect, sql):
    server.permissions.manage_threads = False  # With it, a bot sees every thread.
    await connect()
    assert "Mention me" in await server.slash("duel", member=RIVAL, in_thread=True)

    server.add_bot_to_thread()
    challenge = await server.slash("duel", member=RIVAL, in_thread=True)
    accepted = await server.press(challenge, "Accept", by=BOB)
    for player in (ALICE, BOB):
        board = await server.press(accepted, "Play", by=player)
        await server.slash("guess", by=player, words=" ".join(ladder_on(board)))
    assert "A draw" in (await until(lambda: server.posted(THREAD_ID)))[0]

    await until(lambda: not sql("SELECT * FROM jobs"))  # The challenge has had its last edit.
    server.remove_bot_from_thread()
    await server.slash("help")
    assert "Mention me" in await server.slash("duel", member=RIVAL, in_thread=True)


async def test_a_share_that_would_be_private_is_not_spent_and_can_be_copied(server, connect):
    server.permissions.use_external_apps = False
    await connect()
    words = " ".join(ladder_on(await server.slash("practice", guild=None)))
    done = await server.slash("guess", words=words, guild=None)

    refused = server.press(done, "Share", guild=None)
    assert "Use External Apps" in await refused
    to_copy = await refused

    server.permissions.use_external_apps = True
    allowed = server.press(done, "Share", guild=None)
    await allowed
    shared = await allowed
    assert (shared, shared.payload["is_private"]) == (to_copy, False)


async def test_a_server_that_has_the_bot_shares_without_use_external_apps(server, connect):
    server.permissions.use_external_apps = False
    await connect()
    done = await server.slash("guess", words=" ".join(ladder_on(await server.slash("daily"))))
    sharing = server.press(done, "Share")
    await sharing
    assert not (await sharing).payload["is_private"]


@pytest.mark.slow
async def test_a_reset_whose_copy_is_not_delivered_drops_nothing(server, connect, sql):
    bot = await connect()
    await server.slash("words upload", file=server.file_option("words.txt", b"cat\ncot"))

    server.fail("POST interactions/.*", 413)
    assert "Sorry" in await server.slash("words reset")
    server.fail(POST, 403)
    server.say("!words reset")
    await until(lambda: bot.output.count("Could not answer in words reset") == 2)
    server.say("!words reset")  # After that refusal, the bot does not even try to answer.
    await server.slash("words show")
    await bot.stop()
    assert sql("SELECT words FROM word_lists") == [(2,)]

    await connect()
    reset = server.slash("words reset")
    assert len((await reset).payload["pictures"]) == 1
    assert "**Reset.**" in await reset
    assert sql("SELECT words FROM word_lists") == []


async def test_help_and_privacy_say_where_to_turn(server, connect):
    server.application["privacy_policy_url"] = "https://example.org/policy"
    bot = await connect()
    assert "Report a problem" not in await server.slash("help")
    assert "<https://example.org/policy>" in await server.slash("privacy")
    await bot.stop()

    await connect(WORDLADDER_SUPPORT_URL="https://example.org/help")
    for command in ("help", "privacy"):
        assert "Report a problem: <https://example.org/help>" in await server.slash(command)


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"content": "x", "allowed_mentions": {"users": [1, "2"]}}, 200),
        ({"content": "x", "allowed_mentions": {"parse": ["nobody"]}}, 400),
        ({"components": [{"type": 1, "components": [{"type": 2, "style": 99}]}]}, 400),
    ],
)
async def test_the_server_checks_each_body_against_discords_description(data, server, body, status):
    url = f"{server.api_url}/channels/{CHANNEL_ID}/messages"
    headers = {"Authorization": f"Bot {payloads.TOKEN}"}
    async with aiohttp.request("POST", url, json=body, headers=headers) as response:
        assert (response.status, len(server.violations)) == (status, status == 400)
    server.violations.clear()
