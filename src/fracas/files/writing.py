"""Writing a user's file so that it is the old one or the new one, never part of each."""

import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from fracas.errors import IllegalError, StorageError


def _draft(file: Path, content: str | bytes) -> Path:
    """The content, safely on disk beside the file."""
    draft = file.with_name(f".{file.name[:100]}.{secrets.token_hex(4)}")
    try:
        with draft.open("xb") as stream:
            stream.write(
                content.encode("utf-8", "replace") if isinstance(content, str) else content
            )
            stream.flush()
            os.fsync(stream.fileno())
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    return draft


def write_whole(file: Path, content: str | bytes) -> None:
    draft = None
    try:
        # A link, as into a synced folder, stays a link.
        real = file.resolve()
        real.parent.mkdir(parents=True, exist_ok=True)
        draft = _draft(real, content)
        if real.exists():
            shutil.copymode(real, draft)
        draft.replace(real)
    except (OSError, ValueError) as error:
        if draft is not None:
            with suppress(OSError):
                draft.unlink()
        cause = getattr(error, "strerror", None) or error
        raise StorageError(f"Cannot write {file}: {cause}. Nothing was changed.") from None


def write_new(file: Path, content: str | bytes) -> None:
    """Never over a file that is there."""
    try:
        file.touch(exist_ok=False)
    except FileExistsError:
        raise IllegalError(f"{file} already exists, and was left alone. Name another.") from None
    except (OSError, ValueError) as error:
        raise IllegalError(f"Cannot write {file}: {getattr(error, 'strerror', error)}.") from None
    try:
        write_whole(file, content)
    except StorageError:
        file.unlink(missing_ok=True)
        raise
