"""An encounter: load it, then ask for odds, simulate it or start it."""

import os
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from fracas.analysis.advice import Survey, survey
from fracas.analysis.odds import Odds, odds_of
from fracas.analysis.simulation import Simulation, simulate, solve
from fracas.analysis.tactics import Plan, tactics_name
from fracas.api.fight import AUTOPILOT, Fight, fight_name, resume
from fracas.engine.actions import objection
from fracas.engine.state import Combatant, State
from fracas.engine.tracks import EXPECTED, STATUS
from fracas.errors import ObjectionError, Problem
from fracas.files import examples
from fracas.files.documents import parse_document, read_document
from fracas.files.encounters import Reading, read_encounter
from fracas.play import names
from fracas.play.carry import carry_party, with_party
from fracas.play.habits import AUTO, EVERYONE, TYPED, answer_topic, read_choice
from fracas.play.journal import Journal, MemoryJournal
from fracas.play.live import Live
from fracas.play.moves import make_order
from fracas.play.session import Session
from fracas.store.database import Database, SavedJournal
from fracas.text import slug

Choices = Mapping[str, str] | None


def load(
    file: str | os.PathLike[str], *, rulings: Mapping[str, object] | None = None
) -> "Encounter":
    """Read an encounter file, or a shipped one as `example:NAME`. `rulings` override the file's.

    Raises EncounterError with every mistake that was found.
    """
    name = os.fspath(file)
    if name.startswith(examples.PREFIX):
        document = read_document(examples.example(name.removeprefix(examples.PREFIX)), name)
        return Encounter(read_encounter(document, None, rulings or {}))
    path = Path(name)
    return Encounter(read_encounter(read_document(path, name), path, rulings or {}))


def loads(text: str, *, rulings: Mapping[str, object] | None = None) -> "Encounter":
    """Read an encounter from YAML or JSON text. It cannot include files."""
    return Encounter(read_encounter(parse_document(text, "encounter"), None, rulings or {}))


class Encounter:
    """A checked encounter, from `load` or `loads`. Nothing done with it changes it.

    In its methods, `choose` maps a question to the option that whoever is asked gives, where it
    is legal, and `tactics` names the tactics for everyone.
    """

    def __init__(self, _reading: Reading) -> None:
        self._setup = setup = _reading.setup
        self.title: str = setup.title
        self.ruleset: str = setup.rules.name
        #: The names on each side. The first side is the players'.
        self.sides: Mapping[str, tuple[str, ...]] = {
            side: tuple(m.name for m in setup.members if m.side == side) for side in setup.sides
        }
        #: Every ruling's value.
        self.rulings: Mapping[str, object] = setup.ruling_values()
        self.warnings: tuple[Problem, ...] = _reading.warnings

    def _choices(self, choose: Choices) -> dict[str, str]:
        rules = self._setup.rules
        return dict(read_choice(rules, name, str(word)) for name, word in (choose or {}).items())

    def odds(
        self,
        actor: str,
        action: str,
        targets: str | Sequence[str] = (),
        *,
        settings: Mapping[str, object] | None = None,
        choose: Choices = None,
        tactics: str = "",
        overrule: bool = False,
    ) -> Odds:
        """Exact odds of an action from the file's state, as if in the middle of the actor's turn.

        `settings` are the action's own, such as extra dice. An action that the rules forbid
        raises ObjectionError, unless you `overrule` them.
        """
        state = State(self._setup)
        given = {name: str(value) for name, value in (settings or {}).items()}
        words = [targets] if isinstance(targets, str) else targets
        move, answers = make_order(names.combatant(state, actor), action, words, given)
        _bring_in(move.actor, *move.targets)
        if not overrule and (reason := objection(move, in_turn=True)):
            raise ObjectionError(f"Not by the rules: {reason}.")
        return odds_of(move, Plan(self._setup, tactics, self._choices(choose) | dict(answers)))

    def survey(
        self, actor: str, target: str, *, choose: Choices = None, tactics: str = ""
    ) -> Survey:
        """The odds of each attack on a target, and the best that the actor can pay for."""
        state = State(self._setup)
        pair = names.combatant(state, actor), names.combatant(state, target)
        _bring_in(*pair)
        return survey(*pair, Plan(self._setup, tactics, self._choices(choose)), composed=True)

    def simulate(
        self,
        fights: int = 10_000,
        *,
        seed: int | None = None,
        jobs: int | None = 1,
        choose: Choices = None,
        tactics: str = "",
    ) -> Simulation:
        """Play the encounter many times. A seed gives one result, whatever the number of `jobs`.

        More than one job starts that many processes; None picks a number to suit the machine.
        """
        plan = Plan(self._setup, tactics, self._choices(choose))
        return simulate(self._setup, plan, fights, _seed(seed), jobs)

    def solve(self, *, choose: Choices = None, tactics: str = "") -> Simulation:
        """Work out a small encounter with no sampling. Raises TooLargeError for a larger one."""
        return solve(self._setup, Plan(self._setup, tactics, self._choices(choose)))

    def start(
        self,
        *,
        save: bool | str = False,
        seed: int | None = None,
        typed_dice: bool = False,
        auto: bool = False,
        after: Fight | str | None = None,
        replace_party: bool = False,
        choose: Choices = None,
        tactics: str = "",
    ) -> Fight:
        """Roll initiative, and play on until a person is needed.

        `save` is a name to save the fight under, or True for one made from the title. With
        `typed_dice` every roll is asked for, and with `auto` the tactics play everyone. `after`
        is a fight, or a saved one's name, whose party comes in as it was left: beside this
        encounter's own, or with `replace_party` in its place.
        """
        setup, choices = self._setup, self._choices(choose)
        if tactics:
            name = tactics_name(tactics)
            setup = replace(setup, members=tuple(replace(m, tactics=name) for m in setup.members))
        earlier = resume(after) if isinstance(after, str) else after
        if earlier is not None:
            setup = with_party(setup, earlier._session.live.state, alone=replace_party)

        def prepare(live: Live) -> None:
            for topic, wanted in ((TYPED, typed_dice), (AUTO, auto)):
                live.habits.put(topic, [EVERYONE], "yes" if wanted else "")
            for question, option in choices.items():
                live.habits.put(answer_topic(question), [EVERYONE], option)
            if earlier is not None:
                carry_party(live, earlier._session.live)

        return Fight(Session.start(self._journal(save), AUTOPILOT, setup, _seed(seed), prepare))

    def _journal(self, save: bool | str) -> Journal:
        if save is False:
            return MemoryJournal()
        if save is True:
            return SavedJournal(Database(), slug(self.title) or "fight", renumber=True)
        return SavedJournal(Database(), fight_name(save))


def _bring_in(*cast: Combatant) -> None:
    """Odds may be asked of those who arrive later."""
    for who in cast:
        if who.status == EXPECTED:
            who.set_cell(STATUS, who.fit_status())


def _seed(seed: int | None) -> int:
    return secrets.randbelow(10**9) if seed is None else seed
