"""What an outlook is worth: health, effects and fatigue, all in one unit.

The unit is the whole of what is left of an average combatant. So damage counts by the share of
the target's remaining health that it takes, times how dangerous the target is. An effect counts
by how much it changes the exact odds of the attacks that its holder makes and suffers.
"""

import threading
from collections import Counter
from typing import Final

from fracas.analysis.budget import CURRENT
from fracas.analysis.tactics.stage import Cells, Impact, Outlook, Scene, Stage
from fracas.engine.actions import Action, Move, act, action_of, own_objection
from fracas.engine.conditions import health_track, hurt_or_heal_each_turn
from fracas.engine.effects import CONDITION, Effect
from fracas.engine.items import UseItem
from fracas.engine.setup import Setup
from fracas.engine.state import Combatant
from fracas.engine.table import Table

#: What putting someone down is worth, on top of their health.
_FINISH: Final = 0.25
#: What anyone is worth, on top of their threat, which averages 1.
_BODY: Final = 0.1
#: Above 1, since those who threaten most also tend to be hard to stop once they get going.
_SHARP: Final = 1.5
#: Later blows land on those who are already hurt, and so take a larger share.
LATER: Final = 1.5
#: The rounds for which an effect with no end in sight is counted.
_ROUNDS: Final = 3.5
#: Worth is judged against this many kinds of enemy.
_REFERENCES: Final = 3
#: With more kinds in a fight, it is judged against one, and the average threat is of a sample.
_MANY_KINDS: Final = 50
_SAMPLED_KINDS: Final = 10
#: An effect is tried on this many of someone's best attacks.
_FAVORITES: Final = 2
#: How many targets an area is taken to catch, when judging a threat.
_AREA: Final = 2.0
#: How much healing counts towards a threat.
_HEALING: Final = 0.3
_MOST_ATTACKS: Final = 6
#: So that those whom the commonest enemy cannot hurt still have an order among themselves.
_LEAST_SOFTNESS: Final = 0.001
#: The work of trying an answer whose odds are known, in the units of a `Budget`.
_REHEARSING: Final = 2
#: A cache with more entries starts again, so that memory stays level.
MOST_KEPT: Final = 30_000
WEIGHING: Final = "weighing the tactics' choices"


class Stake:
    """The harm that an impact does to someone, at each health that they may have left."""

    def __init__(self, impact: Impact, full: int) -> None:
        self.loss = [(lost, chance) for lost, chance in impact.loss.items() if lost]
        self.full = full
        self.mean = impact.mean_loss()
        self.most = max(0, *impact.loss) if impact.loss else 0
        self.heals = min(impact.loss, default=0) < 0
        self.known: dict[int, float] = {}

    def harm(self, left: int) -> float:
        if left > self.most and not self.heals:
            return self.mean / left
        known = self.known.get(left)
        if known is not None:
            return known
        harm = 0.0
        for lost, chance in self.loss:
            if lost > 0 and left > 0:
                harm += chance * (lost / left if lost < left else 1 + _FINISH)
            elif lost < 0 and left < self.full:
                # What runs over the top is wasted, and would have been of use later.
                gained = min(-lost, self.full - left)
                harm -= chance * gained / (left + gained) * gained / -lost
        self.known[left] = harm
        return harm


