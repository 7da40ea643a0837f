"""An encounter: load it, then ask for odds, simulate it or start it."""

import os
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING

from fracas.analysis.advice import Survey, survey
from fracas.analysis.odds import Odds, odds_of
from fracas.analysis.simulation.axes import Axis
from fracas.analysis.simulation.balancing import Balance, balance
from fracas.analysis.simulation.comparing import Comparison, Comparisons
from fracas.analysis.simulation.planning import planned
from fracas.analysis.simulation.reading import read_axis
from fracas.analysis.simulation.results import Simulation
from fracas.analysis.simulation.retelling import retell
from fracas.analysis.simulation.sampling import simulate
from fracas.analysis.simulation.searching import Search
from fracas.analysis.simulation.solving import check_effort, require_fixed_counts, solve_with
from fracas.analysis.simulation.sweeping import Sweep
from fracas.analysis.simulation.trial import Plans, Trial
from fracas.analysis.simulation.workers import MAX_FIGHTS, Progress, WorkerPool, check_fights
from fracas.analysis.tactics.assigned import AssignedTactics
from fracas.analysis.tactics.assigning import Given, assign
from fracas.analysis.tactics.fixed import add_answer, read_answers
from fracas.api import starting, varying
from fracas.api.campaigns.parts import Source, source_of
from fracas.api.changes import apply_changes
from fracas.api.fight import Fight, seed_or_any
from fracas.api.reading import read
from fracas.api.saved import resume
from fracas.api.varying import Job
from fracas.engine.actions import Move, objection
from fracas.engine.models.edits import slips_in
from fracas.engine.state import Combatant, State
from fracas.engine.tracks import EXPECTED, STATUS
from fracas.errors import IllegalError, MalformedError, ObjectionError, Problem
from fracas.files import examples
from fracas.files.decoding import refusal
from fracas.files.documents import Document, parse_document, read_document
from fracas.files.encounters import Reading
from fracas.files.rosters.grids import SUFFIXES
from fracas.play import names
from fracas.play.carry import Carried, starting_state
from fracas.play.going_on import going_on
from fracas.play.language.orders import make_order
from fracas.play.telling.log import LogLine, told

if TYPE_CHECKING:
    from fracas.api.tables.results import OddsTable

Choices = Mapping[str, str] | None
_RUNS_KEPT = 100


def load(
    file: str | os.PathLike[str],
    *,
    rulings: Mapping[str, object] | None = None,
    house_rules: str | os.PathLike[str] | None = None,
) -> "Encounter":
    """Read an encounter file, or a shipped one as `example:NAME`. `rulings` override all others.

    `house_rules` are a kept set's name, a file, or `none`. They take the place of any that the
    file names, and override its own rulings and conditions.
    Raises EncounterError with every mistake that was found.
    """
    return Encounter(read(*document_of(file), rulings, house_rules))


def document_of(file: str | os.PathLike[str]) -> tuple[Document, Path | None]:
    """With its path, unless it is an example."""
    name = os.fspath(file)
    if name.startswith(examples.PREFIX):
        return read_document(examples.example(name.removeprefix(examples.PREFIX)), name), None
    path = Path(name)
    if path.suffix.lower() in SUFFIXES:
        message = f"A roster holds only sheets. Name it in an encounter, as `include: {path.name}`."
        raise refusal(message, name)
    return read_document(path, name), path


def loads(
    text: str,
    *,
    rulings: Mapping[str, object] | None = None,
    house_rules: str | os.PathLike[str] | None = None,
) -> "Encounter":
    """Read an encounter from YAML or JSON text. It cannot include files."""
    return Encounter(read(parse_document(text, "encounter"), None, rulings, house_rules))


