"""Runs `wordladder`, but ends the process before it can reach beyond this machine."""

import os
import sys

from bot.cli.app import main

LEFT_LOOPBACK = 97


def refuse_other_hosts(event, arguments):
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event == "socket.connect" and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if host not in ("127.0.0.1", "::1", "localhost"):
        print(f"Refused a connection to {host}", file=sys.stderr, flush=True)
        os._exit(LEFT_LOOPBACK)


if __name__ == "__main__":
    sys.addaudithook(refuse_other_hosts)
    main()
