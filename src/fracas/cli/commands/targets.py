"""Where a command's file goes."""

import sys
from pathlib import Path

from fracas.api.files import check_output, write_output


class Target:
    """A file, or with None standard output. It is checked when made, and again when written."""

    def __init__(self, file: Path | None, *, force: bool) -> None:
        self.file, self.force = file, force
        if file is not None:
            check_output(file, replace=force)

    def write(self, content: str | bytes) -> None:
        if self.file is not None:
            write_output(self.file, content, replace=self.force)
            return
        # It is a file's content, and must not lose letters to the terminal's encoding.
        sys.stdout.buffer.write(
            content.encode("utf-8", "replace") if isinstance(content, str) else content
        )
