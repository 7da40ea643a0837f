"""One decision of `smart`: the legal moves whose exact odds are worth the most."""

from mypy_extensions import mypyc_attr

from fracas.analysis.tactics.answers import Answers
from fracas.analysis.tactics.crowds import CROWD, Crowd, Shortlist
from fracas.analysis.tactics.lots import NOTHING, best_groups
from fracas.analysis.tactics.observation import Observation, left
from fracas.analysis.tactics.options import Aimed, Option, Options, Situations, sort_of
from fracas.analysis.tactics.targets import in_place_of
from fracas.analysis.tactics.worth import MOST_KEPT
from fracas.engine.actions import Action, Move, action_of, objection, own_objection
from fracas.engine.conditions import held_by
from fracas.engine.effects import CONDITION
from fracas.engine.goals import spared_by
from fracas.engine.items import UseItem
from fracas.engine.places import BANDS
from fracas.engine.state import Combatant, State
from fracas.engine.tracks import STANDING


class Mind:
    """What has been worked out about one fight."""

    def __init__(self, state: State) -> None:
        self.view = Observation(state)
        self.answers = Answers(self.view)
        self.situations = Situations(self.view)
        self.crowd = Crowd(self.view)
        self.ways: dict[int, list[Move]] = {}

    def ways_to(self, who: Combatant, enemy: Combatant, reach: int) -> list[Move]:
        """To each place from which the enemy is in reach; those that keep farthest off first."""
        key = (enemy.place * len(BANDS) + reach) * len(self.view.marks) + who.id
        if key not in self.ways:
            if len(self.ways) * len(who.state.places.names) > MOST_KEPT:
                self.ways.clear()
            bands = who.state.places.bands[enemy.place]
            spots = sorted([(-band, place) for place, band in enumerate(bands) if band <= reach])
            moves = list(who.state.rules.approach(who, enemy))
            self.ways[key] = [move._replace(place=place) for _, place in spots for move in moves]
        return self.ways[key]


