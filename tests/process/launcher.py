"""The real `wordladder` as a child process, pointed at a loopback server."""

import asyncio
import ctypes
import os
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from time import monotonic

from tests.process.loopback_discord import TIMEOUT
from tests.process.payloads import TOKEN

PR_CAPBSET_DROP, CAP_DAC_OVERRIDE = 24, 1


class Process:
    def __init__(self, process):
        self._process = process
        self.pid = process.pid
        self.output = ""
        self._reading = asyncio.create_task(self._read())

    @classmethod
    async def start(cls, server, folder, *arguments, program=None, **settings):
        """It runs in `folder`, and keeps its data in `folder`/data."""
        environment = {
            **{k: v for k, v in os.environ.items() if not k.startswith("WORDLADDER_")},
            "PYTHONDONTWRITEBYTECODE": "",  # Or each start would compile the bot again.
            "DISCORD_TOKEN": TOKEN,
            "WORDLADDER_API_URL": server.api_url,
            "WORDLADDER_DATA_DIR": str(folder / "data"),
            **settings,
        }
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, program or Path(__file__).with_name("loopback_only.py"), *arguments),
            env=environment,
            cwd=folder,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            preexec_fn=_obey_file_modes,
        )
        return cls(process)

    async def wait_for(self, text, times=1):
        """Returns the line of the output that holds `text`."""
        await until(lambda: self.output.count(text) >= times or self._reading.done())
        lines = [line for line in self.output.splitlines() if text in line]
        assert len(lines) >= times, f"It ended without {text!r}:\n{self.output}"
        return lines[times - 1]

    async def exit_status(self):
        await asyncio.wait_for(asyncio.gather(self._reading, self._process.wait()), TIMEOUT)
        return self._process.returncode

    def send(self, number=signal.SIGTERM):
        if self._process.returncode is None:
            self._process.send_signal(number)

    async def stop(self, number=signal.SIGTERM):
        self.send(number)
        return await self.exit_status()

    async def kill(self):
        await self.stop(signal.SIGKILL)

    async def _read(self):
        async for line in self._process.stdout:
            self.output += line.decode()


async def until(condition):
    deadline = monotonic() + TIMEOUT
    while not (outcome := condition()):
        assert monotonic() < deadline, "It never happened"
        await asyncio.sleep(0.01)
    return outcome


def sql(folder, statement, *parameters):
    with closing(sqlite3.connect(folder / "data" / "wordladder.db")) as db, db:
        return db.execute(statement, parameters).fetchall()


def _obey_file_modes():
    """So that a read-only file is read-only for the child even where the tests run as root."""
    if sys.platform == "linux" and os.geteuid() == 0:
        ctypes.CDLL(None).prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, 0, 0, 0)
