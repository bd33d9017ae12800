"""The real `wordladder` as a child process, pointed at a loopback server."""

import asyncio
import multiprocessing
import os
import signal
import sys
import termios
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from time import monotonic

from tests import databases
from tests.hosting import child
from tests.hosting.loopback_discord import TIMEOUT
from tests.hosting.payloads import TOKEN

FROM_SCRATCH = child.__file__
EDIT_EVERY_POST = """INSERT OR REPLACE INTO jobs (server_id, kind, subject, due_at)
                     SELECT server_id, 'post edit', message_id, 1 FROM posts"""

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(["tests.hosting.preloaded"])


class Process:
    def __init__(
        self,
        server,
        folder,
        *arguments,
        program=None,
        python=sys.executable,
        stdin=os.devnull,
        **settings,
    ):
        """It runs in `folder`, and keeps its data in `folder`/data. `program=FROM_SCRATCH`
        gives it a new interpreter, `python`, which takes a second or two longer.
        """
        environment = {
            **{k: v for k, v in os.environ.items() if not k.startswith("WORDLADDER_")},
            "DISCORD_TOKEN": TOKEN,
            "WORDLADDER_API_URL": server.api_url,
            "WORDLADDER_DATA_DIR": str(folder / "data"),
            **settings,
        }
        self._process = _forks.Process(
            target=child.become,
            args=(python, program, arguments, environment, folder, self._open_output(), stdin),
        )
        self.started_at = monotonic()
        self._process.start()
        self.pid = self._process.pid

    def _open_output(self):
        self._log = NamedTemporaryFile()  # noqa: SIM115
        return self._log.name

    @property
    def output(self):
        return Path(self._log.name).read_text("utf-8", "replace")

    @property
    def is_alive(self):
        return self._process.is_alive()

    async def wait_for(self, text):
        """Returns the first line of the output that holds `text`."""
        await until(lambda: text in self.output or not self._process.is_alive())
        assert text in self.output, f"It ended without {text!r}:\n{self.output}"
        return next(line for line in self.output.splitlines() if text in line)

    async def exit_status(self):
        await until(lambda: not self._process.is_alive())
        return self._process.exitcode

    def send(self, number=signal.SIGTERM):
        if self._process.is_alive():
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    async def stop(self, number=signal.SIGTERM):
        self.send(number)
        return await self.exit_status()

    async def kill(self):
        await self.stop(signal.SIGKILL)


class InTerminal(Process):
    """It runs in a pseudo-terminal, so `output` also has whatever the terminal echoed."""

    def _open_output(self):
        self._keyboard, self._device = os.openpty()
        os.set_blocking(self._keyboard, False)
        self._screen, self._answered = b"", 0
        return os.ttyname(self._device)

    @property
    def output(self):
        with suppress(BlockingIOError):
            while more := os.read(self._keyboard, 4096):
                self._screen += more
        return self._screen.decode("utf-8", "replace")

    @property
    def is_echoing(self):
        return bool(termios.tcgetattr(self._device)[3] & termios.ECHO)

    async def answer(self, question, keys):
        """Waits until the question has been asked since the last answer."""
        await until(lambda: question in self.output[self._answered :] or not self.is_alive)
        assert question in self.output[self._answered :], self.output
        self._answered = len(self.output)
        os.write(self._keyboard, keys.encode())

    def close(self):
        os.close(self._keyboard)
        os.close(self._device)


async def until(condition, seconds=TIMEOUT):
    deadline = monotonic() + seconds
    while not (outcome := condition()):
        assert monotonic() < deadline, "It never happened"
        await asyncio.sleep(0.01)
    return outcome


def sql(folder, statement, *parameters):
    return databases.sql(folder / "data", statement, *parameters)
