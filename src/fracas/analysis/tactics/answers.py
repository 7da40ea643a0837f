"""The `smart` answer to a question: the rest of the action is tried out with each option."""

from typing import Any, Final

from fracas.analysis.budget import CURRENT, Budget
from fracas.analysis.tactics.observation import Observation, left
from fracas.analysis.tactics.stage import Cells, Stage, recast
from fracas.analysis.tactics.worth import MOST_KEPT, WEIGHING, Stake
from fracas.engine.actions import act, action_of
from fracas.engine.effects import Effect
from fracas.engine.questions import Choice, written
from fracas.engine.replay import answers_in, rehearse
from fracas.engine.state import Combatant
from fracas.engine.steps import Step, named_in
from fracas.engine.sweep import begin_sweep, sweep_on

_TIE: Final = 1e-9


class _Weighed:
    """One option for one part of a step. Only health is still to be filled in."""

    def __init__(self) -> None:
        self.worth = 0.0
        self.branches = 0
        #: Each with the position, in the part's cast, of whose it is.
        self.stakes: list[tuple[int, float, Stake]] = []


class _Part:
    """A step, or for an area what it does to one target: the parts add up."""

    def __init__(self, step: Step, asked: Combatant, stage: Stage) -> None:
        self.cast = list(dict.fromkeys([asked, *named_in(step)]))
        #: The cast and the step as they are on stage; nobody, if there are too many for it.
        self.doubles = stage.stand_ins(self.cast) or {}
        self.step: Step = recast(step, self.doubles) if self.doubles else (step[0], ())
        self.known: dict[object, list[_Weighed]] = {}
        #: Where it is the only part: the answers that were given, by everyone's health too.
        self.answers: dict[object, str] = {}


class Answers:
    def __init__(self, view: Observation) -> None:
        self.view = view
        self.parts: dict[object, list[_Part]] = {}
        #: What is `known` of parts, which those share that are the same on stage.
        self.known: dict[object, dict[object, list[_Weighed]]] = {}
        self.kept = 0
        #: What is kept was paid for from this.
        self.budget: Budget | None = None
        rules = view.state.rules
        #: Health that puts nobody down is a shield or a purse, and what is in it changes the odds.
        self.purses: list[int] = [
            view.state.offset_of(track) for track in rules.healths if not track.vital
        ]
        self.lasting = [view.stage.lasting[view.stage.double(w).id] for w in view.state.cast]

    def best(self, choice: Choice, who: Combatant) -> str:
        view, table = self.view, choice.table
        view.look()
        budget = CURRENT.get()
        if self.kept > MOST_KEPT or budget is not self.budget:
            self.parts.clear()
            self.known.clear()
            self.kept, self.budget = 0, budget
        key = (table.running, who)
        parts = self.parts.get(key)
        if parts is None:
            parts = self.parts[key] = [self._part(step, who) for step in _split(table.running)]
            self.kept += len(parts)
        if len(parts) > 1 or choice.among:
            return self._best(choice, who, parts)
        part = parts[0]
        seen: list[object] = [choice.question, choice.options]
        seen.append(view.situation(who, self.lasting[who.id]))
        for other in part.cast:
            seen.append(view.situation(other, view.stage.healths))
        seen += table.past
        case = tuple(seen)
        answer = part.answers.get(case)
        if answer is None:
            answer = part.answers[case] = self._best(choice, who, parts)
            self.kept += 1
        return answer

    def _part(self, step: Step, who: Combatant) -> _Part:
        part = _Part(step, who, self.view.stage)
        part.known = self.known.setdefault((tuple(part.doubles.values()), part.step), part.known)
        return part

    def _best(self, choice: Choice, who: Combatant, parts: list[_Part]) -> str:
        view = self.view
        options = _with_sets(choice) if choice.among else choice.options
        past, healths = tuple(choice.table.past), view.stage.healths
        worths = [0.0] * len(options)
        weighed: list[_Weighed] = []
        if self.budget is not None:
            self.budget.spend(len(parts) * (0.5 + len(options) / 10), WEIGHING)
        for part in parts:
            seen = [view.situation(other, self.purses) for other in part.cast]
            seen.append(view.situation(who, self.lasting[who.id]))
            case = (past, choice.question, options, tuple(seen))
            known = part.known.get(case)
            if known is None:
                known = part.known[case] = self._weigh(part, choice, options, past)
                self.kept += 1
            weighed = known
            lefts = [left(other, healths) for other in part.cast]
            for index, option in enumerate(weighed):
                worth = option.worth
                for whose, weight, stake in option.stakes:
                    worth += weight * stake.harm(lefts[whose])
                worths[index] += worth
        best = 0
        for index in range(1, len(weighed)):
            lead = worths[index] - worths[best]
            # Of equals, the one with the fewest rolls: hopeless dice only keep the table waiting.
            restful = weighed[index].branches < weighed[best].branches
            if lead > _TIE or (lead > -_TIE and restful):
                best = index
        return options[best]

    def _weigh(
        self, part: _Part, choice: Choice, options: tuple[str, ...], past: tuple[Any, ...]
    ) -> list[_Weighed]:
        view, who = self.view, part.cast[0]
        appraiser = view.appraiser
        weighed = [_Weighed() for _ in options]
        doubles = part.doubles
        if not doubles:
            return weighed
        effects: tuple[Effect, ...] = ()
        cells: Cells = view.cells(who, doubles[who], self.lasting[who.id])
        for other, double in doubles.items():
            effects += view.effects(other, double)
            cells += view.cells(other, double, self.purses)
        cast = tuple(doubles.values())
        for option, result in zip(options, weighed, strict=True):
            trial = (rehearse, (part.step, answers_in((*past, choice.question, option))))
            outlook = appraiser.rehearsal((cast, effects, cells, trial))
            result.branches = outlook.branches
            for whose, other in enumerate(part.cast):
                impact = outlook.impacts[whose]
                sign = 1.0 if other.side == who.side else -1.0
                result.worth += sign * appraiser.gain(doubles[other], impact, cells)
                stake = appraiser.stake(doubles[other], impact)
                if stake.loss:
                    result.stakes.append((whose, -sign * view.weight(other), stake))
        return weighed


def _split(step: Step) -> list[Step]:
    rule, args = step
    if rule is begin_sweep or rule is sweep_on:
        target = args[1][0]
        return [(args[0], (target, *[_alone(target, arg) for arg in args[2]]))]
    if rule is act and len(args[0].targets) > 1 and action_of(args[0]).aim == "enemy":
        return [(act, (args[0]._replace(targets=(target,)),)) for target in args[0].targets]
    return [step]


def _alone(target: Combatant, shared: Any) -> Any:
    """A sweep's argument, without the fellow targets whom it lists."""
    if type(shared) is tuple and all(isinstance(item, Combatant) for item in shared):
        return (target,) if target in shared else ()
    return shared


def _with_sets(choice: Choice) -> tuple[str, ...]:
    """Where any set of dice is an answer: the lowest two, three and so on, and the highest two."""
    faces = tuple(sorted(choice.among, reverse=True))
    sets = [faces[-count:] for count in range(2, len(faces))]
    sets += [faces[:2], faces[1:2]] if len(faces) > 2 else []
    return tuple(dict.fromkeys([*choice.options, *[written(each) for each in sets]]))