class Encounter:
    """A checked encounter, from `load` or `loads`. Nothing done with it changes it.

    In its methods, `choose` maps a question to the option that whoever is asked gives, where it
    is legal; or `WHO:QUESTION`, for a side, a kind or one combatant. `tactics` are words such as
    `smart, weakest, flee 25%` or a `Bot`, for everyone; or a mapping to those from the names of
    sides and combatants.
    """

    def __init__(
        self, _reading: Reading, _carried: Carried | None = None, _source: Source | None = None
    ) -> None:
        self._setup = setup = _reading.setup
        self._carried, self._source = _carried, _source
        #: The plans of the latest runs, which their logs must follow.
        self._runs: dict[object, Plans | None] = {}
        self.title: str = setup.title
        self.ruleset: str = setup.rules.name
        #: The names on each side. The first side is the players'. A rolled count has all who
        #: can come.
        self.sides: Mapping[str, tuple[str, ...]] = {
            side: tuple(m.name for m in setup.members if m.side == side) for side in setup.sides
        }
        #: Every ruling's value.
        self.rulings: Mapping[str, object] = setup.ruling_values()
        #: The name of those that it keeps to, if any.
        self.house_rules: str = setup.house_rules.name if setup.house_rules else ""
        #: Display words: `round`, `gm`, and each track's label.
        self.terms: Mapping[str, str] = setup.words
        self.warnings: tuple[Problem, ...] = _reading.warnings

    def _choices(self, choose: Choices) -> dict[str, str]:
        return read_answers(self._setup, choose or {})

    def _axis(self, text: str) -> Axis:
        return read_axis(self._setup, text, self._carried)

    def after(
        self, fight: Fight | str, *, replace_party: bool = False, bring_missing: bool = True
    ) -> "Encounter":
        """A copy into which the party of a fight, or of a saved one by name, comes as it was left.

        It comes beside this encounter's own, or with `replace_party` in its place. Without
        `bring_missing`, those whom this encounter does not name stay behind. If that fight is
        saved, and this is started and saved too, they are one campaign, unless `auto` plays it.
        """
        source = source_of(resume(fight) if isinstance(fight, str) else fight)
        return self._with(source, replace_party=replace_party, bring_missing=bring_missing)

    def _with(
        self, source: Source, *, replace_party: bool, bring_missing: bool = True
    ) -> "Encounter":
        if self._carried is not None:
            raise IllegalError(f"This encounter already goes on from {self._carried.title}.")
        setup, carried = going_on(
            self._setup, source.party, replace_party=replace_party, bring_missing=bring_missing
        )
        slips = map(Problem, slips_in(State(setup)))
        return Encounter(Reading(setup, (*self.warnings, *slips)), carried, source)

    def odds(
        self,
        actor: str,
        action: str,
        targets: str | Sequence[str] = (),
        *,
        settings: Mapping[str, object] | None = None,
        choose: Choices = None,
        tactics: Given = "",
        overrule: bool = False,
    ) -> Odds:
        """Exact odds of an action from the file's state, as if in the middle of the actor's turn.

        `settings` are the action's own, such as extra dice. An action that the rules forbid
        raises ObjectionError, unless you `overrule` them.
        """
        return odds_of(*self._posed(actor, action, targets, settings, choose, tactics, overrule))

    def _posed(
        self,
        actor: str,
        action: str,
        targets: str | Sequence[str],
        settings: Mapping[str, object] | None,
        choose: Choices,
        tactics: Given,
        overrule: bool,
    ) -> tuple[Move, AssignedTactics]:
        """The move whose odds are asked, and who answers the questions on its way."""
        choices = self._choices(choose)
        state = self._odds_state()
        given = {name: str(value) for name, value in (settings or {}).items()}
        words = [targets] if isinstance(targets, str) else targets
        move, answers = make_order(names.combatant(state, actor), action, words, given)
        _bring_in(move.actor, *move.targets)
        if not overrule and (reason := objection(move, in_turn=True)):
            raise ObjectionError(f"Not by the rules: {reason}.")
        for question, option in answers.items():
            add_answer(choices, question, option)
        return move, self._odds_tactics(tactics, choices)

    def survey(
        self, actor: str, target: str, *, choose: Choices = None, tactics: Given = ""
    ) -> Survey:
        """The odds of each attack on a target, and the best that the actor can pay for."""
        state, plan = self._odds_state(), self._odds_tactics(tactics, self._choices(choose))
        pair = names.combatant(state, actor), names.combatant(state, target)
        _bring_in(*pair)
        return survey(*pair, plan, composed=True)

    def odds_table(
        self,
        actor: str,
        action: str,
        targets: str | Sequence[str] = (),
        *,
        vary: str | Sequence[str],
        show: str | Sequence[str] = (),
        settings: Mapping[str, object] | None = None,
        choose: Choices = None,
        tactics: Given = "",
        overrule: bool = False,
    ) -> "OddsTable":
        """`odds` for each value of one thing, or each pair of values of two.

        `vary` is as for `sweep`, or names a setting of the action. `show` picks figures, each as
        `[WHO:]WHAT`. Raises TooLargeError if it has too many cells, or would take too long.
        """
        from fracas.api.tables.tabulating import TableQuestion, Tabulation

        aims, axes, shown = ([it] if isinstance(it, str) else it for it in (targets, vary, show))
        given = {name: str(value) for name, value in (settings or {}).items()}
        how = given, dict(choose or {}), tactics, overrule
        return Tabulation(self, TableQuestion(actor, action, aims, axes, shown, *how)).table()

    def _trial(self, tactics: Given, choose: Choices) -> Trial:
        setup, bots = assign(self._setup, tactics)
        return Trial(setup, self._choices(choose), bots, carried=self._carried)

    def _odds_state(self) -> State:
        self._require_fixed_counts()
        return starting_state(self._setup, self._carried)

    def _odds_tactics(self, tactics: Given, choose: Mapping[str, str]) -> AssignedTactics:
        """Odds take first options unless tactics are named, so that they can be checked by hand."""
        setup, bots = assign(self._setup, tactics)
        return AssignedTactics(setup, choose, bots, default="simple")

    def simulate(
        self,
        fights: int = 10_000,
        *,
        seed: int | None = None,
        jobs: int | None = 1,
        choose: Choices = None,
        tactics: Given = "",
        executor: Executor | None = None,
        progress: Progress | None = None,
        stop: Event | None = None,
    ) -> Simulation:
        """Play the encounter many times. A seed gives one result, whoever does the work.

        More than one of `jobs` starts that many processes, and None one for each core; an
        `executor` takes their place. `progress` is called with the fights played and planned.
        Once `stop` is set, the result is of the fights played so far.
        """
        check_fights(fights)
        trial, seed = self._trial(tactics, choose), seed_or_any(seed)
        with WorkerPool(fights, jobs, executor, progress, stop) as workers:
            return simulate(self._planned(trial, fights, seed, workers), fights, seed, workers)

    def _planned(self, trial: Trial, fights: int, seed: int, workers: WorkerPool) -> Trial:
        trial = planned(trial, fights, workers)
        self._runs[_run(trial, seed)] = trial.plans
        if len(self._runs) > _RUNS_KEPT:
            del self._runs[next(iter(self._runs))]
        return trial

    def simulated_log(
        self,
        number: int,
        *,
        seed: int,
        fights: int | None = None,
        choose: Choices = None,
        tactics: Given = "",
    ) -> list[LogLine]:
        """The log of one fight, from 1, of the simulation that has the same other arguments.

        Without `fights`, that is this encounter's latest such run, or else one of 10,000.
        """
        if not 1 <= number <= MAX_FIGHTS:
            raise MalformedError(f"Fights are numbered from 1 to {MAX_FIGHTS:,}, not {number}.")
        trial = self._trial(tactics, choose)
        if fights is None:
            trial = replace(trial, plans=self._runs.get(_run(trial, seed)))
            trial = self._planned(trial, 10_000, seed, WorkerPool(1))
        else:
            check_fights(fights)
            trial = planned(trial, fights, WorkerPool(1))
        return told(retell(trial, seed, number))

    def solve(self, *, choose: Choices = None, tactics: Given = "", effort: int = 1) -> Simulation:
        """Work out a small encounter with no sampling. Raises TooLargeError for a larger one.

        Here alone the `tactics` may be `best`. `effort` multiplies the work that is allowed.
        """
        check_effort(effort)
        self._require_fixed_counts()
        return solve_with(self._trial(tactics, choose), effort)

    def _require_fixed_counts(self) -> None:
        require_fixed_counts(self._setup)

    def changed(self, *changes: str) -> "Encounter":
        """A copy with other values, each as `Goblin.count=6`, `Party.might+=1` or `fatigue=true`.

        They are added to its title, so that no report passes for the original's.
        """
        reading = Reading(apply_changes(self, changes)[0], self.warnings)
        return Encounter(reading, self._carried, self._source)

    def balance(
        self,
        vary: str,
        win: float = 0.8,
        fights: int = 4000,
        *,
        seed: int | None = None,
        jobs: int | None = 1,
        choose: Choices = None,
        tactics: Given = "",
        executor: Executor | None = None,
        progress: Progress | None = None,
        stop: Event | None = None,
    ) -> Balance:
        """Search `NAME.KEY[=LOW..HIGH]` for the value at which the party's wins are nearest `win`.

        No one value gets more than `fights`. The rest are as for `simulate`.
        """
        check_fights(fights)
        if not 0 <= win <= 1:
            raise MalformedError(f"A win rate runs from 0 to 1, not {win}.")
        trial = self._trial(tactics, choose)
        axis = self._axis(vary)
        with WorkerPool(fights, jobs, executor, progress, stop) as workers:
            return balance(Search(trial, axis, win, fights, seed_or_any(seed), workers))

    def compare(
        self,
        other: "Encounter",
        fights: int = 10_000,
        *,
        labels: tuple[str, str] | None = None,
        among: int = 1,
        exact: bool = False,
        effort: int = 1,
        seed: int | None = None,
        jobs: int | None = 1,
        choose: Choices = None,
        tactics: Given = "",
        executor: Executor | None = None,
        progress: Progress | None = None,
        stop: Event | None = None,
    ) -> Comparison:
        """Play this encounter and another on paired seeds; or if `exact`, solve both.

        If it is one `among` several comparisons that are read together, a difference needs more
        proof to be `real`. The rest are as for `simulate` and `solve`.
        """
        if not isinstance(other, Encounter):
            raise MalformedError("`compare` takes one other encounter. Use `compare_all`.")
        job = Job(fights, exact, effort, seed, jobs, choose, tactics, executor, progress, stop)
        return varying.compare(self, [other], labels, among, job).pairs[0]

    def compare_all(
        self,
        others: "str | Sequence[Encounter]",
        fights: int = 10_000,
        *,
        labels: Sequence[str] | None = None,
        exact: bool = False,
        effort: int = 1,
        seed: int | None = None,
        jobs: int | None = 1,
        choose: Choices = None,
        tactics: Given = "",
        executor: Executor | None = None,
        progress: Progress | None = None,
        stop: Event | None = None,
    ) -> Comparisons:
        """As `compare`, with several others; or among the values of one thing, as in `sweep`."""
        job = Job(fights, exact, effort, seed, jobs, choose, tactics, executor, progress, stop)
        return varying.compare(self, others, labels, 1, job)

    def sweep(
        self,
        vary: str | Sequence[str],
        fights: int = 1000,
        *,
        exact: bool = False,
        effort: int = 1,
        seed: int | None = None,
        jobs: int | None = 1,
        choose: Choices = None,
        tactics: Given = "",
        executor: Executor | None = None,
        progress: Progress | None = None,
        stop: Event | None = None,
    ) -> Sweep:
        """Simulate each value of one thing, or each pair of values of two, with `fights` apiece.

        Each is `NAME.KEY=LOW..HIGH[:STEP]` or `NAME.KEY=A,B`, or a ruling or `WHO:QUESTION` with
        such values. If `exact`, each is solved instead.
        """
        job = Job(fights, exact, effort, seed, jobs, choose, tactics, executor, progress, stop)
        return varying.sweep(self, vary, job)

    def start(
        self,
        *,
        save: bool | str = False,
        seed: int | None = None,
        typed_dice: bool = False,
        auto: bool = False,
        solo: str | Sequence[str] = (),
        after: Fight | str | None = None,
        replace_party: bool = False,
        bring_missing: bool = True,
        choose: Choices = None,
        tactics: Given = "",
        log_warnings: bool = False,
    ) -> Fight:
        """Roll initiative, and play on until a person is needed.

        `save` is a name to save the fight under, or True for one made from the title. With
        `typed_dice` every roll is asked for, and with `auto` the tactics play everyone. With
        `solo` they play all but those named, and answer for the GM: see `Fight.solo`. With
        `log_warnings`, the GM's log begins with the file's warnings. The method `after` explains
        `after`, `replace_party` and `bring_missing`. A saved fight knows the kept conditions.
        """
        if auto and solo:
            raise MalformedError("With `auto`, nobody is left to play `solo`. Keep one of them.")
        this = self
        if after is not None:
            this = self.after(after, replace_party=replace_party, bring_missing=bring_missing)
        return starting.start(
            this, save, seed, solo, choose, tactics, typed=typed_dice, auto=auto, warn=log_warnings
        )


def _run(trial: Trial, seed: int) -> object:
    return seed, trial.assigned().name, repr(trial.choose)


def _bring_in(*cast: Combatant) -> None:
    """Odds may be asked of those who arrive later."""
    for who in cast:
        if who.status == EXPECTED:
            who.set_cell(STATUS, who.fit_status())