class Appraiser:
    """Puts values on what happens on one stage. Its combatants are the stage's."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.stage = stage = Stage(setup)
        self.outlooks: dict[Scene, Outlook] = {}
        self.rehearsals: dict[object, Outlook] = {}
        self.stakes: dict[Impact, Stake] = {}
        self.effects: dict[tuple[Effect, float], float] = {}
        self.favorites: dict[tuple[Combatant, Combatant], list[Action]] = {}
        self.fatigues: dict[Cells, float] = {}
        self.paces: dict[Combatant, float] = {}
        self.appeals: dict[Combatant, float] = {}
        self.softnesses: dict[Combatant, float] = {}
        self.threats: dict[int, float] = {}
        self.mean_threat = -1.0
        cast = stage.state.cast
        #: By a stand-in's id, the number of its kind, and what it is worth: 0 until that is asked.
        self.kinds = [kind for kind, doubles in enumerate(stage.doubles) for _ in doubles]
        self.weights = [0.0] * len(cast)
        ranked = [stage.doubles[kind][0] for kind in stage.ranked]
        most = _REFERENCES if len(ranked) <= _MANY_KINDS else 1
        rivals = {side: [o for o in ranked if o.side != side][:most] for side in stage.enemies}
        self.rivals = [rivals[who.side] for who in cast]
        self.actions = [
            [action_of(Move(who, name)) for name in stage.judgment.actions(who)] for who in cast
        ]

    def outlook(self, scene: Scene) -> Outlook:
        outlook = self.outlooks.get(scene)
        if outlook is None:
            if len(self.outlooks) > MOST_KEPT:
                self.outlooks.clear()
            outlook = self.outlooks[scene] = self.stage.outlook(scene)
            budget = CURRENT.get()
            if budget is not None and budget.cold:
                budget.spend(outlook.work, WEIGHING)
        return outlook

    def rehearsal(self, scene: Scene) -> Outlook:
        """The outlook of an answer. Many dice and answers lead to one state, and share its odds."""
        key: object = scene
        outlook = self.rehearsals.get(key)
        if outlook is None and (sequel := self.stage.sequel(scene)) is not None:
            key = (scene[0], scene[1], scene[2], sequel)
            outlook = self.rehearsals.get(key)
        if outlook is None:
            if len(self.rehearsals) > MOST_KEPT:
                self.rehearsals.clear()
            outlook = self.rehearsals[key] = self.stage.outlook(scene)
        budget = CURRENT.get()
        if budget is not None:
            budget.spend(_REHEARSING, WEIGHING)
            budget.spend_once(key, outlook.work, WEIGHING)
        return outlook

    def stake(self, who: Combatant, impact: Impact) -> Stake:
        stake = self.stakes.get(impact)
        if stake is None:
            if len(self.stakes) > MOST_KEPT:
                self.stakes.clear()
            stake = self.stakes[impact] = Stake(impact, self.full(who, self.stage.healths))
        return stake

    def threat(self, kind: int) -> float:
        if kind not in self.threats:
            self.threats[kind] = self._threat(self.stage.doubles[kind][0])
        return self.threats[kind]

    def weight(self, who: Combatant) -> float:
        """What the whole of someone is worth. If a goal hangs on them, that is their side."""
        if not self.weights[who.id]:
            stage, kind = self.stage, self.kinds[who.id]
            weight = self._in_a_fight(kind)
            if stage.at_stake[kind]:
                side = [k for k in stage.kind_of if stage.doubles[k][0].side == who.side]
                weight += stage.at_stake[kind] * sum([self._in_a_fight(k) for k in side], 0.0)
            self.weights[who.id] = weight
        return self.weights[who.id]

    def _in_a_fight(self, kind: int) -> float:
        if self.mean_threat < 0:
            self.mean_threat = self._mean_threat()
        threat, mean = self.threat(kind), self.mean_threat
        return _BODY + (float((threat / mean) ** _SHARP) if mean else 1.0)

    def _mean_threat(self) -> float:
        kinds, ranked = self.stage.kind_of, self.stage.ranked
        if len(ranked) > _MANY_KINDS:
            counts = Counter(kinds)
            everyone = [kind for kind in ranked for _ in range(counts[kind])]
            kinds = everyone[:: len(everyone) // _SAMPLED_KINDS]
        return sum([self.threat(kind) for kind in kinds], 0.0) / len(kinds)

    def appeal(self, who: Combatant) -> float:
        """Someone's worth, times the health that the commonest of their enemies takes in a blow."""
        if who not in self.appeals:
            softness = self.softness(who)
            self.appeals[who] = self.weight(who) * softness * self.full(who, self.stage.healths)
        return self.appeals[who]

    def softness(self, who: Combatant) -> float:
        """The share of their health that the commonest of their enemies takes in a blow."""
        if who not in self.softnesses:
            blow = self._blow(self.rivals[who.id][0], who, (), ())[0]
            self.softnesses[who] = max(_LEAST_SOFTNESS, blow)
        return self.softnesses[who]

    def full(self, who: Combatant, offsets: list[int]) -> int:
        """Someone's health in these cells when fresh."""
        fresh = self.stage.fresh[who.id]
        return sum([fresh[offset] for offset in offsets])

    def nearly_down(self, who: Combatant) -> Cells:
        """The health at which a heal is tried out: 1, unless that is all they ever have."""
        fresh = self.stage.fresh[who.id]
        return tuple([(who, at, 0 if fresh[at] == 1 else 1) for at in self.stage.healths])

    def through(self, who: Combatant, action: Action) -> list[int]:
        """The cells of the health that an attack must use up, or that an item changes."""
        if isinstance(action, UseItem):
            names = {**(action.item.damage or {}), **(action.item.heal or {})}
            tracks = [health_track(who, name) for name in names]
        else:
            tracks = self.stage.judgment.gets_through(who, action)
        return [self.stage.state.offset_of(track) for track in tracks]

    def share(self, who: Combatant, impact: Impact) -> float:
        """What an impact's loss of health costs someone whose health is not known."""
        return self.weight(who) * LATER * impact.mean_loss() / self.full(who, self.stage.healths)

    def gain(self, who: Combatant, impact: Impact, cells: Cells) -> float:
        """What an impact's effects and tracks are worth to someone who started with `cells`."""
        worth = 0.0
        for effect, chance in impact.effects.items():
            worth += chance * self.effect(effect)
        if impact.tracks:
            lasting = self.stage.lasting[who.id]
            worth -= self._fatigue(tuple([c for c in cells if c[0] is who and c[1] in lasting]))
            for tracks, chance in impact.tracks.items():
                worth += chance * self._fatigue(tracks)
        return worth

    def _blow(
        self, who: Combatant, target: Combatant, effects: tuple[Effect, ...], cells: Cells
    ) -> tuple[float, bool]:
        """The share of health that `who`'s best attack takes, and whether it uses an effect up."""
        if (who, target) not in self.favorites:
            attacks = [action for action in self.actions[who.id] if action.purpose == "attack"]
            shares = [-self._try(who, action, target, (), ())[0] for action in attacks]
            ranked = sorted(range(len(attacks)), key=shares.__getitem__)
            self.favorites[who, target] = [attacks[index] for index in ranked[:_FAVORITES]]
        tries = [self._try(who, a, target, effects, cells) for a in self.favorites[who, target]]
        return max(tries, default=(0.0, False))

    def _try(
        self,
        who: Combatant,
        action: Action,
        target: Combatant,
        effects: tuple[Effect, ...],
        cells: Cells,
    ) -> tuple[float, bool]:
        move = Move(who, action.name, (target,))
        self.stage.set((who, target), effects, cells)
        if own_objection(action, move) is not None:
            return 0.0, False
        impacts = self.outlook(((who, target), effects, cells, (act, (move,)))).impacts
        share = impacts[1].mean_loss() / max(1, self.full(target, self.through(who, action)))
        kept = sum(
            [impact.effects.get(effect, 0.0) for impact in impacts for effect in effects], 0.0
        )
        several = action.area and len(self.stage.enemies[who.side]) > 1
        return share * (_AREA if several else 1.0), kept < -0.05

    def pace(self, who: Combatant) -> float:
        """How many times its first attack a whole turn of attacks comes to."""
        if who not in self.paces:
            stage, target = self.stage, self.rivals[who.id][0]
            offsets = [stage.state.offset_of(t) for t in stage.state.rules.tracks if not t.health]
            cells: Cells = ()
            shares: list[float] = []
            while len(shares) < _MOST_ATTACKS and (share := self._blow(who, target, (), cells)[0]):
                shares.append(share)
                stage.set((who, target), (), cells)
                moves = [(a, Move(who, a.name, (target,))) for a in self.favorites[who, target]]
                usable = [move for action, move in moves if own_objection(action, move) is None]
                stage.state.agenda.append((act, (usable[0],)))
                stage.sampler.seed(0, 0)
                stage.sampler.finish()
                cells = tuple([(who, offset, who.cell(offset)) for offset in offsets])
            self.paces[who] = sum(shares, 0.0) / shares[0] if shares else 1.0
        return self.paces[who]

    def _threat(self, who: Combatant) -> float:
        """The share of an enemy that someone takes in a turn, and what they can heal."""
        rivals = self.rivals[who.id]
        if not rivals:
            return 0.0
        threat = sum([self._blow(who, rival, (), ())[0] for rival in rivals], 0.0) / len(rivals)
        healths = self.stage.healths
        for action in self.actions[who.id]:
            if action.purpose == "heal":
                hurt = self.nearly_down(who)
                scene: Scene = ((who,), (), hurt, (act, (Move(who, action.name, (who,)),)))
                threat -= (
                    _HEALING * self.outlook(scene).impacts[0].mean_loss() / self.full(who, healths)
                )
        return threat * self.pace(who)

    def effect(self, given: Effect) -> float:
        """What an effect is worth to its holder: below 0 if it is a bane."""
        clock, effect = given.clock, given
        rounds = min(_ROUNDS, clock.left) if clock is not None and clock.who else _ROUNDS
        if given.record is None:
            # Like effects share one appraisal, whichever of its holder's allies gave them.
            owner, doubles = given.owner, self.stage.doubles
            if owner is not None and owner.side == given.holder.side:
                owner = self.stage.state.sides[owner.side][-1]
            elif owner is not None:
                owner = doubles[self.kinds[owner.id]][-1]
            holder = doubles[self.kinds[given.holder.id]][0]
            effect = given._replace(holder=holder, owner=owner, clock=None)
        if (effect, rounds) not in self.effects:
            who, worth = effect.holder, 0.0
            rivals = self.rivals[who.id]
            for rival in rivals:
                worth += self._change(who, rival, effect, rounds) / len(rivals)
                worth -= self._change(rival, who, effect, rounds) / len(rivals)
            # What heals each turn shows only on someone who is hurt.
            condition = self.setup.all_conditions.get(effect.name)
            healing = effect.kind == CONDITION and condition is not None and bool(condition.heal)
            fresh, healths = self.stage.fresh[who.id], self.stage.healths if healing else []
            hurt = tuple([(who, offset, (fresh[offset] + 1) // 2) for offset in healths])
            upkeep = self.outlook(((who,), (effect,), hurt, (_start_turn, (who,)))).impacts[0]
            self.effects[effect, rounds] = worth - rounds * self.share(who, upkeep)
        return self.effects[effect, rounds]

    def _change(self, who: Combatant, target: Combatant, effect: Effect, rounds: float) -> float:
        """What an effect adds to `who`'s attacks on `target` for as long as it lasts."""
        share, used = self._blow(who, target, (effect,), ())
        times = 1.0 if used else rounds * self.pace(who)
        return (share - self._blow(who, target, (), ())[0]) * times * self.weight(target) * LATER

    def _fatigue(self, cells: Cells) -> float:
        """What it is worth to go on with these tracks, as against fresh ones."""
        if not cells or not self.rivals[cells[0][0].id]:  # All may have come to one side.
            return 0.0
        if cells not in self.fatigues:
            who = cells[0][0]
            worth, rivals = 0.0, self.rivals[who.id]
            for rival in rivals:
                change = self._blow(who, rival, (), cells)[0] - self._blow(who, rival, (), ())[0]
                worth += change * self.weight(rival) / len(rivals)
            self.fatigues[cells] = worth * _ROUNDS * self.pace(who) * LATER
        return self.fatigues[cells]


def _start_turn(table: Table, who: Combatant) -> None:
    hurt_or_heal_each_turn(table, who)
    table.state.rules.start_turn(table, who)


_latest: Final = threading.local()


def appraiser_of(setup: Setup) -> Appraiser:
    """A live fight is built anew for each input, and should not have to learn its odds anew."""
    kept: list[Appraiser] = vars(_latest).setdefault("appraisers", [])
    for appraiser in kept:
        if appraiser.setup is setup:
            return appraiser
    kept[:] = [Appraiser(setup), *kept[:3]]
    return kept[0]
