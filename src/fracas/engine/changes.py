"""What a half-done step has changed, so that it can be run again and do nothing twice."""

from typing import NamedTuple

from fracas.engine.effects import Effect
from fracas.engine.state import Combatant, State
from fracas.engine.steps import saved
from fracas.engine.tracks import STATUS


class Values(NamedTuple):
    """A copy of everyone's numbers and effects."""

    cells: tuple[int, ...]
    effects: tuple[Effect, ...]


@saved
class Changes(NamedTuple):
    """What a step changed on its way to one roll or question, from its start or the one before."""

    #: The roll's purpose, or the question's name.
    asked: str
    #: How many events it had told by then.
    told: int
    #: Whose cell, its name, and what it held before.
    cells: tuple[tuple[Combatant, str, int], ...] = ()
    #: Each effect that it ended, with the position that it had.
    ended: tuple[tuple[int, Effect], ...] = ()
    begun: tuple[Effect, ...] = ()


def values_in(state: State) -> Values:
    return Values(tuple(state.cells), state.effects)


def _cells(state: State, changes: Changes) -> dict[int, int]:
    names = state.rules.cell_names
    return {who.base + names.index(name): was for who, name, was in changes.cells if name in names}


def _effects(changes: Changes) -> list[Effect]:
    return [*(effect for _, effect in changes.ended), *changes.begun]


def changes_between(
    state: State, before: Values, after: Values, asked: str, told: int, known: list[Changes]
) -> Changes:
    """What differs. The `known` changes count too, even if the GM has since set them back."""
    cells = {index for index, value in enumerate(before.cells) if value != after.cells[index]}
    effects = set(before.effects) ^ set(after.effects)
    for changes in known:
        cells.update(_cells(state, changes))
        effects.update(_effects(changes))
    names, width = state.rules.cell_names, state.width
    begun = dict.fromkeys([*after.effects, *(e for changes in known for e in changes.begun)])
    return Changes(
        asked,
        told,
        tuple([(state.cast[i // width], names[i % width], before.cells[i]) for i in sorted(cells)]),
        tuple([(at, effect) for at, effect in enumerate(before.effects) if effect in effects]),
        tuple([effect for effect in begun if effect in effects and effect not in before.effects]),
    )


def take_back(state: State, changes: Changes) -> None:
    for index, was in _cells(state, changes).items():
        state.cells[index] = was
    changed = _effects(changes)
    effects = [effect for effect in state.effects if effect not in changed]
    for position, effect in changes.ended:
        effects.insert(position, effect)
    state.effects = tuple(effects)


def put_all(state: State, values: Values) -> None:
    state.cells[:] = values.cells
    # A rule may be holding one of them, and effects are removed by identity.
    held = {effect: effect for effect in state.effects}
    state.effects = tuple([held.get(effect, effect) for effect in values.effects])


def put_changed(state: State, values: Values, changes: Changes) -> None:
    """The same for only those cells and effects that are among the `changes`."""
    for index in _cells(state, changes):
        state.cells[index] = values.cells[index]
    changed = _effects(changes)
    kept = [e for e in state.effects if e in values.effects or e not in changed]
    state.effects = (*kept, *(e for e in values.effects if e in changed and e not in kept))


def put_shown(state: State, values: Values) -> None:
    """The same for only the statuses and the tracks that screens show."""
    for offset in (STATUS, *(state.offsets[track.serial] for track in state.rules.shown)):
        state.cells[offset :: state.width] = values.cells[offset :: state.width]
