"""The `smart` answer to a question: the rest of the action is tried out with each option."""

from typing import Any, Final

from fracas.analysis.tactics.sight import Sight, left
from fracas.analysis.tactics.stage import Cells, recast, rehearse
from fracas.analysis.tactics.worth import MOST_KEPT, Stake
from fracas.engine.actions import act, action_of
from fracas.engine.effects import Effect
from fracas.engine.questions import Choice, written
from fracas.engine.state import Combatant
from fracas.engine.steps import Step, named_in
from fracas.engine.sweep import sweep_on

_TIE: Final = 1e-9


class _Weighed:
    """One option for one part of a step. Only health is still to be filled in."""

    def __init__(self) -> None:
        self.worth = 0.0
        self.branches = 0
        self.stakes: list[tuple[Combatant, float, Stake]] = []


class _Part:
    """A step, or for an area what it does to one target: the parts add up."""

    def __init__(self, step: Step, asked: Combatant) -> None:
        self.step = step
        self.cast = list(dict.fromkeys([asked, *named_in(step)]))
        self.known: dict[object, list[_Weighed]] = {}
        #: Where it is the only part: the answers that were given, by everyone's health too.
        self.answers: dict[object, str] = {}


class Answers:
    def __init__(self, sight: Sight) -> None:
        self.sight = sight
        self.parts: dict[object, list[_Part]] = {}
        self.kept = 0
        rules = sight.state.rules
        #: Health that puts nobody down is a shield or a purse, and what is in it changes the odds.
        self.purses: list[int] = [track.cell for track in rules.healths if not track.vital]
        self.lasting = [sight.stage.lasting[sight.stage.double(w).id] for w in sight.state.cast]

    def best(self, choice: Choice, who: Combatant) -> str:
        sight, table = self.sight, choice.table
        sight.look()
        if self.kept > MOST_KEPT:
            self.parts.clear()
            self.kept = 0
        key = (table.running, who)
        parts = self.parts.get(key)
        if parts is None:
            parts = self.parts[key] = [_Part(step, who) for step in _split(table.running)]
        if len(parts) > 1 or choice.among:
            return self._best(choice, who, parts)
        part = parts[0]
        seen: list[object] = [choice.question, choice.options]
        seen.append(sight.situation(who, self.lasting[who.id]))
        for other in part.cast:
            seen.append(sight.situation(other, sight.stage.healths))
        case = tuple(seen + table.past)
        answer = part.answers.get(case)
        if answer is None:
            answer = part.answers[case] = self._best(choice, who, parts)
            self.kept += 1
        return answer

    def _best(self, choice: Choice, who: Combatant, parts: list[_Part]) -> str:
        sight = self.sight
        options = _with_sets(choice) if choice.among else choice.options
        past, healths = tuple(choice.table.past), sight.stage.healths
        worths = [0.0] * len(options)
        weighed: list[_Weighed] = []
        for part in parts:
            seen = [sight.situation(other, self.purses) for other in part.cast]
            seen.append(sight.situation(who, self.lasting[who.id]))
            case = (past, choice.question, options, tuple(seen))
            known = part.known.get(case)
            if known is None:
                known = part.known[case] = self._weigh(part, choice, options, past)
                self.kept += 1
            weighed = known
            for index, option in enumerate(weighed):
                worth = option.worth
                for other, weight, stake in option.stakes:
                    worth += weight * stake.harm(left(other, healths))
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
        sight, who = self.sight, part.cast[0]
        appraiser = sight.appraiser
        weighed = [_Weighed() for _ in options]
        doubles = sight.stage.stand_ins(part.cast)
        if doubles is None:
            return weighed
        effects: tuple[Effect, ...] = ()
        cells: Cells = sight.cells(who, doubles[who], self.lasting[who.id])
        for other, double in doubles.items():
            effects += sight.effects(other, double)
            cells += sight.cells(other, double, self.purses)
        cast, step = tuple(doubles.values()), recast(part.step, doubles)
        for option, result in zip(options, weighed, strict=True):
            trial = (rehearse, (step, (*past, choice.question, option)))
            outlook = appraiser.outlook((cast, effects, cells, trial))
            result.branches = outlook.branches
            for other, fate in zip(part.cast, outlook.fates, strict=True):
                sign = 1.0 if other.side == who.side else -1.0
                result.worth += sign * appraiser.gain(doubles[other], fate, cells)
                stake = Stake(fate, sight.fulls[other.id])
                if stake.loss:
                    result.stakes.append((other, -sign * sight.weights[other.id], stake))
        return weighed


def _split(step: Step) -> list[Step]:
    rule, args = step
    if rule is sweep_on:
        return [(args[0], (args[1][0], *args[2]))]
    if rule is act and len(args[0].targets) > 1 and action_of(args[0]).aim == "enemy":
        return [(act, (args[0]._replace(targets=(target,)),)) for target in args[0].targets]
    return [step]


def _with_sets(choice: Choice) -> tuple[str, ...]:
    """Where any set of dice is an answer: the lowest two, three and so on, and the highest two."""
    faces = tuple(sorted(choice.among, reverse=True))
    sets = [faces[-count:] for count in range(2, len(faces))]
    sets += [faces[:2], faces[1:2]] if len(faces) > 2 else []
    return tuple(dict.fromkeys([*choice.options, *[written(each) for each in sets]]))
