"""What runs in a worker process: one pickled function at a time, each within a limit of CPU."""

import math
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from time import monotonic, process_time

from bot.errors import InputError
from bot.runtime.clock import MINUTE

IDLE_SECONDS = 10 * MINUTE
SECONDS_BETWEEN_CHECKS = 0.02


class OutOfTime(BaseException):
    """Stops the work. Like KeyboardInterrupt, it passes through any `except Exception`."""


class NeedsDataError(Exception):
    """Raised by work whose data this process has not cached, so that it is sent along."""


class Watchdog:
    """Interrupts work that has used up its CPU time, and ends a process that has none."""

    def __init__(self) -> None:
        self._deadline = math.inf
        self._is_working = threading.Event()
        signal.signal(signal.SIGINT, self._interrupt)
        threading.Thread(target=self._watch, daemon=True).start()

    def run(self, work: Callable[[], object], seconds: float) -> object:
        self._deadline = process_time() + seconds
        self._is_working.set()
        try:
            return work()
        finally:
            self._deadline = math.inf
            self._is_working.clear()

    def _watch(self) -> None:
        last_seen_working = monotonic()
        while monotonic() - last_seen_working < IDLE_SECONDS:
            if self._is_working.wait(MINUTE):
                last_seen_working = monotonic()
                time.sleep(SECONDS_BETWEEN_CHECKS)
                if process_time() > self._deadline:
                    signal.raise_signal(signal.SIGINT)
        os._exit(0)

    def _interrupt(self, number: int, frame: object) -> None:
        if process_time() > self._deadline:  # Otherwise it is late, or a Ctrl+C meant for the bot.
            self._deadline = math.inf
            raise OutOfTime


def serve() -> None:
    with suppress(AttributeError, OSError):  # Windows has no nice.
        os.nice(5)
    watchdog, answers = Watchdog(), sys.stdout.buffer
    while True:
        try:
            work, seconds = pickle.load(sys.stdin.buffer)
        except EOFError:  # The bot has ended.
            return
        began = process_time()
        try:
            outcome = watchdog.run(work, seconds)
        except (InputError, NeedsDataError, OutOfTime) as error:
            outcome = error
        except Exception as error:  # This is logged, so omit the message, which may quote a user.
            frames = "".join(traceback.format_tb(error.__traceback__))
            outcome = RuntimeError(f"A worker failed:\n{frames}{type(error).__name__}")
        pickle.dump((outcome, process_time() - began), answers)
        answers.flush()
        del work, outcome  # They may be large, and the next request may be long in coming.
