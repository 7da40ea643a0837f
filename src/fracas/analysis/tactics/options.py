"""What a kind of combatant might do in one situation, with all of its worth that can be kept."""

from typing import Final

from fracas.analysis.tactics.lots import NOTHING, best_groups
from fracas.analysis.tactics.observation import Observation
from fracas.analysis.tactics.stage import DOUBLES, Cells, Outlook
from fracas.analysis.tactics.worth import MOST_KEPT, Stake
from fracas.engine.actions import Action, Move, act
from fracas.engine.effects import CONDITION, Effect
from fracas.engine.items import UseItem
from fracas.engine.models.areas import most_caught
from fracas.engine.setup import MAX_COMBATANTS
from fracas.engine.state import Combatant

_MOST_MOVES: Final = 32


class Option:
    """An action on a kind of target. All who are alike share it."""

    def __init__(self, action: Action, stake: Stake, catches: int) -> None:
        self.action = action
        self.stake = stake
        self.attack = action.purpose == "attack"
        #: How many it catches, if it is an area.
        self.catches = catches
        #: The cells of the target's health that `stake` is about.
        self.through: list[int] = []
        #: The worth of its effects on a target in full health, and what it costs the actor.
        self.effects = 0.0
        self.cost = 0.0
        #: What it cannot be worth more than, whatever the target's health.
        self.at_most = float("inf")
        #: The sorts of effect that it gives, which are wasted on one who has them.
        self.gives: list[tuple[str, str]] = []
        #: By the ids of actor and target, since making a move takes longer than judging it.
        self.moves: dict[int, Move] = {}

    def move(self, who: Combatant, target: Combatant) -> Move:
        key = who.id * MAX_COMBATANTS + target.id
        move = self.moves.get(key)
        if move is None:
            if len(self.moves) > _MOST_MOVES:
                self.moves.clear()
            move = self.moves[key] = Move(who, self.action.name, (target,))
        return move


class Aimed:
    """An option, with whom it is for."""

    def __init__(self, option: Option, move: Move) -> None:
        self.option = option
        self.move = move
        self.helped = move.targets or (move.actor,)
        self.target = self.helped[0]


class Situations:
    """The `Options` that have come up in a fight."""

    def __init__(self, view: Observation) -> None:
        self.view = view
        self.known: dict[int, Options] = {}
        #: How many options they hold.
        self.size = 0

    def of(self, who: Combatant) -> "Options":
        view = self.view
        if self.size > 2 * MOST_KEPT:
            self.known.clear()
            self.size = 0
        key = view.situation(who, view.tracks[who.id]) * len(view.marks) + view.kinds[who.id]
        options = self.known.get(key)
        if options is None:
            options = self.known[key] = Options(self, who)
        return options


