"""The `smart` tactics: each follows the plan of their side, and within it takes what pays most."""

from typing import Final

from fracas.analysis.tactics.goals import is_running, is_ward, run, stays_put
from fracas.analysis.tactics.ground import back_off, first_move, has_target, waits
from fracas.analysis.tactics.lots import one_move_of
from fracas.analysis.tactics.observation import Observation
from fracas.analysis.tactics.options import Options
from fracas.analysis.tactics.plans import (
    CHARGE,
    FIRSTS,
    HEAL_EARLY,
    HEAL_LATE,
    HELP_FIRST,
    HOLD_GROUND,
    LET_THEM_COME,
    NO_HEALING,
    NO_PLAN,
    ONLY_ATTACK,
    SAVE,
    SPARE,
    SPEND,
    TeamPlan,
)
from fracas.analysis.tactics.targets import Targeting
from fracas.analysis.tactics.weighing import Mind, Weighing
from fracas.engine.actions import Move, objection
from fracas.engine.questions import Choice
from fracas.engine.state import Combatant, State
from fracas.engine.steps import Step

#: How many times its usual worth a plan gives to what it wants done early.
_EAGER: Final = 2.5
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
        goals = bool(who.state.goals) and ground != CHARGE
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
        # With nobody in reach, they go where it pays most: the weakest may be the wrong way.
        aim = plan.aim if plan.aim and (plan.aim in FIRSTS or has_target(who)) else ""
        weighing = self._weigh(mind, who, options, plan, aim, stays)
        if aim and not weighing.best:
            weighing = self._weigh(mind, who, options, plan, "", stays)
        if who.state.has_ground and weighing.kind != "approach" and not (hides or runs):
            # One who still has to close in would only have to leave it again.
            settled = stays or weighing.aim is not None or not weighing.far
            if settled and ground in _TAKING_COVER and (cover := weighing.better_ground()):
                return [cover]
        if weighing.best:
            return weighing.moves()
        move = judgment.last_resort(who)
        return [move] if move is not None and objection(move) is None else []

    def _weigh(
        self, mind: Mind, who: Combatant, options: Options, plan: TeamPlan, aim: str, stays: bool
    ) -> Weighing:
        saving = plan.resources == SAVE or (plan.resources == SPARE and not _in_danger(who))
        weighing, support = Weighing(mind, who, options, saving), plan.support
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
        judgment = who.state.judgment
        if self._plan(who).resources == SPEND and (spent := judgment.spending(choice)):
            return spent
        return judgment.answer(choice) or self._mind(who.state).answers.best(choice, who)
