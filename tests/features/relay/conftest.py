import pytest

from bot.features.relay.chat import turns
from tests.features.relay.playing import rig


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    for name in ("SECONDS_TO_GATHER", "SECONDS_PER_REACTION", "SECONDS_PER_ANSWER"):
        monkeypatch.setattr(turns, name, 0)


@pytest.fixture
async def relay(world):
    """The relay is at COLD → WARM."""
    await world.slash("settings relay", by=world.admin, channel=world.channel)
    rig(world, "cold", "warm")


@pytest.fixture
def bob(world):
    return world.member("bob")
