"""The `smart` tactics: at each point, the legal move whose exact odds are worth the most."""

from fracas.analysis.tactics.answers import Answers
from fracas.analysis.tactics.options import NOTHING, Option, Options
from fracas.analysis.tactics.sight import Sight, left
from fracas.analysis.tactics.targets import Targeting, in_place_of
from fracas.analysis.tactics.worth import MOST_KEPT
from fracas.engine.actions import Action, Move, objection
from fracas.engine.places import BANDS
from fracas.engine.questions import Choice
from fracas.engine.state import Combatant, State


class _Mind:
    """What has been worked out about one fight."""

    def __init__(self, state: State) -> None:
        self.sight = Sight(state)
        self.answers = Answers(self.sight)
        self.options: dict[int, Options] = {}
        self.ways: dict[int, list[Move]] = {}

    def options_of(self, who: Combatant) -> Options:
        sight = self.sight
        key = sight.situation(who, sight.tracks[who.id]) * len(sight.marks) + who.id
        options = self.options.get(key)
        if options is None:
            if len(self.options) > MOST_KEPT // 20:
                self.options.clear()
            options = self.options[key] = Options(sight, who)
        return options

    def ways_to(self, who: Combatant, enemy: Combatant, reach: int) -> list[Move]:
        """To each place from which the enemy is in reach; those that keep farthest off first."""
        key = (enemy.place * len(BANDS) + reach) * len(self.sight.marks) + who.id
        if key not in self.ways:
            bands = who.state.places.bands[enemy.place]
            spots = sorted([(-band, place) for place, band in enumerate(bands) if band <= reach])
            moves = list(who.state.rules.approach(who, enemy))
            self.ways[key] = [move._replace(place=place) for _, place in spots for move in moves]
        return self.ways[key]


class _Weighing:
    """One decision, as the best move so far."""

    def __init__(self, mind: _Mind, who: Combatant, options: Options) -> None:
        self.mind = mind
        self.sight = mind.sight
        self.who = who
        self.options = options
        self.best: Move | None = None
        self.worth = 0.0
        #: The best attack in reach, legal or not: moving must beat it, so it never goes in circles.
        self.in_reach = 0.0
        self.uses: dict[Action, float] = {}
        self.far: list[tuple[float, Combatant, int]] = []

    def _on(self, option: Option) -> float:
        target, sight = option.target, self.sight
        worth = sight.weights[target.id] * option.stake.harm(left(target, option.through))
        if option.effects:
            use = self.uses.get(option.action)
            if use is None:
                use = self.uses[option.action] = sight.judgment.use_of(self.who, option.action)
            worth += option.effects * use * sight.use_of_effect(target)
        return worth

    def _on_all(self, option: Option, caught: tuple[Combatant, ...]) -> float:
        worth = 0.0
        for enemy in caught:
            for other in self.options.on(enemy):
                if other.action is option.action:
                    worth += self._on(other)
        return worth

    def strike(self, enemies: tuple[Combatant, ...]) -> None:
        who = self.who
        covered = 0
        for enemy in enemies:
            if not enemy.standing:
                continue
            distance = who.distance(enemy)
            # An area is the same whichever of those in one place it is aimed at.
            first = not covered >> enemy.place & 1
            covered |= 1 << enemy.place
            for option in self.options.on(enemy):
                if option.at_most <= self.worth:
                    continue
                caught: tuple[Combatant, ...] = ()
                if not option.action.area:
                    worth = self._on(option)
                elif first:
                    caught = in_place_of(who, enemy)
                    worth = self._on_all(option, caught)
                else:
                    continue
                if option.attack and option.stake.loss:
                    # Even a poor attack beats waiting to be beaten.
                    worth = max(worth - option.cost, worth / 100)
                else:
                    worth -= option.cost
                if option.action.reach < distance:
                    if option.attack and worth > 0:
                        self.far.append((worth, enemy, option.action.reach))
                    continue
                if option.attack and worth > self.in_reach:
                    self.in_reach = worth
                if worth > self.worth + NOTHING or (worth > 0 and self.best is None):
                    move = Move(who, option.move.action, caught) if caught else option.move
                    if option.action.objection(move) is None:
                        self.best, self.worth = move, worth

    def heal(self) -> None:
        who, sight = self.who, self.sight
        for option in self.options.heals:
            ally = option.target
            health = left(ally, option.through)
            if (
                health < option.stake.full
                and ally.present
                and who.distance(ally) <= option.action.reach
            ):
                worth = -sight.weights[ally.id] * option.stake.harm(health) - option.cost
                if worth > self.worth + NOTHING and objection(option.move) is None:
                    self.best, self.worth = option.move, worth

    def help(self) -> None:
        for option in self.options.helps:
            if option.effects - option.cost <= self.worth:
                return
            if not option.target.standing:
                continue
            worth = option.effects * self.sight.use_of_effect(option.target) - option.cost
            if worth > self.worth + NOTHING and self._fresh(option) and not objection(option.move):
                self.best, self.worth = option.move, worth

    def _fresh(self, option: Option) -> bool:
        for effect in self.who.state.effects:
            held = effect.holder is option.target and self.sight.judgment.notices(effect)
            if held and (effect.kind, effect.scope) in option.gives:
                return False
        return True

    def approach(self) -> None:
        for worth, enemy, reach in self.far:
            if worth <= self.worth or worth <= self.in_reach:
                continue
            for move in self.mind.ways_to(self.who, enemy, reach):
                net = worth * (1 - self.sight.judgment.toll(move))
                if net > self.worth + NOTHING and net > self.in_reach and objection(move) is None:
                    self.best, self.worth = move, net


class Smart(Targeting):
    def __init__(self, prefers: str = "") -> None:
        super().__init__(prefers)
        self.mind: _Mind | None = None

    def _mind(self, state: State) -> _Mind:
        mind = self.mind
        if mind is None or mind.sight.state is not state:
            mind = self.mind = _Mind(state)
        return mind

    def move(self, who: Combatant) -> Move | None:
        mind = self._mind(who.state)
        judgment = mind.sight.judgment
        if judgment.done(who):
            return None
        mind.sight.look()
        options = mind.options_of(who)
        for option in options.footwork:
            if objection(option.move) is None:
                return option.move
        weighing = _Weighing(mind, who, options)
        if self.prefers and (preferred := self.preferred(who)) is not None:
            weighing.strike((preferred,))
        if not weighing.in_reach and not weighing.far:
            weighing.strike(who.enemies)
        weighing.heal()
        weighing.help()
        weighing.approach()
        if weighing.best is not None:
            return weighing.best
        move = judgment.last_resort(who)
        return move if move is not None and objection(move) is None else None

    def answer(self, choice: Choice) -> str:
        who = choice.who
        if who is None:
            return choice.options[0]
        judgment = who.state.judgment
        return judgment.answer(choice) or self._mind(who.state).answers.best(choice, who)
