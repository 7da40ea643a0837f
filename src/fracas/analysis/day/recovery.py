"""Between two fights: the party heals, and rests.

It holds no rule. What a heal gives and what it costs are found by running it on a `Stage`.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from fracas.analysis.sampled import SampledTable
from fracas.analysis.tactics.fixed import own_answers
from fracas.analysis.tactics.stage import Cells, Impact, Stage
from fracas.analysis.tactics.worth import MOST_KEPT
from fracas.engine.actions import Move, act, action_of
from fracas.engine.conditions import health_track
from fracas.engine.effects import CONDITION, Effect
from fracas.engine.items import UseItem
from fracas.engine.outside import get_ready, objection_outside, works_outside
from fracas.engine.questions import Choice
from fracas.engine.setup import Setup
from fracas.engine.state import Combatant, State
from fracas.engine.table import Table
from fracas.engine.tactics import Tactics
from fracas.engine.tracks import STATUS
from fracas.play.carry import Carried, Survivor, survivor_of

#: What a heal can cost, the cheapest first.
FREE, USES, FATIGUE, ITEMS, RISK = range(5)
#: For each cost, the most health that someone can have, as a share, and still get such a heal.
Limits = tuple[float, ...]
NOBODY, BADLY_HURT, ANYONE = -1.0, 0.5, 1.0

#: A heal that gains less on average is not worth trying.
_LEAST_GAIN = 0.02
#: Healing ends after this many tries in a row that leave the party no better than it has been.
_MOST_MISSES = 200


class _Prospect(NamedTuple):
    cost: int
    #: On average: the health that the party gains, and the harmful conditions that end.
    heals: float
    cures: float
    #: The most health that the healer can lose.
    worst: int


class _Answers(Tactics):
    """The answers that were fixed, and otherwise the game's rules of thumb."""

    def __init__(self, setup: Setup, choose: Mapping[str, str]) -> None:
        super().__init__()
        self.judgment, self.choose = setup.rules.judgment, choose

    def answer(self, choice: Choice) -> str:
        fixed = own_answers(self.choose, choice.who.member) if choice.who else self.choose
        chosen = fixed.get(choice.question.name)
        if chosen is not None and choice.allows(chosen):
            return chosen
        return self.judgment.expects(choice)


def _use(table: Table, move: Move) -> None:
    get_ready(table, move)
    act(table, move)


def _rest(table: Table, party: tuple[Combatant, ...], kind: str) -> None:
    for who in party:
        table.state.rules.rest(table, who, kind)


def _use_and_rest(
    table: Table, move: Move | None, party: tuple[Combatant, ...], rests: tuple[str, ...]
) -> None:
    if move is not None:
        table.then(_use, move)
    for kind in rests:
        table.then(_rest, party, kind)


def _is_harmful(effect: Effect) -> bool:
    rules = effect.holder.state.setup.all_conditions.get(effect.name)
    return effect.kind == CONDITION and rules is not None and rules.is_harmful


def _gained(impacts: list[Impact]) -> set[Effect]:
    gained = (e for impact in impacts for e, chance in impact.effects.items() if chance > 0)
    return {effect for effect in gained if effect.holder.state.rules.outlasts_fight(effect)}


def _cost(tried: list[Impact], untried: list[Impact]) -> int:
    """By what is different afterwards, health apart. A condition that helps is no cost."""
    marks = _gained(tried) - _gained(untried)
    if any(map(_is_harmful, marks)):
        return RISK
    if any(set(own.tracks) - set(other.tracks) for own, other in zip(tried, untried, strict=True)):
        return FATIGUE
    return USES if any(effect.kind != CONDITION for effect in marks) else FREE


