"""Files that a browser has sent, laid out as the folder that they came from."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from fracas.api.house.gathering import Gathered
from fracas.api.kept.encounters import DEVICES
from fracas.errors import MalformedError, cause_of
from fracas.files.decoding import ONLY_WITHIN
from fracas.text import quote


@contextmanager
def gathered_from(files: Sequence[tuple[str, bytes]]) -> Iterator[Gathered]:
    """Each has its path and its bytes. They can name each other, and no file of this computer's.

    They are gone when the block ends, so they must be read within it.
    """
    with TemporaryDirectory(prefix="fracas-") as folder:
        root = Path(folder).resolve()
        for name, content in files:
            _write(root, name, content)
        confined = ONLY_WITHIN.set(root)
        try:
            gathered = Gathered(root=root)
            for place in sorted(root.iterdir()):
                gathered.add(place)
            yield gathered
        finally:
            ONLY_WITHIN.reset(confined)


def _write(root: Path, name: str, content: bytes) -> None:
    parts = name.split("/")
    for part in parts:
        if not part.strip(". ") or re.search(r"[\\\0]", part) or DEVICES.fullmatch(Path(part).stem):
            raise MalformedError(f"A file that is sent cannot be called {quote(name)}.")
    try:
        if not (file := root.joinpath(*parts)).is_relative_to(root):  # As with a drive's letter.
            raise ValueError("it is not within a folder")
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("xb") as stream:
            stream.write(content)
    except (OSError, ValueError) as error:
        raise MalformedError(f"Cannot take the file {quote(name)}: {cause_of(error)}.") from None
