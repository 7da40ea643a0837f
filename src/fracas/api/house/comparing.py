"""Comparing a house rule with the game as written, over many encounters."""

import os
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from contextlib import suppress
from pathlib import PurePath
from statistics import fmean
from threading import Event
from zlib import crc32

from fracas import rulesets
from fracas.analysis.simulation.comparing import Comparison
from fracas.analysis.simulation.differences import MEASURES
from fracas.analysis.simulation.intervals import Mean
from fracas.analysis.simulation.pooling import is_clear_of_zero, pooled, with_error
from fracas.analysis.simulation.results import Simulation
from fracas.analysis.simulation.workers import Progress, WorkerPool, check_fights
from fracas.analysis.tactics.assigning import Given
from fracas.api.encounter import Choices
from fracas.api.fight import seed_or_any
from fracas.api.house.gathering import Gathered, LeftOut
from fracas.api.house.results import ComparedEncounter, HouseComparison, RuleEffect
from fracas.api.house.sets import changes_of, ruled_by
from fracas.api.house.verdict import verdict
from fracas.api.house.versions import Versions, versions_of
from fracas.api.kept import house_rules as kept
from fracas.engine.ruleset import AnyRuleset
from fracas.engine.setup import HouseRules
from fracas.errors import FracasError, MalformedError
from fracas.files.documents import Document
from fracas.files.house_rules import HouseFile
from fracas.text import listed

USUAL_FIGHTS, MOST_ENCOUNTERS = 1000, 100
_LABELS = ("as written", "house rule")
_SEEDS = 10**9
_NAMED_IN_A_REFUSAL = 20
Place = str | os.PathLike[str]


def compare_house_rules(
    encounters: Place | Iterable[Place],
    house_rules: Place | None = None,
    fights: int = USUAL_FIGHTS,
    *,
    rulings: Mapping[str, object] | None = None,
    ruleset: str | None = None,
    seed: int | None = None,
    jobs: int | None = 1,
    choose: Choices = None,
    tactics: Given = "",
    executor: Executor | None = None,
    progress: Progress | None = None,
    stop: Event | None = None,
) -> HouseComparison:
    """Play each encounter as the game is written and under a house rule, on paired seeds.

    `encounters` are folders, files or `example:NAME`. The rule is a kept set or a file, or
    `rulings`, or both; `ruleset` says whose rulings, where the files leave that open. Any file
    that is not played is named in `left_out`. The rest are as for `Encounter.simulate`.
    """
    gathered = Gathered()
    for place in [encounters] if isinstance(encounters, str | os.PathLike) else encounters:
        gathered.add(place)
    tried = rule_to_try(house_rules, rulings or {}, ruleset, gathered)
    run = HouseRun(gathered, tried, fights, seed=seed, choose=choose, tactics=tactics)
    return run.play(executor, stop, jobs=jobs, progress=progress)


def rule_to_try(
    house_rules: Place | None,
    rulings: Mapping[str, object],
    ruleset: str | None,
    gathered: Gathered,
) -> HouseFile:
    """Rulings alone are of the one game that has them, among the files' or else among all."""
    rules = None if ruleset is None else rulesets.find(ruleset)
    if isinstance(found := kept.imposed(house_rules), HouseFile):
        found.require_game(rules or found.rules)
        return ruled_by(found, rulings)
    if not rulings:
        raise MalformedError("Say what to compare with the game as written: a set, or a ruling.")
    games = [rules] if rules else list({s.rules.name: s.rules for s in gathered.subjects}.values())
    games = games or rulesets.of_each(lambda own: own)[0]
    if len(games) == 1:
        return ruled_by(_no_rules(games[0]), rulings)
    fitting = []
    for game in games:
        with suppress(MalformedError):
            fitting.append(ruled_by(_no_rules(game), rulings))
    if len(fitting) != 1:
        names = listed([own.rules.name for own in fitting] or [own.name for own in games], "or")
        how = "Several games have" if fitting else "No game here takes"
        raise MalformedError(f"{how} those rulings. Say which is meant, with --game: {names}.")
    return fitting[0]


def _no_rules(rules: AnyRuleset) -> HouseFile:
    return HouseFile(HouseRules(""), rules, Document(""))


