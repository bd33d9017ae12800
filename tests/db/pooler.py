"""PgBouncer on a loopback port, in front of the test run's PostgreSQL."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.databases import PASSWORD


@contextmanager
def pooled(postgres, url, *settings):
    """Yields the address of the same database through the pooler."""
    program = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")
    if not program:
        is_required = os.environ.get("WORDLADDER_TEST_POSTGRES") == "required"
        (pytest.fail if is_required else pytest.skip)("needs pgbouncer")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    lines = [
        "[databases]",
        f"* = host=127.0.0.1 port={postgres.port} user=ladder password={PASSWORD}",
        "[pgbouncer]",
        *("listen_addr = 127.0.0.1", f"listen_port = {port}", "unix_socket_dir ="),
        *("auth_type = any", "log_connections = 0", "log_disconnections = 0", *settings),
    ]
    as_user = ["--user=postgres"] if os.geteuid() == 0 else []  # It will not run as root.
    with TemporaryDirectory() as folder:
        (file := Path(folder, "pgbouncer.ini")).write_text("\n".join(lines))
        command = [program, *as_user, file]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
            try:
                assert any("process up" in line for line in process.stderr)
                yield postgres.url(url.place.partition("/")[2], port)
            finally:
                process.kill()
