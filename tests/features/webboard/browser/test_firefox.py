"""One short game in stock Firefox. Playwright cannot drive Firefox ESR, so Puppeteer does."""

import asyncio
import json
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

from tests.features.webboard.conftest import need
from tests.features.webboard.rig import COLD_TO_WARM

pytestmark = pytest.mark.slow

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
PUPPETEER = Path(__file__).parents[4] / "node_modules" / "puppeteer-core"
SCRIPT = Path(__file__).with_name("firefox.js")


@pytest.fixture
def firefox():
    """How to launch it, so that it looks up no name and sends all but loopback to a dead proxy."""
    need(FIREFOX, "Firefox")
    need(PUPPETEER.exists(), "`npm install`")
    with socket.socket() as dead_proxy:
        dead_proxy.bind(("127.0.0.1", 0))  # It never listens, so it refuses every connection.
        preferences = {
            "network.proxy.type": 1,
            "network.proxy.socks": "127.0.0.1",
            "network.proxy.socks_port": dead_proxy.getsockname()[1],
            "network.proxy.socks5_remote_dns": True,
            "network.proxy.allow_bypass": False,
            "network.proxy.failover_direct": False,
            "network.dns.disabled": True,
            "network.trr.mode": 5,  # This turns off DNS over HTTPS.
        }
        yield {"executablePath": FIREFOX, "extraPrefsFirefox": preferences}


async def test_a_newcomer_finishes_a_daily_in_firefox(firefox, host):
    link = await host.link()
    command = ["node", SCRIPT, json.dumps({**firefox, "link": link})]

    run = await asyncio.to_thread(subprocess.run, command, capture_output=True, encoding="utf-8")

    assert run.returncode == 0, run.stderr
    seen = json.loads(run.stdout)
    assert seen["errors"] == []
    assert "A perfect climb" in seen["verdict"]
    assert host.stored_moves(link) == COLD_TO_WARM[1:]
