"""Where combatants stand. There is no map: only named places, and a band between each two."""

from collections.abc import Mapping
from typing import Final

BANDS = ("close", "near", "far", "distant")
CLOSE: Final = 0
NEAR: Final = 1
FAR: Final = 2
DISTANT: Final = 3

#: The one place of an encounter that names none.
HERE = "here"


def band(word: str) -> int:
    """The band that a range reaches. Those in one place can touch."""
    return CLOSE if word == "touch" else BANDS.index(word)


class Places:
    """Places by number. Two are near unless the layout says otherwise, in either direction."""

    def __init__(self, layout: Mapping[str, Mapping[str, str]]) -> None:
        self.names = tuple(layout) or (HERE,)
        self.bands = [[CLOSE if a == b else NEAR for b in self.names] for a in self.names]
        for name, others in layout.items():
            for other, word in others.items():
                a, b = self.names.index(name), self.names.index(other)
                self.bands[a][b] = self.bands[b][a] = band(word)
        self.farthest = max([max(row) for row in self.bands])
