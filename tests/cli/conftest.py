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
        piped = typed if isinstance(typed, bytes) else "".join(f"{t}\n" for t in typed).encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(piped), "cp1252"))
        try:
            main()
        except SystemExit as stop:
            return Result(stop.code, *capsys.readouterr())
        return Result(0, *capsys.readouterr())

    return run
