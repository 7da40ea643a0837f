import io
import json
import sys
from typing import NamedTuple

import pytest

from fracas.cli.main import main


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert (self.code, self.err) == (0, "")
        return json.loads(self.out)


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    def run(*args, typed=()):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", ["fracas", *args])
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        try:
            main()
        except SystemExit as stop:
            return Result(stop.code, *capsys.readouterr())
        return Result(0, *capsys.readouterr())

    return run