@mypyc_attr(acyclic=True)
class Weighing:
    """One decision, as the best moves so far."""

    def __init__(self, mind: Mind, who: Combatant, options: Options, saving: bool) -> None:
        self.mind = mind
        self.view = mind.view
        self.who = who
        self.options = options
        #: Whether items are kept for later.
        self.saving = saving
        #: Moves of one kind that are worth the same, and differ in whom or where they are aimed at.
        self.best: list[Move] = []
        self.kind = ""
        self.worth = 0.0
        #: The best attack in reach, legal or not: moving must beat it, so it never goes in circles.
        self.in_reach = 0.0
        #: Whom that attack is for, and how far it reaches.
        self.aim: Combatant | None = None
        self.reach = 0
        self.spared = spared_by(who) if who.state.goals else ()
        self.uses: dict[Action, float] = {}
        self.far: list[tuple[float, Combatant, int]] = []
        #: In a crowd: by kind of move, the few who are weighed.
        self.shortlists: dict[str, Shortlist] = {}

    def _on(self, option: Option, target: Combatant) -> float:
        view = self.view
        worth = (view.weights[target.id] or view.weight(target)) * option.stake.harm(
            left(target, option.through)
        )
        if option.effects:
            use = self.uses.get(option.action)
            if use is None:
                use = self.uses[option.action] = view.judgment.use_of(self.who, option.action)
            worth += option.effects * use * view.use_of_effect(target)
        return worth

    def _keeps(self, action: Action) -> bool:
        return self.saving and isinstance(action, UseItem)

    def _ties(self, kind: str, worth: float) -> bool:
        return kind == self.kind and worth > self.worth - NOTHING

    def _beats(self, kind: str, worth: float) -> bool:
        """Whether a move of this worth would be among the best."""
        return worth > self.worth + NOTHING or self._ties(kind, worth)

    def _keep(self, kind: str, moves: list[Move], worth: float) -> None:
        if worth > self.worth + NOTHING or kind != self.kind:
            self.best, self.kind, self.worth = moves, kind, worth
        else:
            self.best += moves

    def _option_of(self, action: Action, enemy: Combatant, plain: bool) -> Option | None:
        for option in self.options.on(self.who, enemy, plain=plain):
            if option.action is action:
                return option
        return None

    def _worths_on(self, action: Action, enemies: list[Combatant]) -> list[float]:
        """Those in a crowd who are not shortlisted have the odds of the commonest enemy."""
        shortlist = self.shortlists.get("strike")
        if shortlist is None:
            return [self._on_if(self._option_of(action, e, False), e) for e in enemies]
        usual = self._option_of(action, self.mind.crowd.commonest(self.who), True)
        worths: dict[Combatant, float] = {}
        for group in shortlist.groups:
            first = group[0]
            if first.place == enemies[0].place:
                own = self._option_of(action, first, False) if first in shortlist.alike else usual
                worths.update(dict.fromkeys(group, self._on_if(own, first)))
        return [worths[enemy] for enemy in enemies]

    def _on_if(self, option: Option | None, target: Combatant) -> float:
        return 0.0 if option is None else self._on(option, target)

    def _area(
        self, option: Option, target: Combatant, wanted: tuple[Combatant, ...]
    ) -> tuple[float, list[tuple[Combatant, ...]]]:
        """What an area is worth in its target's place, and the groups that give that."""
        among = in_place_of(self.who, target)
        if self.spared:
            among = [enemy for enemy in among if enemy not in self.spared]
        worths = self._worths_on(option.action, among)
        ranks = worths
        if wanted is not self.who.enemies:
            lead = max(worths) - min(worths) + 1
            preferred = set(wanted)
            ranks = [worths[n] + lead * (enemy in preferred) for n, enemy in enumerate(among)]
        groups = best_groups(among, ranks, option.catches)
        caught = set(groups[0])
        return sum([worths[n] for n, e in enumerate(among) if e in caught], 0.0), groups

    def strike(self, enemies: tuple[Combatant, ...], attacks: bool, others: bool) -> None:
        """Weighs `attacks` on them, or `others`, such as a distraction, or both."""
        who = self.who
        # An area is the same whichever of those in one place it is aimed at.
        covered: tuple[tuple[Action, int], ...] = ()
        weighed = enemies
        if len(who.enemies) > CROWD:
            shortlist = self.shortlists["strike"] = self.mind.crowd.to_strike(who, enemies)
            weighed = tuple(shortlist.alike)
        for enemy in weighed:
            if enemy.cells[enemy.base] != STANDING or (self.spared and enemy in self.spared):
                continue
            distance, aimed_at = who.distance(enemy), False
            for option in self.options.on(who, enemy):
                if option.at_most < self.worth - NOTHING:
                    continue
                action = option.action
                wanted = attacks if option.attack else others
                if not wanted or (self.saving and self._keeps(action)):
                    continue
                groups: list[tuple[Combatant, ...]] | None = None
                if not action.area:
                    worth = self._on(option, enemy)
                elif (action, enemy.place) not in covered:
                    covered += ((action, enemy.place),)
                    worth, groups = self._area(option, enemy, enemies)
                else:
                    continue
                if option.attack and option.stake.loss:
                    # Even a poor attack beats waiting to be beaten.
                    worth = max(worth - option.cost, worth / 100)
                else:
                    worth -= option.cost
                if action.reach < distance:
                    if option.attack and worth > 0:
                        self.far.append((worth, enemy, action.reach))
                    continue
                if option.attack and worth > self.in_reach:
                    self.in_reach, self.aim, self.reach = worth, enemy, action.reach
                # Of two actions that are as good on one enemy, the first will do.
                tied = not aimed_at and self._ties("strike", worth)
                if worth > self.worth + NOTHING or (worth > 0 and (tied or not self.best)):
                    moves = (
                        [Move(who, action.name, group) for group in groups]
                        if groups
                        else [option.move(who, enemy)]
                    )
                    if own_objection(action, moves[0]) is None:
                        self._keep("strike", moves, worth)
                        aimed_at = True

    def heal(self, eagerness: float, below_half: bool = False) -> None:
        who, view, options = self.who, self.view, self.options
        if len(who.allies) > CROWD:
            shortlist = self.shortlists["heal"] = self.mind.crowd.to_heal(who)
            heals = options.heals(who, list(shortlist.alike))
        else:
            heals = options.heals_for_all(who)
        for aimed in heals:
            option, ally = aimed.option, aimed.target
            health = left(ally, option.through)
            hurt = health < option.stake.full and not self._keeps(option.action)
            if hurt and below_half:
                hurt = 2 * left(ally, view.stage.healths) < view.fulls[ally.id]
            if hurt and ally.present and who.distance(ally) <= option.action.reach:
                worth = -eagerness * view.weight(ally) * option.stake.harm(health) - option.cost
                if self._beats("heal", worth) and objection(aimed.move) is None:
                    self._keep("heal", [aimed.move], worth)

    def help(self, eagerness: float) -> None:
        who, options = self.who, self.options
        if len(who.allies) > CROWD:
            shortlist = self.shortlists["help"] = self.mind.crowd.to_help(who)
            areas = any(action.area for action in options.helping)
            together = shortlist.next_to_act(who) if areas else []
            helps = options.helps(who, list(shortlist.alike), together)
        else:
            helps = options.helps_for_all(who)
        for aimed in helps:
            option, helped = aimed.option, aimed.helped
            if not self._beats("help", eagerness * (option.effects - option.cost)):
                return
            use = sum([self.view.use_of_effect(ally) for ally in helped], 0.0) / len(helped)
            worth = eagerness * (option.effects * use - option.cost)
            if self._beats("help", worth) and not self._keeps(option.action) and self._fits(aimed):
                self._keep("help", [aimed.move], worth)

    def cure(self) -> None:
        who, view = self.who, self.view
        for action in self.options.cures:
            for ally in who.allies if action.aim == "ally" else who.enemies:
                move = Move(who, action.name, (ally,))
                if not ally.effects or self._keeps(action) or objection(move) is not None:
                    continue
                worth = 0.0
                for name, chance in self.options.ended_by(move).items():
                    held = held_by(ally, name)
                    worth += chance * view.condition(ally, name, held.clock if held else None)
                worth *= -1.0 if ally.side == who.side else 1.0
                if self._beats("cure", worth):
                    self._keep("cure", [move], worth)

    def better_ground(self) -> Move | None:
        """A move to ground that is worth its cost, and from which the best attack still reaches."""
        who, view, aim = self.who, self.view, self.aim
        turn = self.in_reach * view.appraiser.pace(view.stage.double(who)) if aim else 0.0
        here, best, most = view.ground(who, who.place), None, NOTHING
        for place in range(len(who.state.places.names)):
            if aim is not None and aim.distance_to(place) > self.reach:
                continue
            gain = view.ground(who, place) - here
            for way in who.state.rules.approach(who, who) if gain > most else ():
                move = way._replace(place=place)
                net = gain - turn * view.judgment.toll(move)
                if net > most and objection(move) is None:
                    best, most = move, net
        return best

    def _fits(self, aimed: Aimed) -> bool:
        """Whether they can all be given it, and none has it already."""
        option, helped = aimed.option, aimed.helped
        for ally in helped:
            for effect in ally.effects:
                noticed = effect.kind == CONDITION or self.view.judgment.notices(effect)
                if noticed and sort_of(effect) in option.gives:
                    return False
        if option.action.size and any(ally.place != helped[0].place for ally in helped):
            return False
        return objection(aimed.move) is None

    def moves(self) -> list[Move]:
        """The best. A move on one of a crowd is as good on all who are like them."""
        shortlist = self.shortlists.get(self.kind)
        if shortlist is None:
            return self.best
        moves: list[Move] = []
        for move in self.best:
            moves.append(move)
            action = action_of(move)
            if len(move.targets) == 1 and not (action.area and self.kind == "strike"):
                for other in shortlist.alike.get(move.targets[0], [])[1:]:
                    like = Move(self.who, move.action, (other,))
                    if own_objection(action, like) is None:
                        moves.append(like)
        return moves

    def approach(self) -> None:
        for worth, enemy, reach in self.far:
            if worth <= self.worth or worth <= self.in_reach:
                continue
            farthest = -1
            for move in self.mind.ways_to(self.who, enemy, reach):
                net = worth * (1 - self.view.judgment.toll(move))
                if net > self.in_reach and self.who.state.has_ground:
                    # Ground decides where to go. It never keeps both sides from closing in.
                    ground = self.view.ground(self.who, move.place)
                    net = max(net + ground, self.in_reach + (net - self.in_reach) / 10)
                # Of two places that are as good, the one farther from this enemy is safer.
                safe = enemy.distance_to(move.place) >= farthest
                tied = safe and self._ties("approach", net)
                if (net > self.worth + NOTHING or tied) and net > self.in_reach:
                    known = tied and net <= self.worth + NOTHING and move in self.best
                    if known or objection(move) is None:
                        self._keep("approach", [] if known else [move], net)
                        farthest = enemy.distance_to(move.place)
