"""An arena for differences: common random numbers that outlast a changed choice."""

from typing import Final, TypeVar
from zlib import crc32

from fracas.analysis.simulation.arena import Arena
from fracas.dice.rolls import Roll
from fracas.engine.state import Combatant, State
from fracas.engine.table import Sources
from fracas.engine.tactics import Tactics

T = TypeVar("T")

# Park and Miller's generator. Seeding a `Random` for each stream would take a third of a fight.
_MODULUS: Final = 2**31 - 1
_MULTIPLIER: Final = 48271


class _Stream:
    """The dice that one combatant rolls for one purpose."""

    def __init__(self, name: str) -> None:
        self.salt = crc32(name.encode("utf-8", "replace")) % (_MODULUS - 1) + 1
        self.fight = -1
        self.value = 0
        self.random = self._next

    def _next(self) -> float:
        self.value = self.value * _MULTIPLIER % _MODULUS
        return self.value / _MODULUS


class PairedArena(Arena):
    """Someone's third attack in fight N has the same luck, whatever has happened before it."""

    def __init__(self, state: State, tactics: Tactics) -> None:
        super().__init__(state, tactics)
        self.streams: list[dict[str, _Stream]] = [{} for _ in range(len(state.cast) + 1)]
        self.fights = 0
        self.luck = 1

    def seed(self, seed: int, fight: int) -> None:
        super().seed(seed, fight)
        self.fights += 1
        self.luck = 1 + int(self.random() * (_MODULUS - 1))

    def roll(self, who: Combatant | None, purpose: str, roll: Roll[T], sources: Sources = ()) -> T:
        streams = self.streams[-1 if who is None else who.id]
        stream = streams.get(purpose)
        if stream is None:
            stream = streams[purpose] = _Stream(f"{who.name if who else ''}/{purpose}")
        if stream.fight != self.fights:
            stream.fight, stream.value = self.fights, self.luck * stream.salt % _MODULUS
        value = roll.draw(stream.random)
        self.past.append(purpose)
        self.past.append(value)
        return value