class HouseRun:
    """All is read and checked when it is made, so that no mistake costs the wait."""

    def __init__(
        self,
        gathered: Gathered,
        tried: HouseFile,
        fights: int,
        *,
        seed: int | None = None,
        choose: Choices = None,
        tactics: Given = "",
    ) -> None:
        check_fights(fights)
        self.tried, self.fights, self.seed = tried, fights, seed_or_any(seed)
        self.choose, self.tactics = choose, tactics
        self.versions = self._read(gathered)
        self.left_out = gathered.left_out
        self.planned, self.played = fights * len(self.versions), 0
        #: The title of the encounter that is being played.
        self.playing = self.versions[0].written.title
        self._done: list[tuple[ComparedEncounter, Comparison]] = []

    def _read(self, gathered: Gathered) -> list[Versions]:
        rules, versions = self.tried.rules, []
        if sum(own.rules is rules for own in gathered.subjects) > MOST_ENCOUNTERS:
            raise MalformedError(f"At most {MOST_ENCOUNTERS} encounters are compared at a time.")
        for subject in gathered.subjects:
            try:
                if subject.rules is not rules:
                    reason = f"It is for {subject.rules.title}."
                    gathered.leave_out(subject.name, "another game", reason)
                else:
                    versions.append(versions_of(subject, self.tried))
            except FracasError as error:
                gathered.leave_out(subject.name, "broken", str(error))
        if not versions:
            lines = [own.line for own in gathered.left_out[:_NAMED_IN_A_REFUSAL]]
            start = f"There is no encounter of {rules.title} here that can be played."
            raise MalformedError("\n".join([start, *lines]))
        for own in versions:
            try:
                own.written._trial(self.tactics, self.choose)
                own.ruled._trial(self.tactics, self.choose)
            except MalformedError as error:
                raise MalformedError(f"{own.name}: {error}") from None
        return versions

    def play(
        self,
        executor: Executor | None = None,
        stop: Event | None = None,
        *,
        jobs: int | None = 1,
        progress: Progress | None = None,
        each_time: Callable[[HouseComparison], object] | None = None,
    ) -> HouseComparison:
        """`each_time` is given the result so far, after each encounter."""

        def told(played: int, _: int | None) -> None:
            self.played = len(self._done) * self.fights + min(played, self.fights)
            if progress is not None:
                progress(self.played, self.planned)

        with WorkerPool(2 * self.planned, jobs, executor) as pool:
            for own, seed in zip(self.versions, self._seeds(), strict=True):
                if self._done and stop is not None and stop.is_set():
                    break
                self.playing = own.written.title
                found = own.written.compare(
                    own.ruled,
                    self.fights,
                    labels=_LABELS,
                    seed=seed,
                    choose=self.choose,
                    tactics=self.tactics,
                    executor=pool.executor,
                    progress=told,
                    stop=stop,
                    among=self._among,
                )
                self._done.append((_row(own, seed, found), found))
                if each_time is not None:
                    each_time(self._result())
            pool.stopped = stop is not None and stop.is_set()
        return self._result()

    @property
    def _among(self) -> int:
        """The average is one more comparison, unless there is only one."""
        return len(self.versions) + (len(self.versions) > 1)

    def _seeds(self) -> list[int]:
        """By its name, so that another file in the folder changes no figure. No two share one."""
        seeds: list[int] = []
        for own in self.versions:
            name = PurePath(own.name).name.encode("utf-8", "replace")
            seed = (self.seed + crc32(name)) % _SEEDS
            while seed in seeds:
                seed += 1
            seeds.append(seed)
        return seeds

    def _result(self) -> HouseComparison:
        rows, first = tuple(row for row, _ in self._done), self._done[0][1].first
        overall = {measure: self._overall(measure) for measure in MEASURES}
        unplayed = [
            LeftOut(own.name, "not played", "The comparison was stopped before it.")
            for own in self.versions[len(rows) :]
        ]
        round = self.tried.rules.terms["round"].lower()
        tactics = dict.fromkeys(found.first.tactics for _, found in self._done)
        return HouseComparison(
            ruleset=self.tried.rules.name,
            house_rules=self.tried.house.name,
            changes=changes_of(self.tried),
            verdict=verdict(overall, rows, round),
            overall=overall,
            encounters=rows,
            left_out=(*self.left_out, *unplayed),
            fights=self.fights,
            seed=self.seed,
            tactics="those of each encounter" if len(tactics) > 1 else first.tactics,
            choose=dict(first.choose),
            round=round,
            stopped=bool(unplayed) or any(found.first.stopped for _, found in self._done),
        )

    def _overall(self, measure: str) -> RuleEffect:
        effects = [row.effects[measure] for row, _ in self._done]
        if len(effects) == 1:
            return effects[0]
        difference = pooled([own.difference for own in effects])
        doubted = [_with_luck_of_plans(found, measure) for _, found in self._done]
        real = is_clear_of_zero(pooled(doubted), self._among * len(MEASURES))
        written = fmean([own.written for own in effects])
        return RuleEffect(written, fmean([own.house for own in effects]), difference, real)


def _with_luck_of_plans(found: Comparison, measure: str) -> Mean:
    """Team plans are chosen by trial, so all of an unproven difference may be their luck."""
    change: Mean = getattr(found, measure)
    is_proven = measure in found.real or found.first.plans == found.second.plans
    return change if is_proven else with_error(change, change.mean)


def _figure(result: Simulation, measure: str) -> float:
    return result.rounds.mean if measure == "rounds" else float(getattr(result, measure).rate)


def _row(versions: Versions, seed: int, found: Comparison) -> ComparedEncounter:
    effects = {
        own: RuleEffect(
            _figure(found.first, own),
            _figure(found.second, own),
            getattr(found, own),
            own in found.real,
        )
        for own in MEASURES
    }
    notes = [*versions.notes, *found.warnings]
    if found.first.stopped:
        notes.append(f"It was stopped after {found.first.fights:,} of its fights.")
    title = versions.written.title
    return ComparedEncounter(versions.name, title, found.first.fights, seed, effects, tuple(notes))
