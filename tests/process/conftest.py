import asyncio
import os
import signal
import sys
from pathlib import Path

import pytest

from tests.process.loopback_discord import TIMEOUT, TOKEN, LoopbackDiscord


class Process:
    def __init__(self, process):
        self._process = process
        self.output = ""

    async def wait_for(self, text):
        """Reads the output up to the first line that holds `text`, and returns that line."""
        while line := (await asyncio.wait_for(self._process.stdout.readline(), TIMEOUT)).decode():
            self.output += line
            if text in line:
                return line
        raise AssertionError(f"It ended without {text!r}:\n{self.output}")

    async def exit_status(self):
        rest, _ = await asyncio.wait_for(self._process.communicate(), TIMEOUT)
        self.output += rest.decode()
        return self._process.returncode

    async def stop(self, number=signal.SIGTERM):
        self._process.send_signal(number)
        return await self.exit_status()


@pytest.fixture
async def server():
    async with LoopbackDiscord() as server:
        yield server


@pytest.fixture
async def launch(server, tmp_path):
    """Starts the real `wordladder` in an empty folder, pointed at the loopback server."""
    processes = []

    async def launch(*arguments, **settings):
        environment = {
            **{k: v for k, v in os.environ.items() if not k.startswith("WORDLADDER_")},
            "DISCORD_TOKEN": TOKEN,
            "WORDLADDER_API_URL": server.api_url,
            "WORDLADDER_DATA_DIR": str(tmp_path / "data"),
            **settings,
        }
        process = await asyncio.create_subprocess_exec(
            sys.executable,
            Path(__file__).with_name("loopback_only.py"),
            *arguments,
            env=environment,
            cwd=tmp_path,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        processes.append(process)
        return Process(process)

    yield launch
    for process in processes:
        if process.returncode is None:
            process.kill()
            await process.communicate()
