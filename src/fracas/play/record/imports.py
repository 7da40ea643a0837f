"""Reading an exported fight back, and refusing it whole if any part of it would not play."""

import json
from random import Random
from typing import Any, TypeVar

from pydantic import ValidationError

from fracas.dice.rolls import Roll, throw
from fracas.engine.effects import Clock, Effect
from fracas.engine.events import Event
from fracas.engine.models.fields import clean_name
from fracas.engine.places import BANDS
from fracas.engine.questions import Choice
from fracas.engine.setup import MAX_COMBATANTS
from fracas.engine.state import Combatant, State
from fracas.engine.steps import NAME_OF
from fracas.engine.table import Sources, Table
from fracas.engine.tracks import PLACE
from fracas.errors import MalformedError
from fracas.play.live import Autopilot
from fracas.play.record.exports import export
from fracas.play.record.journal import Entry, MemoryJournal
from fracas.play.record.snapshots import Data, SavedSetup
from fracas.play.record.upgrades import FORMAT, upgraded
from fracas.play.session import Session, summary
from fracas.play.telling.aliases import Aliases
from fracas.play.telling.narration import narrate
from fracas.play.telling.views import view
from fracas.text import printable, quote

T = TypeVar("T")
MAX_EXPORT = 100_000_000
_MOST_STEPS = 2000


def read_export(text: str, autopilot: Autopilot) -> tuple[Any, list[str], Data]:
    """An export's name, its entries and its summary, once every entry is known to open."""
    try:
        data = json.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise MalformedError(f"This is not a fight exported as JSON: {error}") from None
    return read_exported(data, autopilot)


def read_exported(data: Any, autopilot: Autopilot) -> tuple[Any, list[str], Data]:
    """The same, from its JSON as data."""
    kind = data.get("fracas") if isinstance(data, dict) else None
    if kind == "players' log":
        raise MalformedError("This is the players' edition, which lacks the secrets. Use the GM's.")
    if kind == "campaign":
        raise MalformedError("This is a whole campaign, and not one fight. Import it as that.")
    if kind == "fight" and (type(data.get("format")) is not int or data["format"] < 1):
        raise MalformedError("This export is damaged: its `format` is not a number from 1 up.")
    if kind == "fight" and data["format"] > FORMAT:
        raise MalformedError(
            f"This export has format {quote(data['format'])}, from a newer Fracas. "
            "Upgrade this one."
        )
    if kind != "fight" or not isinstance(data.get("entries"), list) or not data["entries"]:
        raise MalformedError("This is not a fight exported as JSON.")
    journal = MemoryJournal()
    number = 0
    try:
        for number, given in enumerate(data["entries"]):  # noqa: B007 (the message names it)
            entry = Entry.model_validate(upgraded(given))
            if entry.setup:
                _check_setup(entry.setup)
            journal.texts.append(entry.text())
        session = Session(journal, autopilot, strict=True)
        heads: set[int] = set()
        for number in range(len(journal)):
            _try_out(session, number, heads)
        export(session, "", "markdown", players=True)
        return data.get("name"), journal.texts, summary(session.live)
    except Exception as error:  # Data from outside can trip a rule in any way.
        cause = printable(_cause(error))[:300]
        raise MalformedError(
            f"This export is damaged near entry {number}, and was not imported: {cause}"
        ) from None


def _cause(error: Exception) -> str:
    if not isinstance(error, ValidationError):
        return str(error)
    first = error.errors()[0]
    return f"{'.'.join(map(str, first['loc']))}: {first['msg']}."


