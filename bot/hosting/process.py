"""Setting the process up, running its event loop, and stopping cleanly on a signal."""

import asyncio
import gc
import logging
import os
import signal
import sys
import threading
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

log = logging.getLogger(__name__)

SECONDS_TO_EXIT = 4.5
OBJECTS_BETWEEN_COLLECTIONS = 20_000
SECONDS_PER_THREAD_TURN = 0.0005  # Python's own is 0.005.


def allow_many_sockets() -> None:
    """Many systems start a process with 1,024 open files, and each open board takes two."""
    with suppress(ImportError, ValueError):  # Windows has no such limit, and macOS may refuse.
        import resource

        _usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def tune_garbage_collector() -> None:
    """Makes collections shorter and rarer. Call it after the word index is built.

    Freezing keeps the index from being scanned. The higher threshold lets a request end before
    its objects are promoted, which would cause full collections.
    """
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


def shorten_thread_turns() -> None:
    """Makes a busy thread release the GIL sooner. One request waits for it many times."""
    sys.setswitchinterval(SECONDS_PER_THREAD_TURN)


def fastest_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":  # Windows has no uvloop.
        return asyncio.new_event_loop()
    import uvloop

    # uvloop aborts on closing descriptor 0, 1 or 2, so fill any that we were started without.
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass
    os.close(spare)
    return uvloop.new_event_loop()


def run_until_stopped(
    work: Coroutine[Any, Any, None], new_loop: Callable[[], asyncio.AbstractEventLoop]
) -> None:
    with asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(_until_signalled(work))


async def _until_signalled(work: Coroutine[Any, Any, None]) -> None:
    loop = asyncio.get_running_loop()
    task = asyncio.create_task(work)

    def stop() -> None:
        if task.cancel() and task.cancelling() == 1:
            # A thread or a dead socket can block the exit. Every commit is on disk already.
            deadline = threading.Timer(SECONDS_TO_EXIT, os._exit, [0])
            deadline.daemon = True
            deadline.start()

    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stop)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
    try:
        await task
    except asyncio.CancelledError:
        log.info("Stopped")
