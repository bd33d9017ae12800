"""What runs in a child process: `wordladder`, ended before it can reach beyond this machine."""

import ctypes
import os
import signal
import sys
from functools import partialmethod

import uvloop

from bot.cli.app import main

LEFT_LOOPBACK = 97
CAPABILITIES_VERSION, CAP_DAC_OVERRIDE = 0x20080522, 1


def refuse_other_hosts(event, arguments):
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event == "socket.connect" and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if host not in ("127.0.0.1", "127.0.0.2", "::1", "localhost"):
        print(f"Refused a connection to {host}", file=sys.stderr, flush=True)
        os._exit(LEFT_LOOPBACK)


def stay_on_loopback():
    """uvloop looks names up in C, where an audit hook would not see it."""
    look_up = uvloop.Loop.getaddrinfo

    def audited(loop, host, *arguments, **options):
        sys.audit("socket.getaddrinfo", host)
        return look_up(loop, host, *arguments, **options)

    uvloop.Loop.getaddrinfo = audited
    sys.addaudithook(refuse_other_hosts)


def obey_file_modes():
    """So that a read-only file is read-only even where the tests run as root."""
    if sys.platform == "linux" and os.geteuid() == 0:
        libc = ctypes.CDLL(None)
        header, sets = (ctypes.c_uint32 * 2)(CAPABILITIES_VERSION, 0), (ctypes.c_uint32 * 6)()
        libc.capget(header, sets)
        sets[0] &= ~(1 << CAP_DAC_OVERRIDE)
        libc.capset(header, sets)


def become(python, program, arguments, environment, folder, log, stdin):
    """With no `program`, it goes on in the interpreter that it was forked from.

    `log` is a file, or a terminal, which then gives the input too.
    """
    output = os.open(log, os.O_RDWR | os.O_APPEND | os.O_NOCTTY)
    if os.isatty(output):
        os.login_tty(output)
        sys.stdout, sys.stderr = (os.fdopen(stream, "w", closefd=False) for stream in (1, 2))
        signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    else:
        os.dup2(os.open(stdin, os.O_RDONLY), 0)
        for stream in (1, 2):
            os.dup2(output, stream)
    sys.stdin = os.fdopen(0, closefd=False)
    os.chdir(folder)
    if program:
        os.execve(python, [python, program, *arguments], environment)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = ["wordladder", *arguments]
    run()


def hurry_to_be_ready():
    """discord.py waits two seconds for more servers, which a thousand starts cannot afford."""
    if seconds := os.environ.get("SECONDS_FOR_SERVERS_TO_ARRIVE"):
        from discord.ext.commands import AutoShardedBot

        wait = {"guild_ready_timeout": float(seconds)}
        AutoShardedBot.__init__ = partialmethod(AutoShardedBot.__init__, **wait)


def run():
    obey_file_modes()
    hurry_to_be_ready()
    stay_on_loopback()
    main()


if __name__ == "__main__":
    run()
