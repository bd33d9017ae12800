"""Standard streams that are full or closed, which only a real process can have."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.facts import tells

pytestmark = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")


def in_shell(command):
    script = ["sh", "-c", f'"$0" -m bot {command}', sys.executable]
    return subprocess.run(script, capture_output=True, text=True, cwd=Path(__file__).parents[2])


@pytest.mark.parametrize(
    ("command", "facts"),
    [
        ("words >/dev/full", ["the output", "No space"]),
        ("solve dog cat >/dev/full", ["the output", "No space"]),
        ("solve dog cat >&-", ["the output", "Bad file descriptor"]),
        ("solve --help >/dev/full", ["No space"]),
        ("words - <&-", ["Bad file descriptor"]),
    ],
)
def test_a_stream_that_cannot_be_used_gets_one_line(command, facts):
    result = in_shell(command)
    [line] = result.stderr.splitlines()
    assert result.returncode == 2
    assert tells(line, *facts)


@pytest.mark.parametrize("redirection", ["2>/dev/full", "2>&-"])
def test_a_warning_that_cannot_be_written_changes_nothing(redirection):
    result = in_shell(f"solve dog cat --avoid zzz {redirection}")
    assert result.returncode == 0
    assert result.stdout == "3 steps, 2 shortest ladders\ndog → dot → cot → cat\n"
