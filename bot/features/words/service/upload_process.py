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

from bot.engine.limits import MEGABYTE
from bot.errors import InputError
from bot.features.words.rules.errors import TooCostlyError
from bot.features.words.rules.rulings import Rulings
from bot.features.words.rules.upload import EncodingGuess, Upload
from bot.runtime.workers import start_python
from bot.wordfiles.options import ReadOptions

SECONDS = 120
MEMORY = 1024 * MEGABYTE


async def read_in_subprocess(
    data: bytes, name: str, options: ReadOptions, usual_language: str
) -> Upload | Rulings | EncodingGuess:
    process = await asyncio.to_thread(start_python, f"from {__name__} import serve; serve()")
    try:
        request = pickle.dumps((data, name, options, usual_language))
        answer, _ = await asyncio.to_thread(process.communicate, request, SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()
        await asyncio.to_thread(process.communicate)
        raise TooCostlyError() from None
    finally:
        process.kill()  # If we were cancelled, the thread is still waiting for it.
    if process.returncode < 0:  # The system killed it.
        raise TooCostlyError()
    if process.returncode:
        raise RuntimeError("The reader failed, and has logged where")
    outcome: Upload | Rulings | EncodingGuess | InputError = pickle.loads(answer)
    if isinstance(outcome, InputError):
        raise outcome
    return outcome


def serve() -> None:
    with suppress(ImportError, OSError, ValueError):  # Only Linux has and enforces both limits.
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        os.nice(3)
    from bot.features.words.service.reading import read_file

    request = pickle.load(sys.stdin.buffer)
    outcome: Upload | Rulings | EncodingGuess | InputError
    try:
        outcome = read_file(*request)
    except InputError as error:
        outcome = error
    except MemoryError:
        outcome = TooCostlyError()
    except Exception as error:  # This is logged, so omit the message, which may quote the file.
        sys.exit("".join([*traceback.format_tb(error.__traceback__), type(error).__name__]))
    pickle.dump(outcome, sys.stdout.buffer)