def _try_out(session: Session, number: int, heads: set[int]) -> None:
    """Open an entry, and let whatever it has pending run to its end.

    `heads` gathers the entries that hold a fight, since only those may be pointed at.
    """
    entry = session.entry(number)
    if entry.head == number and entry.snapshot:
        heads.add(number)
    if not {entry.head, entry.parent, entry.back} - {None} <= heads:
        raise ValueError("it points at an entry that holds no fight.")
    if entry.head != number:
        return
    live = session.at(number)
    state = live.state
    _check_state(state)
    named = (who for _, who, _, _ in entry.passed)
    if any(who is not None and who not in range(len(state.cast)) for who in named):
        raise ValueError("it names someone who is not in the fight.")
    for tactics in {*state.setup.tactics.values(), *(who.member.tactics for who in state.cast)}:
        if tactics and number == entry.setup_at:
            session.autopilot.tactics_name(tactics)
    view(live, players=False)
    _FirstOptions(state).finish()


def _refuse(faults: dict[str, bool]) -> None:
    for fault in (fault for fault, found in faults.items() if found):
        raise ValueError(f"{fault}.")


def _check_setup(setup: SavedSetup) -> None:
    """What a file and the table are held to, so that our own saves need no such check."""
    members, bands = setup.members, (to.values() for to in setup.places.values())
    numbers = (n for member in members for n in (member.arrives, *member.now.values()))
    _refuse(
        {
            "there are too few or too many in it": not (
                2 <= len(setup.sides) <= MAX_COMBATANTS and 1 <= len(members) <= MAX_COMBATANTS
            ),
            "there are too many places": len(setup.places) > 2 * MAX_COMBATANTS,
            "a distance is unknown": not set().union(*bands) <= set(BANDS),
            "a name is malformed": any(clean_name(side) != side for side in setup.sides)
            or not all(member.name and member.kind for member in members),
            "a goal is for no side": not set(setup.goals) <= set(setup.sides),
            "a number is too large": any(abs(number) > 10**10 for number in numbers),
        }
    )


def _check_state(state: State) -> None:
    names = {who.name for who in state.cast}
    seated = [who for turn in state.order for who in turn]
    _refuse(
        {
            "a track is no number": not all(type(value) is int for value in state.cells),
            "a name is used twice": len(names) < len(state.cast),
            "a rolled count is cut short": any(
                ids.stop > len(state.cast) for ids in state.setup.rolled
            ),
            "someone is at no place": not set(state.cells[PLACE :: state.width])
            <= set(range(len(state.places.names))),
            "the order is broken": len(set(seated)) < len(seated)
            or not {*state.waiting, state.active} <= {*state.order, ()},
            "a countdown is malformed": len(state.holds) not in (0, len(state.sides)),
            "a goal is at no place": any(
                own.place < 0 and (own.goal.reach or own.goal.escape) for own in state.goals
            ),
            "the ground is at no place": not set(state.setup.ground) <= set(state.places.names),
            "the ground gives an unknown condition": not set().union(*state.setup.ground.values())
            <= set(state.setup.all_conditions),
            "an effect is malformed": not all(map(_is_effect, state.effects)),
            "a step is malformed": not all(
                len(step) == 2 and step[0] in NAME_OF and type(step[1]) is tuple
                for step in state.agenda
            ),
        }
    )


def _is_effect(effect: object) -> bool:
    someone: Any = Combatant | None
    if not isinstance(effect, Effect):
        return False
    kinds: tuple[Any, ...] = (str, Combatant, str, someone, str, int, Clock | None, object)
    clock = zip(effect.clock or (), (kinds[0], someone, int), strict=False)
    return all(isinstance(*pair) for pair in (*zip(effect, kinds, strict=True), *clock))


class _FirstOptions(Table):
    def roll(self, who: Combatant | None, purpose: str, roll: Roll[T], sources: Sources = ()) -> T:
        return roll.read(throw(roll.expression, Random(0).random))

    def decide(self, choice: Choice) -> str:
        return choice.options[0]

    def tell(self, event: Event) -> None:
        narrate(event, self.state.setup.words, Aliases())

    def finish(self) -> None:
        for _ in range(_MOST_STEPS):
            if not self.state.agenda:
                return
            self.step()