class Recovery:
    """One party's time between two fights, played again for each day."""

    def __init__(
        self,
        setup: Setup,
        rests: tuple[str, ...],
        choose: Mapping[str, str],
        saving: Collection[str],
    ) -> None:
        """Those who are `saving`, by their lasting ids, use no items."""
        self.state = state = State(setup)
        self.rests, self.unhurt = rests, state.key()
        self.table = SampledTable(state, _Answers(setup, choose))
        self.stage = Stage(setup)
        rules = state.rules
        self.healths = [state.offset_of(track) for track in rules.healths]
        self.others = [state.offset_of(t) for t in rules.tracks if t.lasting and not t.health]
        self.stage.lasting = [self.others] * len(self.stage.state.cast)
        self.heals = [
            (who, name)
            for who in state.cast
            for name, action in who.actions.items()
            if works_outside(action) and (action.purpose == "heal" or action.cures)
            if not (action.gm or (isinstance(action, UseItem) and who.uid in saving))
        ]
        self.prospects: dict[object, _Prospect] = {}
        #: Of the latest time: each heal's uses by its owner's id, and the costs that were on offer.
        self.used: Counter[tuple[str, str]] = Counter()
        self.offered: set[int] = set()

    def play(self, party: Carried, limits: Limits, seed: int, number: int) -> list[Survivor]:
        """Before a rest, only what costs nothing once it is over. So none is paid for in vain."""
        state, table = self.state, self.table
        state.restore(self.unhurt)
        party.apply(Table(state))
        table.seed(seed, number)
        self.used, self.offered = Counter(), set()
        if self.rests:
            self._heal(None)
            table.run((_use_and_rest, (None, tuple(state.cast), self.rests)))
            table.finish()
        self._heal(limits)
        return [survivor_of(who) for who in state.cast]

    def _heal(self, limits: Limits | None) -> None:
        best, misses = self._well_being(), 0
        while misses < _MOST_MISSES and (move := self._next(limits)) is not None:
            self.used[move.actor.uid, move.action] += 1
            self.table.run((_use, (move,)))
            self.table.finish()
            now = self._well_being()
            best, misses = (now, 0) if now > best else (best, misses + 1)

    def _well_being(self) -> int:
        state = self.state
        health = sum(sum(state.cells[offset :: state.width]) for offset in self.healths)
        return health - sum(map(_is_harmful, state.effects))

    def _next(self, limits: Limits | None) -> Move | None:
        """Any free heal; or else the cheapest for whoever needs it most. No `limits`, no other."""
        ranked: list[tuple[tuple[float, ...], Move]] = []
        for patient in self.state.cast:
            hurt = any(patient[track] < track.usual(patient) for track in self.state.rules.healths)
            if not (hurt or any(map(_is_harmful, patient.effects))):
                continue
            for move, prospect in self._offers(patient, self.rests if limits is None else ()):
                cost, gain = prospect.cost, prospect.heals + prospect.cures
                if cost == FREE:
                    ranked.append(((0, 0, cost, -gain), move))
                elif limits is not None:
                    self.offered.add(cost)
                    share = _share(move) if prospect.heals >= _LEAST_GAIN else ANYONE
                    share = min(share, BADLY_HURT) if prospect.cures >= _LEAST_GAIN else share
                    if share <= limits[cost]:
                        ranked.append(((1, share, cost, -gain), move))
            if any(rank[0] == 0 for rank, _ in ranked):
                break
        return min(ranked, key=lambda pair: pair[0])[1] if ranked else None

    def _offers(
        self, patient: Combatant, rests: tuple[str, ...]
    ) -> Iterator[tuple[Move, _Prospect]]:
        """The heals that would do someone good, and could not put the healer down."""
        for healer, name in self.heals:
            move = Move(healer, name, (patient,))
            if healer.standing and objection_outside(move) is None:
                prospect = self._prospect(move, rests)
                safe = all(prospect.worst < healer[track] for track in self.state.vitals)
                if safe and prospect.heals + prospect.cures >= _LEAST_GAIN:
                    yield move, prospect

    def _prospect(self, move: Move, rests: tuple[str, ...]) -> _Prospect:
        healer, patient = move.actor, move.targets[0]
        doubles = self.stage.stand_ins([healer, patient])
        assert doubles is not None
        cells: Cells = (
            *((own, at, who.cell(at)) for who, own in doubles.items() for at in self.others),
            *((doubles[patient], at, patient.cell(at)) for at in (STATUS, *self.healths)),
        )
        effects = tuple(
            effect._replace(holder=own, owner=doubles.get(effect.owner or who))
            for who, own in doubles.items()
            for effect in who.effects
        )
        tried = Move(doubles[healer], move.action, (doubles[patient],))
        key = tried, cells, effects, rests
        if key not in self.prospects:
            if len(self.prospects) > MOST_KEPT:
                self.prospects.clear()
            self.prospects[key] = self._try(*key)
        return self.prospects[key]

    def _try(
        self, move: Move, cells: Cells, effects: tuple[Effect, ...], rests: tuple[str, ...]
    ) -> _Prospect:
        cast = tuple(dict.fromkeys((move.actor, *move.targets)))

        def after(move: Move | None, rests: tuple[str, ...]) -> list[Impact]:
            step = _use_and_rest, (move, cast, rests)
            return self.stage.outlook((cast, effects, cells, step)).impacts

        impacts = after(move, ())
        worst, cost = max(0, *impacts[0].loss), _cost(impacts, after(None, ()))
        if rests and cost in (USES, FATIGUE):
            cost = _cost(after(move, rests), after(None, rests))
        cost = max(cost, ITEMS * isinstance(action_of(move), UseItem), RISK * bool(worst))
        changes = (pair for impact in impacts for pair in impact.effects.items())
        cures = sum(-chance for effect, chance in changes if chance < 0 and _is_harmful(effect))
        return _Prospect(cost, -sum(impact.mean_loss() for impact in impacts), cures, worst)


def _share(move: Move) -> float:
    """What the patient has left of the emptiest track that the heal is for."""
    patient, action = move.targets[0], action_of(move)
    named = action.item.heal or () if isinstance(action, UseItem) else ()
    tracks = [health_track(patient, name) for name in named] or patient.state.vitals
    return min(patient[track] / max(1, track.usual(patient)) for track in tracks)
