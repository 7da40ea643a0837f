"""The user's files, as a command reads and writes them."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from fracas.api.encounter import load
from fracas.data_folder import home
from fracas.errors import IllegalError, Problem
from fracas.files import decoding, examples, writing
from fracas.files.documents import parse_document
from fracas.files.rosters.grids import SUFFIXES
from fracas.play.record import imports
from fracas.store.database import Database
from fracas.store.folder import PRIVATE

#: The most bytes in an export that is sent to the server, or that another program has rewritten.
MAX_EXPORT = imports.MAX_EXPORT
_AS_WRITTEN = b'{"fracas":'


def is_roster(file: Path) -> bool:
    """Whether its ending is a spreadsheet's."""
    return file.suffix.lower() in SUFFIXES


def as_json_text(text: str) -> str:
    """An encounter's YAML, for a file that ends in `.json`."""
    return json.dumps(parse_document(text, "encounter").data, indent=2, ensure_ascii=False) + "\n"


def export_text(file: Path) -> tuple[str, list[Problem]]:
    """What an export's file says, and any doubt about its encoding.

    One that is as Fracas wrote it may have any size, since a campaign only ever grows.
    """
    limit = MAX_EXPORT
    with suppress(OSError, ValueError):  # Reading it says why.
        if (size := file.stat().st_size) > limit:
            with file.open("rb") as stream:
                limit = size if stream.read(len(_AS_WRITTEN)) == _AS_WRITTEN else limit
    return decoding.decode(decoding.read_bytes(file, str(file), limit), str(file))


@contextmanager
def protecting_inputs() -> Iterator[None]:
    """Within it, a file that has been read is never replaced."""
    noting = decoding.FILES_READ.set([])
    try:
        yield
    finally:
        decoding.FILES_READ.reset(noting)


def check_output(file: Path, *, replace: bool) -> None:
    """Refuse what `write_output` would, so that a long run need not come first."""
    real, database = (Path(os.path.realpath(own)) for own in (file, Database().path))
    # Its journals and its backups have names like its own.
    if real.parent == database.parent and real.match(f"{database.stem}*{database.suffix}*"):
        raise IllegalError(f"{file} is where the saved fights are kept. Name another.")
    writing.check_writable(file, replace=replace)


def write_output(file: Path, content: str | bytes, *, replace: bool) -> None:
    check_output(file, replace=replace)
    writing.write_file(file, content, replace=replace)


def history_file() -> Path | None:
    """Where typed lines are kept, if they can be. It is private, since they hold secret notes."""
    file = home() / "history"
    try:
        file.touch(PRIVATE)
    except OSError:
        return None
    with suppress(OSError):
        file.chmod(PRIVATE)
    return file


def encounter_text(file: Path) -> str:
    """For keeping a copy. A mistake is refused with its place in that file."""
    load(file)
    name = str(file)
    is_example = name.startswith(examples.PREFIX)
    source = examples.example(name.removeprefix(examples.PREFIX)) if is_example else file
    return decoding.read_text(source, name).text
