"""A feature declares a setting of its own, and stored settings outlive an upgrade."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from bot.chat.commands import hybrid
from bot.chat.converters import ChannelOrNone
from bot.chat.origin import Context
from bot.features.base import Feature
from bot.features.posts.rules import IS_ROLE_OPEN, PINGED_ROLE, POST_CHANNEL, POSTING, PUBLISHING
from bot.features.servers.chat.controls import ChannelSetting
from bot.features.servers.rules.settings import LANGUAGE, PREFIX, PUZZLE_HOUR, TIMEZONE, Setting
from bot.features.shares.rules import RESULTS, RESULTS_CHANNEL, Results
from bot.features.words.rules.settings import LENGTH
from bot.hosting.wiring import Features
from tests.databases import put_fixture
from tests.world import plain

LOUNGE = Setting[int | None]("lounge_id", int, None)


class LoungeSetting(ChannelSetting):
    setting = LOUNGE
    row = "Lounge: {value}"

    @hybrid("Choose the lounge's channel", "[channel]", "#lounge")
    async def lounge(self, ctx: Context, channel: ChannelOrNone = None):
        await self.page.save(ctx, LOUNGE.to(channel.id if channel else None))


class Lounge(Feature):
    def __init__(self, servers):
        self._page = servers.page

    def cogs(self, bot):
        return [LoungeSetting(bot, self._page)]


@pytest.fixture
async def world(open_world, monkeypatch):
    cogs = Features.cogs
    monkeypatch.setattr(
        Features, "cogs", lambda self, bot: cogs(self, bot) + Lounge(self.servers).cogs(bot)
    )
    return await open_world()


async def test_a_new_setting_needs_only_its_declaration(world):
    first, second = (world.guild.create_text_channel(name) for name in ("first", "second"))
    await world.say("!settings hour 9", by=world.admin)
    assert "Manage Server" in plain(await world.say("!settings lounge first"))
    assert "|lounge]" in plain(await world.say("!settings nonsense", by=world.admin))

    page = await world.slash("settings lounge", by=world.admin, channel=first)
    assert f"Lounge: {first.mention}" in plain(page)
    await world.restart()
    settings = await world.features.servers.settings.of(world.guild.id)
    assert (settings[LOUNGE], settings[PUZZLE_HOUR]) == (first.id, 9)

    screen = await world.slash("settings show", by=world.admin)
    chosen = await world.admin.select(screen, [second], custom_id="settings:choose:lounge")
    assert f"Lounge: {second.mention}" in plain(chosen.response)
    assert "Lounge" not in plain(await world.say("!settings lounge", by=world.admin))

    log = plain(await world.slash("scores log", by=world.admin)).splitlines()[1:4]
    for line, fact in zip(log, ["cleared `lounge_id`", second.mention, first.mention], strict=True):
        assert fact in line


@pytest.mark.parametrize("version", [1, 2])
async def test_every_setting_of_a_release_is_kept(version, location, tmp_path):
    changed = {TIMEZONE: "UTC+05:30", PUZZLE_HOUR: 23, LENGTH: 5, PREFIX: "hey bot"}
    changed |= {POST_CHANNEL: 2**62 + 1, PINGED_ROLE: 2**62 + 2, POSTING: False}
    if version == 2:
        changed |= {LANGUAGE: "es", PUBLISHING: True, IS_ROLE_OPEN: True}
        changed |= {RESULTS: Results.MESSAGE, RESULTS_CHANNEL: 2**62 + 3}
    released = Path(__file__).parents[2] / "releases" / f"format-{version}.db"
    old = shutil.copy(released, tmp_path / "old.db")
    with closing(sqlite3.connect(old)) as db, db:
        for setting, value in changed.items():
            db.execute(f"UPDATE servers SET {setting.name} = ? WHERE server_id = 1", [value])
    put_fixture(old, location, tmp_path)

    features = await Features.open(location, lambda: 1_768_046_400, Random(1))
    try:
        first, second = [await features.servers.settings.of(each) for each in (1, 2)]
    finally:
        await features.close()

    assert {setting: first[setting] for setting in changed} == changed
    assert second.stored == {}
