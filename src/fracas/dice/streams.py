"""Random numbers for simulations, which start afresh for every fight.

Seeding Python's own generator takes a tenth as long as a short fight. This is Knuth's 64-bit linear
congruential generator, seeded through SplitMix64. Its low bits are poor, so use the high ones.
"""

from typing import Final
from zlib import crc32

from mypy_extensions import u64

#: How many bits `Stream.next` gives.
BITS: Final = 53
_DROPPED: Final = 64 - BITS
_STEP: Final = 1 / (1 << BITS)
# Compiled code wraps around at 64 bits by itself, and Python needs the mask.
_MASK: Final = 0xFFFFFFFFFFFFFFFF


def _mixed(bits: u64) -> u64:
    bits = (bits + 0x9E3779B97F4A7C15) & _MASK
    bits = ((bits ^ bits >> 30) * 0xBF58476D1CE4E5B9) & _MASK
    bits = ((bits ^ bits >> 27) * 0x94D049BB133111EB) & _MASK
    return bits ^ bits >> 31


class Stream:
    """The same name, seed and fight give the same numbers on any machine."""

    def __init__(self, name: str = "") -> None:
        self._salt: u64 = _mixed(crc32(name.encode("utf-8", "replace")))
        self._state: u64 = self._salt

    def seed(self, seed: int, fight: int) -> None:
        run: u64 = seed % (2**61 - 1)
        number: u64 = fight % (2**61 - 1)
        self._state = _mixed(_mixed(self._salt ^ run) ^ number)

    def next(self) -> int:
        """A whole number from 0 to just under 2 ** BITS."""
        self._state = state = (self._state * 6364136223846793005 + 1442695040888963407) & _MASK
        return state >> _DROPPED

    def random(self) -> float:
        """A number from 0 to just under 1."""
        return self.next() * _STEP
