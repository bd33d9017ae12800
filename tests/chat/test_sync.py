import discord

from bot.chat.connection.sync import sync_if_changed, sync_with_retries


async def test_commands_are_synced_only_when_they_change(world):
    await world.restart()
    assert len(world.requests("PUT", "/commands")) == 1

    world.env.bot.tree.get_command("ladder").description = "Changed"
    await sync_if_changed(world.env.bot.tree, world.features.runtime.database)
    assert len(world.requests("PUT", "/commands")) == 2


async def test_a_failed_sync_waits_as_long_as_discord_asks_or_else_ever_longer(world, monkeypatch):
    failures, waits = [OSError(), discord.RateLimited(1163), *[TimeoutError()] * 6], []

    async def sync(client, commands):
        if failures:
            raise failures.pop(0)

    async def sleep(seconds):
        waits.append(seconds)

    monkeypatch.setattr("bot.chat.connection.sync.replace_commands", sync)
    world.env.bot.tree.get_command("ladder").description = "Changed"
    await sync_with_retries(world.env.bot.tree, world.features.runtime.database, sleep)

    assert waits == [60, 1163, 240, 480, 960, 1920, 3600, 3600]


async def test_a_refused_sync_is_tried_again_at_the_next_start(world):
    world.env.inject_error("PUT", "/applications/*/commands", status=400)
    world.env.bot.tree.get_command("ladder").description = "Changed"
    for _ in range(3):
        await sync_with_retries(world.env.bot.tree, world.features.runtime.database, sleep=None)

    assert len(world.claim_errors()) == 1
    assert len(world.requests("PUT", "/commands")) == 3


async def test_the_solver_is_offered_everywhere_and_needs_one_privileged_intent(world):
    [request] = world.requests("PUT", "/commands")
    commands = {command["name"]: command for command in request.json}

    for name in ["ladder", "neighbors", "help", "practice", "guess", "daily", "world"]:
        assert commands[name]["integration_types"] == [0, 1]
        assert commands[name]["contexts"] == [0, 1, 2]
    for name in ["challenge", "archive", "duel", "stats", "leaderboard", "setup", "settings"]:
        assert commands[name]["integration_types"] == commands[name]["contexts"] == [0]
    assert [(o["name"], o["required"]) for o in commands["ladder"]["options"]] == [
        ("start", True),
        ("end", True),
        *((name, False) for name in ["everyday", "edits", "avoid", "via"]),
    ]
    privileged = world.env.bot.intents & ~discord.Intents.default()
    assert privileged == discord.Intents(message_content=True)
