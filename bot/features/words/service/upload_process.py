"""Reading an upload in a process of its own.

A parser that runs in a thread can hold the interpreter for seconds, and cannot be stopped or
kept within a memory limit. A process can.
"""

import asyncio
import os
import pickle
import subprocess
import sys
import traceback
from contextlib import suppress
from pathlib import Path

from bot.engine.limits import MEGABYTE
from bot.errors import WordListError
from bot.features.words.rules.errors import TooCostlyError
from bot.features.words.rules.upload import Upload, read_upload
from bot.wordfiles.english import english
from bot.wordfiles.options import ReadOptions

SECONDS = 120
MEMORY = 1024 * MEGABYTE


async def read_in_subprocess(data: bytes, name: str, options: ReadOptions) -> Upload:
    process = await asyncio.to_thread(_start)
    try:
        request = pickle.dumps((data, name, options))
        answer, trace = await asyncio.to_thread(process.communicate, request, SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()
        await asyncio.to_thread(process.communicate)
        raise TooCostlyError() from None
    finally:
        process.kill()  # If we were cancelled, the thread is still waiting for it.
    if process.returncode < 0:  # The system killed it.
        raise TooCostlyError()
    if process.returncode:
        raise RuntimeError(f"The reader failed:\n{trace.decode(errors='replace')}")
    outcome: Upload | WordListError = pickle.loads(answer)
    if isinstance(outcome, WordListError):
        raise outcome
    return outcome


def _start() -> subprocess.Popen[bytes]:
    environment = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
    # Each of numpy's threads would reserve memory.
    environment |= {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    pipe = subprocess.PIPE
    return subprocess.Popen(
        [sys.executable, "-m", __name__],
        stdin=pipe,
        stdout=pipe,
        stderr=pipe,
        env=environment,
        cwd=Path(__file__).parents[4],  # The child imports this same `bot` package from there.
    )


def _serve() -> None:
    with suppress(ImportError, OSError, ValueError):  # Only Linux has and enforces both limits.
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        os.nice(3)
    data, name, options = pickle.load(sys.stdin.buffer)
    outcome: Upload | WordListError
    try:
        outcome = read_upload(data, name, options, english())
    except WordListError as error:
        outcome = error
    except MemoryError:
        outcome = TooCostlyError()
    except Exception as error:  # This is logged, so omit the message, which may quote the file.
        sys.exit("".join([*traceback.format_tb(error.__traceback__), type(error).__name__]))
    pickle.dump(outcome, sys.stdout.buffer)


if __name__ == "__main__":
    _serve()
