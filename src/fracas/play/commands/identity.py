"""Changing a combatant's name or side. Their id stays, so all that is theirs follows."""

from dataclasses import replace
from itertools import groupby, product

from fracas.engine.goals import named_by
from fracas.engine.models.fields import clean_name
from fracas.engine.models.goals import NAMING, Goal, goal_mistakes, renamed_in
from fracas.engine.questions import Choice
from fracas.engine.replay import Answer, resume, unwrap
from fracas.engine.state import State, Turn
from fracas.engine.tracks import EXPECTED
from fracas.engine.turns import actions_pending
from fracas.errors import IllegalError, MalformedError
from fracas.play import names
from fracas.play.commands.base import Command, OneOrMore, Text, Who, find, find_all, whole_name
from fracas.play.commands.cast import freeing
from fracas.play.habits import answer_topic
from fracas.play.live import Live
from fracas.play.telling.aliases import unseen
from fracas.play.telling.events import ChangedSide, NotedPrivately, Renamed
from fracas.text import fold, listed, quote


class Rename(Command):
    """Give someone another name."""

    rename: Who
    to: Text

    def label(self, live: Live) -> str:
        return f"renaming {find(live.state, self.rename)}"

    def apply(self, live: Live) -> None:
        state, who = live.state, find(live.state, self.rename)
        try:
            name = clean_name(self.to)
        except ValueError as error:
            raise MalformedError(str(error)) from None
        if name == who.name and (unseen(who) or name == live.aliases.of(who)):
            raise IllegalError(f"{who} has that name already.")
        if fold(name) != fold(who.name) and names.exact(
            name, (*state.setup.sides, "all", "everyone")
        ):
            raise IllegalError(f"{quote(name)} stands for a whole group. Pick another name.")
        for other in (other for other in state.cast if other is not who):
            if fold(other.name) == fold(name) and (other.counted or other.status == EXPECTED):
                raise IllegalError(f"Someone in this fight is called {quote(other)} already.")
            if fold(live.aliases.known.get(str(other.id), "")) == fold(name):
                raise IllegalError(f"The players know {other} as {quote(name)}. Pick another name.")

        members = freeing(state, [name])
        members[who.id] = replace(who.member, name=name, uid=who.uid)
        live.change_setup(replace(state.setup, members=tuple(members)))
        _rename_in_goals(live, state, who.name, name)
        _rename_in_answers(live, who.name, name)
        live.aliases.rename(live.state.cast[who.id])
        live.tell(Renamed(live.state.cast[who.id], who.name))


def _rename_in_goals(live: Live, before: State, old: str, new: str) -> None:
    """A goal holds names, and must go on meaning the same combatants."""
    state, goals = live.state, dict(before.setup.goals)
    renamed = renamed_in(goals, old, new)
    for side, key in product(goals, NAMING):
        given = getattr(goals[side], key)
        meant = [who.id for who in named_by(before, given)]
        ways = getattr(renamed[side], key), given, tuple(state.cast[index].name for index in meant)
        same = [way for way in ways if [who.id for who in named_by(state, way)] == meant]
        if not same:
            raise IllegalError(f"The goal of {side} would mix them up. Pick another name.")
        if same[0] != given:
            goals[side] = Goal.model_validate(goals[side].data() | {key: same[0]})
    if goals != before.setup.goals:
        live.change_setup(replace(state.setup, goals=goals))


def _rename_in_answers(live: Live, old: str, new: str) -> None:
    """Where a question's options are names, the answers that it was given hold a name."""
    asking = {question.name for question in live.state.rules.questions if question.open}

    def renamed(answer: Answer) -> Answer:
        return answer._replace(value=new) if answer.to in asking and answer.value == old else answer

    for index, half in enumerate(map(unwrap, live.state.agenda)):
        if half.given:
            given = tuple(map(renamed, half.given))
            live.state.agenda[index] = resume, tuple(half._replace(given=given))
    for question in asking:
        if live.for_now.get(question, [None])[0] == old:
            live.for_now[question] = new, live.for_now[question][1]
        standing = live.habits.topics.get(answer_topic(question), {})
        standing.update({scope: new for scope, option in standing.items() if option == old})


class ChangeSide(Command):
    """They go over to another side, and keep their place in the order."""

    side: Text
    targets: OneOrMore

    def label(self, live: Live) -> str:
        return f"{listed(find_all(live.state, self.targets))} joining {self.side}"

    def apply(self, live: Live) -> None:
        setup, cast = live.state.setup, find_all(live.state, self.targets)
        side = whole_name(self.side, setup.sides, "side called")
        movers = [who for who in cast if who.member.side != side]
        if not movers:
            raise IllegalError(
                f"{listed(cast)} {'are' if cast[1:] else 'is'} on that side already."
            )
        members, known = list(setup.members), list(goal_mistakes(live.state))
        for who in movers:
            members[who.id] = replace(who.member, side=side, came_from=who.member.first_side)
        live.change_setup(replace(setup, members=tuple(members)))
        _part_enemies(live.state)
        if live.prompt and actions_pending(live.state):
            asked = _asked(Live(live.state.setup, live.data(), live.autopilot))
            if asked != _asked(live):
                raise IllegalError(
                    "That would make another action of the one in progress. "
                    "Finish it first, or `break` it off."
                )
        for who in movers:
            live.tell(ChangedSide(live.state.cast[who.id], side))
        for new in (own for own in goal_mistakes(live.state) if own not in known):
            live.tell(NotedPrivately(f"The goal of {new.path[0]} no longer fits. {new.message}"))


def _asked(live: Live) -> str:
    prompt = live.prompt
    return prompt.question.name if isinstance(prompt, Choice) else prompt.purpose if prompt else ""


def _part_enemies(state: State) -> None:
    """Those who shared a turn and are now on different sides get one each, in a row."""

    def parts(turn: Turn) -> tuple[Turn, ...]:
        sides = list(dict.fromkeys(who.side for who in turn))
        by_side = sorted(turn, key=lambda who: sides.index(who.side))
        return tuple(tuple(part) for _, part in groupby(by_side, lambda who: who.side))

    begun = parts(state.active) or ((),)
    state.order = tuple(part for turn in state.order for part in parts(turn))
    state.waiting = (*begun[1:], *(part for turn in state.waiting for part in parts(turn)))
    state.active = begun[0]
