"""What a prompt may ask of a fight, whoever is at it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fracas.analysis.advice import Survey
from fracas.analysis.odds import Odds
from fracas.api.dice import DiceOdds
from fracas.api.fight import Fight
from fracas.api.sheets import Sheet
from fracas.engine.actions import Action
from fracas.engine.conditions import can_act
from fracas.engine.places import HERE
from fracas.engine.state import Combatant
from fracas.play import moves, names
from fracas.play.language import orders
from fracas.play.language.lines import verb_in
from fracas.play.language.verbs import LISTS, Speaker, nothing_after
from fracas.play.telling.lists import Row, goal_rows, ground_rows, item_rows
from fracas.play.telling.log import LogLine
from fracas.play.telling.pictures import Aside, Hand
from fracas.play.telling.views import View
from fracas.text import tidy

#: The commands that change nothing, and that whoever shows the fight carries out.
LOOKING = ("show", "odds", "log", "help", "quit", "conditions")


class CommandHelp(NamedTuple):
    usage: str
    about: str
    topic: str


class Viewpoint(ABC):
    """All that a prompt needs. It looks names up in the fight as its reader knows it."""

    #: The fight itself, for its odds, suggestions and warnings, if the reader is the GM.
    gm: Fight | None = None

    def __init__(self, fight: Fight) -> None:
        self._fight = fight

    @abstractmethod
    def _speaker(self) -> Speaker: ...

    @abstractmethod
    def _own(self) -> Sequence[Combatant]:
        """Those of the speaker's state for whom the reader may act."""

    @abstractmethod
    def version(self) -> int | str: ...

    @abstractmethod
    def do(self, line: str) -> list[LogLine]: ...

    @abstractmethod
    def view(self) -> View: ...

    @abstractmethod
    def log(self, last: int | None = None, by: str | None = None) -> list[LogLine]: ...

    @abstractmethod
    def actor(self) -> str | None:
        """Whose turn it is, if the reader acts for them."""

    @abstractmethod
    def hand(self, name: str) -> Hand | None:
        """None for someone for whom the reader does not act."""

    @abstractmethod
    def sheet(self, name: str) -> Sheet | None:
        """None for someone for whom the reader does not act."""

    @abstractmethod
    def asides(self) -> Sequence[Aside]:
        """What the last input passed over, and the reader can still answer."""

    @abstractmethod
    def commands(self) -> Mapping[str, CommandHelp]:
        """Those that the reader may give, by their first word."""

    @abstractmethod
    def odds(self, line: str) -> DiceOdds | Survey | None:
        """What `odds LINE` asks for. None if it is an action."""

    @abstractmethod
    def action_odds(self, line: str) -> Odds: ...

    @abstractmethod
    def kinds(self) -> Sequence[str]:
        """The sheets that `add` knows."""

    @property
    def name(self) -> str | None:
        return self._fight.name

    def refresh(self) -> bool:
        """Catch up with another program. True if the reader can see that it has done anything."""
        before = self.version()
        return self._fight.refresh() and self.version() != before

    def read(self, typed: str) -> tuple[str, str]:
        """One of `LOOKING` or `LISTS`, and what follows it; else nothing, and the whole line."""
        line = orders.narrowed(tidy(typed))
        word, rest = verb_in(self._speaker(), line)
        looks = word in LOOKING or (word in LISTS and not rest)
        # From a seat it is taken as a command, and refused like any other of the GM's.
        looks = looks or (word in ("chances", "review") and self.gm is not None)
        if looks and word == "review":
            nothing_after(word, rest)
        return (word, rest) if looks else ("", line)

    @abstractmethod
    def conditions(self) -> Mapping[str, str]:
        """Those that the reader knows of, each with what it does."""

    def listing(self, word: str, rest: str) -> list[Row]:
        """What one of `LISTS` asks for."""
        view = self.view()
        if word == "conditions":
            known = self.conditions()
            asked = [names.one_of(rest, list(known), "condition called")] if rest else known
            rows = [(name, known[name]) for name in asked]
        elif word == "item":
            own = view.combatants.values()
            rows = [(f"{who.name}'s {name}", text) for who in own for name, text in item_rows(who)]
        else:
            rows = goal_rows(view) if word == "goal" else ground_rows(view)
        return rows or [("", f"There is no {word.removesuffix('s')} to show.")]

    def log_asked(self, rest: str) -> list[LogLine]:
        """What `log REST` asks for."""
        if rest.casefold() == "players":
            return self._fight.log(players=True)
        if rest and not rest.isdecimal():
            return self.log(by=rest)
        return self.log(moves.whole_number(rest, "log", 1, 10**6) if rest else None)

    def help_topic(self, word: str) -> str:
        """The command or action that `help WORD` asks about."""
        actor = self.actor()
        known = [*self.commands(), *(self.actions_now(actor) if actor else ())]
        return names.one_of(word, list(dict.fromkeys(known)), "command called")

    def find(self, text: str) -> str:
        """The whole name that is meant."""
        return self._who(text).name

    def _who(self, text: str) -> Combatant:
        return names.combatant(self._speaker().state, text)

    def played(self) -> list[str]:
        own = {who.name for who in self._own()}
        return [name for name in self.view().combatants if name in own]

    def split_actor(self, line: str) -> tuple[str | None, str]:
        """Take `ACTOR:` off the front."""
        actor, rest = orders.split_actor(self._speaker().state, line, exactly=False)
        return actor.name if actor else None, rest

    def _up(self) -> list[Combatant]:
        own = set(self._own())
        return [who for who in self._speaker().state.active if who.standing and who in own]

    def partner(self, actor: str) -> str | None:
        """Who else of the reader's can still act in the actor's turn."""
        able = (who.name for who in self._up() if can_act(who))
        return next((name for name in able if name != actor), None)

    def actions_now(self, actor: str | None) -> dict[str, str]:
        """The actor's actions, or those of all who are up, each with what it does."""
        actors = [self._who(actor)] if actor else self._up()
        return {action.name: action.about for who in actors for action in self._actions(who)}

    def _actions(self, who: Combatant) -> list[Action]:
        if self.gm:
            return list(who.actions.values())
        return [action for action in who.actions.values() if who in self._own() and not action.gm]

    def sides(self) -> Sequence[str]:
        return self._speaker().state.setup.sides

    def places(self) -> Sequence[str]:
        """Empty if the encounter names none."""
        known = self._speaker().state.places.names
        return () if known == (HERE,) else known
