import io
import sys
from typing import NamedTuple

import pytest

from bot.cli.app import main


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def wordladder(monkeypatch, capsys, tmp_path):
    """Runs the command's entry point in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "argv", ["wordladder", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as stop:
            main()
        return Result(stop.value.code, *capsys.readouterr())

    return run
