"""Playing days, in a worker. The party goes from fight to fight as it does in a campaign."""

import threading
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from fracas.analysis.day.recovery import Recovery
from fracas.analysis.day.schedule import Conduct, PackedDay, PackedLeg, Policy
from fracas.analysis.simulation.arena import Arena
from fracas.analysis.simulation.paired import PairedArena
from fracas.analysis.simulation.tally import DRAW
from fracas.analysis.simulation.trial import Trial
from fracas.analysis.tactics.plans import SAVE
from fracas.analysis.tactics.styles import read_style
from fracas.engine.items import uses_left
from fracas.engine.state import Combatant, State
from fracas.engine.table import Table
from fracas.engine.tracks import DOWN
from fracas.engine.turns import begin
from fracas.play.carry import Carried, Survivor, lasting_effects, survivor_of
from fracas.play.record.snapshots import setup_from

#: By lasting id, those who have been in a fight of this day, as they are now.
Survivors = Mapping[str, Survivor]

#: Each fight of a day, and each time between, has dice of its own, numbered this far apart.
_APART = 2**40
#: Dice that no run uses.
_TRIAL_SEED = -(2**63)
#: What each fight won counts for beside getting through. It ranks policies that never do.
_PROGRESS = 0.02
_MOST_DAYS_KEPT = 2
_kept = threading.local()


class _Fought(NamedTuple):
    winner: int
    survivors: Survivors
    #: The lasting ids of those of the party who went down in it.
    downed: list[str]


class _Leg:
    """One fight and the time before it, with all that the tactics have worked out."""

    def __init__(self, packed: PackedLeg, index: int, party: tuple[str, ...]) -> None:
        own = packed.trial
        trial = Trial(own.rebuilt(), own.choose, own.bots)
        self.carried, self.first_number = own.carried, 2 * index * _APART
        self.state = state = State(trial.setup)
        self.unhurt, self.assigned = state.key(), trial.assigned()
        self.arenas: dict[object, Arena] = {}
        cast = {who.uid: who for who in state.cast}
        self.party = [cast[uid] for uid in party]
        self.foes = [cast[old.uid] for old in (own.carried.party if own.carried else ()) if old.foe]
        self.recovery = None
        if packed.rests is not None and packed.between is not None:
            plans = (read_style(words or "").plan for words in trial.styles())
            saving = [uid for uid, plan in zip(cast, plans, strict=True) if plan and SAVE in plan]
            self.recovery = Recovery(setup_from(packed.between), packed.rests, own.choose, saving)

    def arrive(self, survivors: Survivors, conduct: Conduct, seed: int, day: int) -> Survivors:
        """The party recovers, and takes its places."""
        if self.recovery is not None and self.carried is not None:
            party = replace(self.carried, party=tuple(survivors[who.uid] for who in self.party))
            number = self.first_number - _APART + day
            recovered = self.recovery.play(party, conduct.limits, seed, number)
            survivors = {**survivors, **{own.uid: own for own in recovered}}
        self.state.restore(self.unhurt)
        if (carried := self.bringing(survivors)) is not None:
            carried.apply(Table(self.state))
        return survivors

    def bringing(self, survivors: Survivors) -> Carried | None:
        if self.carried is None:
            return None
        party = tuple(survivors.get(old.uid, old) for old in self.carried.party)
        return replace(self.carried, party=party)

    def fight(
        self, survivors: Survivors, conduct: Conduct, seed: int, day: int, kind: type[Arena]
    ) -> _Fought:
        arena = self._arena(conduct, kind)
        self.assigned.planning.plans = conduct.plans
        self.state.agenda.append((begin, ()))
        arena.start, arena.first_round = self.state.key(), 0
        falls = [arena.ledgers[who.id].downed for who in self.party]
        for count in falls:
            count.now = count.sum = 0
        winner = arena.fight(seed, self.first_number + day)[0]
        downed = [who.uid for who, count in zip(self.party, falls, strict=True) if count.sum]
        left = {who.uid: survivor_of(who) for who in self.party}
        left |= {who.uid: replace(survivor_of(who), foe=True) for who in self.foes}
        return _Fought(winner, {**survivors, **left}, downed)

    def _arena(self, conduct: Conduct, kind: type[Arena]) -> Arena:
        """Each way of playing has its own, since a proof of a stalemate holds for that alone."""
        key = conduct.plans, kind
        if key not in self.arenas:
            self.arenas[key] = kind(self.state, self.assigned.direct())
        return self.arenas[key]


def _legs_of(packed: PackedDay) -> Callable[[int], _Leg]:
    """Each is made when a day first reaches it, and kept from one batch to the next."""
    days: dict[str, dict[int, _Leg]] = vars(_kept).setdefault("days", {})
    legs = days[packed.token] = days.pop(packed.token, {})
    if len(days) > _MOST_DAYS_KEPT:
        del days[next(iter(days))]

    def leg(index: int) -> _Leg:
        if index not in legs:
            legs[index] = _Leg(packed.legs[index], index, packed.party)
        return legs[index]

    return leg


