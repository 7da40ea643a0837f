"""The `smart` tactics: each follows the plan of their side, and within it takes what pays most."""

from typing import Final

from fracas.analysis.tactics.goals import is_running, is_ward, run, stays_put
from fracas.analysis.tactics.ground import back_off, binds, first_move, has_target, waits
from fracas.analysis.tactics.lots import one_move_of
from fracas.analysis.tactics.observation import Observation
from fracas.analysis.tactics.options import Options
from fracas.analysis.tactics.plans import (
    FIRSTS,
    HEAL_EARLY,
    HEAL_FIRST,
    HEAL_LATE,
    HELP_FIRST,
    HOLD_GROUND,
    HUNT,
    LET_THEM_COME,
    NO_FRILLS,
    NO_HEALING,
    NO_PLAN,
    ONLY_ATTACK,
    SAVE,
    SHOOTERS_FIRST,
    SPARE,
    SPEND,
    TeamPlan,
)
from fracas.analysis.tactics.targets import Targeting, is_order
from fracas.analysis.tactics.weighing import Mind, Weighing
from fracas.engine.actions import Move, action_of, objection
from fracas.engine.questions import Choice
from fracas.engine.state import Combatant, State
from fracas.engine.steps import Step

#: How many times its usual worth a plan gives to what it wants done early.
_EAGER: Final = 2.5
_AT_ANY_COST: Final = 1000.0
_HEALING: Final = {HEAL_EARLY: _EAGER, HEAL_LATE: 0.35}
#: Any other plan has its own idea of where to stand.
_TAKING_COVER: Final = ("", LET_THEM_COME, HOLD_GROUND)


def _is_weak(view: Observation, who: Combatant) -> bool:
    """Whether their side loses little if they only keep out of the way."""
    threats = [view.appraiser.threat(view.kinds[ally.id]) for ally in who.allies if ally.standing]
    return 2 * view.appraiser.threat(view.kinds[who.id]) <= max(threats)


def _in_danger(who: Combatant) -> bool:
    """Whether any of their side has a third of their health left, or less."""
    for ally in who.allies:
        for track in who.state.vitals:
            if ally.present and 3 * ally[track] <= track.usual(ally):
                return True
    return False


def _saves(who: Combatant, plan: TeamPlan) -> bool:
    return plan.resources == SAVE or (plan.resources == SPARE and not _in_danger(who))


class Smart(Targeting):
    def __init__(self, plan: TeamPlan = NO_PLAN) -> None:
        super().__init__()
        self.plan = plan
        #: By side, in the place of `plan`, once they have been chosen.
        self.plans: tuple[TeamPlan, ...] = ()
        self.mind: Mind | None = None

    def _mind(self, state: State) -> Mind:
        mind = self.mind
        if mind is None or mind.view.state is not state:
            mind = self.mind = Mind(state)
        return mind

    def _plan(self, who: Combatant) -> TeamPlan:
        return self.plans[who.side] if self.plans else self.plan

    def next_step(self, who: Combatant) -> Step | None:
        return one_move_of(self.moves(who))

    def moves(self, who: Combatant) -> list[Move]:
        """The best moves, which are all worth the same. With none, the turn is done."""
        mind, plan = self._mind(who.state), self._plan(who)
        judgment, ground = mind.view.judgment, plan.ground
        if plan.support == HEAL_FIRST and (heals := self._first_aid(mind, who, plan)):
            return heals
        goals = bool(who.state.goals) and not binds(who, ground)
        runs = goals and is_running(who)
        hides = goals and is_ward(who) and _is_weak(mind.view, who)
        if runs or hides or ground:
            way = run(who) if runs else back_off(who) if hides else first_move(who, ground)
            if way is not None:
                return [way]
        if judgment.done(who):
            return []
        mind.view.look()
        options = mind.situations.of(who)
        for action in options.footwork:
            if objection(footwork := Move(who, action.name)) is None:
                return [footwork]
        stays = hides or (goals and stays_put(who)) or (bool(ground) and waits(who, ground))
        order = plan.aim if is_order(plan.aim) else ""
        aim = "" if order else plan.aim
        if aim and aim not in FIRSTS and not has_target(who):
            aim = ""  # They go where it pays most: the weakest may be the wrong way.
        weighing = self._weigh(mind, who, options, plan, aim, stays)
        if aim and not weighing.best:
            weighing = self._weigh(mind, who, options, plan, "", stays)
        if who.state.has_ground and weighing.kind != "approach" and not (hides or runs):
            # One who still has to close in would only have to leave it again.
            settled = stays or weighing.aim is not None or not weighing.far
            if settled and ground in _TAKING_COVER and (cover := weighing.better_ground()):
                return [cover]
        if weighing.best:
            if order or (ground == HUNT and not plan.aim):
                weighing = self._turned(weighing, order or SHOOTERS_FIRST)
            return weighing.moves()
        move = judgment.last_resort(who)
        return [move] if move is not None and objection(move) is None else []

    def _first_aid(self, mind: Mind, who: Combatant, plan: TeamPlan) -> list[Move]:
        if mind.view.judgment.done(who):
            return []
        mind.view.look()
        weighing = Weighing(mind, who, mind.situations.of(who), _saves(who, plan))
        if weighing.options.healing:
            weighing.heal(_AT_ANY_COST, below_half=True)
        return weighing.moves()

    def _turned(self, weighing: Weighing, aim: str) -> Weighing:
        """An attack on one enemy goes to the first in reach. Any other move stays as it is."""
        who, move = weighing.who, weighing.best[0]
        action = action_of(move)
        if action.purpose != "attack" or len(move.targets) != 1:
            return weighing
        near = [e for e in who.enemies if e.standing and who.distance(e) <= action.reach]
        first = self.first_of(near, aim)
        if all(each.targets[0] in first for each in weighing.best):
            return weighing
        turned = Weighing(weighing.mind, who, weighing.options, weighing.saving)
        turned.strike(tuple(first), True, False)
        return turned if turned.best else weighing

    def _weigh(
        self, mind: Mind, who: Combatant, options: Options, plan: TeamPlan, aim: str, stays: bool
    ) -> Weighing:
        weighing, support = Weighing(mind, who, options, _saves(who, plan)), plan.support
        hinders = options.hinders and support != ONLY_ATTACK
        if aim:
            weighing.strike(tuple(self.preferred(who, aim)), True, hinders and aim in FIRSTS)
        if not weighing.in_reach and (stays or not weighing.far):
            weighing.strike(who.enemies, True, hinders)
        elif hinders and aim not in FIRSTS:
            # The one to distract is seldom the one who is about to fall.
            weighing.strike(who.enemies, False, True)
        if support != ONLY_ATTACK:
            if options.healing and support != NO_HEALING:
                weighing.heal(_HEALING.get(support, 1.0))
            if options.helping:
                weighing.help(_EAGER if support == HELP_FIRST else 1.0)
            if options.cures:
                weighing.cure()
        if weighing.far and not stays:
            weighing.approach()
        return weighing

    def answer(self, choice: Choice) -> str:
        who = choice.who
        if who is None:
            return choice.options[0]
        judgment, plan = who.state.judgment, self._plan(who)
        if plan.resources == SPEND and (spent := judgment.spending(choice)):
            return spent
        if plan.support == NO_FRILLS:
            return choice.options[0]
        return judgment.answer(choice) or self._mind(who.state).answers.best(choice, who)