class Options:
    """Good for anyone of one kind, for as long as their situation is the same."""

    def __init__(self, situations: Situations, who: Combatant) -> None:
        self.situations = situations
        self.view = view = situations.view
        actions = view.appraiser.actions[view.stage.double(who).id]
        self.hostile = [action for action in actions if action.aim == "enemy"]
        self.hinders = any(action.purpose != "attack" for action in self.hostile)
        self.healing = [action for action in actions if action.purpose == "heal"]
        self.helping = [action for action in actions if _helps(action)]
        self.cures = [action for action in actions if action.cures]
        #: By an enemy's kind and the number of its effects.
        self.against: dict[int, list[Option]] = {}
        #: By the action and the kinds of the allies whom it names, with -1 for oneself.
        self.friendly: dict[tuple[Action, tuple[int, ...]], Option] = {}
        #: By the actor's id.
        self.for_all: dict[int, list[Aimed]] = {}
        self.heals_of: dict[int, list[Aimed]] = {}
        moves = [a for a in actions if a.purpose == "move" and a.aim == "nobody"]
        #: Movement that is worth something in itself, as getting up is.
        self.footwork = [action for action in moves if _pays(self.among(who, action, ()))]

    def on(self, who: Combatant, enemy: Combatant, *, plain: bool = False) -> list[Option]:
        """With `plain`, as if the enemy had no effects."""
        view = self.view
        key = (0 if plain else view.marks[enemy.id]) * len(view.marks) + view.kinds[enemy.id]
        options = self.against.get(key)
        if options is None:
            made = [self._option(who, action, (enemy,), plain) for action in self.hostile]
            options = self.against[key] = [o for o in made if o.stake.loss or o.effects > NOTHING]
        return options

    def among(self, who: Combatant, action: Action, allies: tuple[Combatant, ...]) -> Option:
        kinds = self.view.kinds
        key = (action, tuple([-1 if ally is who else kinds[ally.id] for ally in allies]))
        option = self.friendly.get(key)
        if option is None:
            option = self.friendly[key] = self._option(who, action, allies, False)
            if action.area and not allies:
                # It shelters all who are in it, and was tried out on one.
                option.effects *= min(len(who.allies), 2)
        return option

    def ended_by(self, move: Move) -> dict[str, float]:
        """By name, the chance that a cure ends each of its target's conditions."""
        view, who, target = self.view, move.actor, move.targets[0]
        doubles = view.stage.stand_ins([who, target])
        assert doubles is not None
        effects = tuple([e for one, double in doubles.items() for e in view.effects(one, double)])
        cells = view.cells(who, doubles[who], view.tracks[who.id])
        tried = (act, (Move(doubles[who], move.action, (doubles[target],)),))
        impact = view.appraiser.outlook((tuple(doubles.values()), effects, cells, tried)).impacts[
            -1
        ]
        return {e.name: -p for e, p in impact.effects.items() if p < 0 and e.kind == CONDITION}

    def heals_for_all(self, who: Combatant) -> list[Aimed]:
        heals = self.heals_of.get(who.id)
        if heals is None:
            heals = self.heals_of[who.id] = self.heals(who, list(who.allies))
            self.situations.size += len(heals)
        return heals

    def heals(self, who: Combatant, allies: list[Combatant]) -> list[Aimed]:
        return [
            Aimed(self.among(who, action, (ally,)), Move(who, action.name, (ally,)))
            for action in self.healing
            for ally in allies
        ]

    def helps_for_all(self, who: Combatant) -> list[Aimed]:
        helps = self.for_all.get(who.id)
        if helps is None:
            helps = self.for_all[who.id] = self.helps(who, list(who.allies), list(who.allies))
            self.situations.size += len(helps)
        return helps

    def helps(self, who: Combatant, singly: list[Combatant], many: list[Combatant]) -> list[Aimed]:
        """Those that pay, the best first: for any one of `singly`, or for several of `many`."""
        helps: list[Aimed] = []
        for action in self.helping:
            aims: list[tuple[Combatant, ...]] = [()]
            if action.aim == "ally":
                aims = [(ally,) for ally in singly]
                aims += self._groups(who, action, many) if action.area else []
            for aim in aims:
                option = self.among(who, action, aim)
                if _pays(option):
                    helps.append(Aimed(option, Move(who, action.name, aim)))
        helps.sort(key=_cost_less_worth)
        return helps

    def _groups(
        self, who: Combatant, action: Action, allies: list[Combatant]
    ) -> list[tuple[Combatant, ...]]:
        alone = [self.among(who, action, (ally,)) for ally in allies]
        worths = [option.effects - option.cost for option in alone]
        most = min(len(allies), DOUBLES - 1, most_caught(who.rulings, action.size))
        return [group for size in range(2, most + 1) for group in best_groups(allies, worths, size)]

    def _option(
        self, who: Combatant, action: Action, targets: tuple[Combatant, ...], plain: bool
    ) -> Option:
        view = self.view
        self.situations.size += 1
        appraiser, healths = view.appraiser, view.stage.healths
        doubles = view.stage.stand_ins([who, *targets])
        assert doubles is not None
        target = targets[0] if targets else who
        cells: Cells = view.cells(who, doubles[who], view.tracks[who.id])
        # What one has on oneself seldom decides whom to help, and would multiply the scenes.
        alone = action.aim in ("enemy", "nobody")
        effects: tuple[Effect, ...] = view.effects(who, doubles[who]) if alone else ()
        if action.aim == "enemy" and not plain:
            effects += view.effects(target, doubles[target])
        if action.purpose == "heal":
            cells += appraiser.nearly_down(doubles[target])
        tried = Move(doubles[who], action.name, tuple([doubles[each] for each in targets]))
        outlook: Outlook = appraiser.outlook(
            (tuple(doubles.values()), effects, cells, (act, (tried,)))
        )
        impacts = dict(zip(doubles, outlook.impacts, strict=True))
        stake = appraiser.stake(doubles[target], impacts[target])
        through = healths
        if action.purpose == "attack":
            through = appraiser.through(who, action)
        elif isinstance(action, UseItem) and stake.loss:
            through = appraiser.through(who, action) or healths
            stake = Stake(impacts[target], appraiser.full(doubles[target], through))
        option = Option(action, stake, most_caught(who.rulings, action.size) if action.area else 1)
        option.through = through
        for other, impact in impacts.items():
            gain = appraiser.gain(doubles[other], impact, cells)
            if other is who and other is not target:
                option.cost += appraiser.share(doubles[who], impact) - gain
            else:
                option.effects += gain if other.side == who.side else -gain
        if not (stake.loss or action.area):
            option.at_most = option.effects - option.cost
        option.gives = [sort_of(e) for e, p in impacts[target].effects.items() if p > 0]
        return option


def sort_of(effect: Effect) -> tuple[str, str]:
    """Two effects of one sort do not add up."""
    return effect.kind, effect.name if effect.kind == CONDITION else effect.scope


def _helps(action: Action) -> bool:
    if action.aim == "nobody":
        return action.purpose not in ("heal", "move")
    return action.purpose == "help" and action.aim in ("anyone", "ally")


def _pays(option: Option) -> bool:
    return option.effects - option.cost > NOTHING


def _cost_less_worth(aimed: Aimed) -> float:
    return aimed.option.cost - aimed.option.effects
