"""An entry as the database holds it."""

import zlib


def packed(entry: str) -> bytes:
    """Compressed, with a checksum, so that a flipped bit cannot pass for another number."""
    return zlib.compress(entry.encode())


def unpacked(stored: object) -> str:
    """Empty if it is damaged."""
    try:
        return stored if isinstance(stored, str) else zlib.decompress(stored).decode()  # type: ignore[arg-type]
    except (zlib.error, ValueError, TypeError):
        return ""