@dataclass
class DayTally:
    """Whole numbers, each under a fight's position and some words. The day's end has the next."""

    sums: Counter[tuple[object, ...]] = field(default_factory=Counter)
    squares: Counter[tuple[object, ...]] = field(default_factory=Counter)

    def count(self, *key: object, amount: int = 1) -> None:
        self.sums[key] += amount
        self.squares[key] += amount * amount

    def add(self, other: "DayTally") -> None:
        self.sums.update(other.sums)
        self.squares.update(other.squares)

    def note_what_is_left(self, index: int, party: list[Combatant]) -> None:
        self.count(index, "reached")
        self.count(index, "health", amount=sum(map(health_of, party)))
        for who in party:
            uid, rules = who.uid, who.state.rules
            self.count(index, "health", uid, amount=health_of(who))
            self.count(index, "down", uid, amount=who.fit_status() == DOWN)
            for track in (track for track in rules.shown if track.lasting):
                self.count(index, "track", uid, track.name, amount=who[track])
            for name in who.member.items:
                self.count(index, "item", uid, name, amount=uses_left(who, name))
            for name in {effect.name for effect in lasting_effects(who)}:
                self.count(index, "effect", uid, name)


def health_of(who: Combatant) -> int:
    """One who is down has none to fight with, whatever is left on their other tracks."""
    return 0 if who.fit_status() == DOWN else sum(who[t] for t in who.state.rules.healths)


def play_days(packed: PackedDay, policy: Policy, seed: int, days: range) -> DayTally:
    tally, leg_at = DayTally(), _legs_of(packed)
    for day in days:
        survivors: Survivors = {}
        fallen: set[str] = set()
        for index, conduct in enumerate(policy):
            leg = leg_at(index)
            survivors = leg.arrive(survivors, conduct, seed, day)
            tally.note_what_is_left(index, leg.party)
            for who in leg.party:  # Such as fatigue, which is no track that is shown.
                if remark := who.state.rules.remark(who):
                    tally.count(index, "effect", who.uid, remark)
            for (uid, name), uses in leg.recovery.used.items() if leg.recovery else ():
                tally.count(index, "used", uid, name, amount=uses)
            winner, survivors, downed = leg.fight(survivors, conduct, seed, day, Arena)
            fallen.update(downed)
            for uid in downed:
                tally.count(index, "downed", uid)
            if winner != 0:
                tally.count(index, "drawn" if winner == DRAW else "lost")
                break
        else:
            tally.note_what_is_left(len(policy), leg.party)
        tally.count("anyone downed", amount=bool(fallen))
        for uid in fallen:
            tally.count("downed", uid)
    return tally


def arrivals(packed: PackedDay, policy: Policy, days: range) -> list[tuple[int, Carried | None]]:
    """For each day that reaches the last fight of `policy`: the party's health, and its state."""
    found, leg_at = [], _legs_of(packed)
    for day in days:
        survivors: Survivors = {}
        for index, conduct in enumerate(policy):
            leg = leg_at(index)
            survivors = leg.arrive(survivors, conduct, _TRIAL_SEED, day)
            if index == len(policy) - 1:
                found.append((sum(map(health_of, leg.party)), leg.bringing(survivors)))
                break
            winner, survivors, _ = leg.fight(survivors, conduct, _TRIAL_SEED, day, Arena)
            if winner != 0:
                break
    return found


class Tried(NamedTuple):
    scores: dict[Policy, list[float]]
    #: Each fight's position, with each cost of a heal that could have been paid before it.
    offered: set[tuple[int, int]]


def try_policies(packed: PackedDay, policies: list[Policy], days: range) -> Tried:
    """All meet the same luck. What two of them begin with alike is played once."""
    tried, leg_at = Tried({policy: [] for policy in policies}, set()), _legs_of(packed)
    for day in days:
        known: dict[Policy, _Fought] = {}
        for policy in policies:
            fought, won = _Fought(0, {}, []), 0
            while fought.winner == 0 and won < len(policy):
                if (start := policy[: won + 1]) not in known:
                    leg = leg_at(won)
                    survivors = leg.arrive(fought.survivors, policy[won], _TRIAL_SEED, day)
                    known[start] = leg.fight(survivors, policy[won], _TRIAL_SEED, day, PairedArena)
                    costs = leg.recovery.offered if leg.recovery else ()
                    tried.offered.update((won, cost) for cost in costs)
                fought = known[start]
                won += fought.winner == 0
            tried.scores[policy].append((won == len(policy)) + _PROGRESS * won / len(policy))
    return tried
