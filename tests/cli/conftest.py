import io
import sys
from typing import NamedTuple

import pytest

from leanside.cli import main


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def leanside(monkeypatch, capsys):
    """Run the command line in this process."""
    monkeypatch.setenv("LEANSIDE_CACHE", "off")
    monkeypatch.delenv("LEANSIDE_DEBUG", raising=False)

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["leanside", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as stop:
            main()
        return Run(stop.value.code, *capsys.readouterr())

    return run
