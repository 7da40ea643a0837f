"""A fight as the person at a prompt knows it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fracas.analysis.advice import Survey
from fracas.analysis.odds import Odds
from fracas.api import odds
from fracas.api.dice import DiceOdds
from fracas.api.fight import Fight
from fracas.api.sheets import Sheet, sheet_of
from fracas.engine.state import Combatant, State
from fracas.play.commands import COMMANDS
from fracas.play.language import moves, names
from fracas.play.language.lines import command_in
from fracas.play.telling import pictures
from fracas.play.telling.aliases import REAL_NAMES
from fracas.play.telling.log import LogLine
from fracas.play.telling.pictures import Aside, Hand
from fracas.play.telling.views import View
from fracas.text import tidy

#: The commands that change nothing, and that whoever shows the fight carries out.
LOOKING = ("show", "odds", "log", "help", "quit")


class CommandHelp(NamedTuple):
    usage: str
    about: str
    topic: str


class Viewpoint(ABC):
    """All that a prompt needs, so that it can show nothing that its reader may not know."""

    #: The fight itself, for its odds and suggestions, if the reader is the GM.
    gm: Fight | None = None

    def __init__(self, fight: Fight) -> None:
        self._fight = fight

    @property
    def name(self) -> str | None:
        return self._fight.name

    @property
    @abstractmethod
    def version(self) -> int | str: ...

    @abstractmethod
    def refresh(self) -> bool: ...

    @abstractmethod
    def do(self, line: str) -> list[LogLine]: ...

    @abstractmethod
    def view(self) -> View: ...

    @abstractmethod
    def log(self, last: int | None = None, by: str | None = None) -> list[LogLine]: ...

    @abstractmethod
    def played(self) -> Sequence[str]:
        """Those for whom the reader may act."""

    @abstractmethod
    def actor(self) -> str | None:
        """Who acts if a line names nobody, and None if nobody of the reader's can."""

    @abstractmethod
    def partner(self, actor: str) -> str | None:
        """Who of the reader's can still act in the turn that they share with the actor."""

    @abstractmethod
    def hand(self, actor: str) -> Hand | None:
        """None for someone whom the reader does not play."""

    @abstractmethod
    def sheet(self, name: str) -> Sheet | None:
        """None for someone whom the reader does not play."""

    @abstractmethod
    def find(self, text: str) -> str:
        """The whole name that is meant."""

    @abstractmethod
    def asides(self) -> Sequence[Aside]:
        """What the last input passed over, and a player or the GM can still answer."""

    @abstractmethod
    def places(self) -> Sequence[str]:
        """Empty if the encounter names none."""

    @abstractmethod
    def commands(self) -> Mapping[str, CommandHelp]: ...

    @abstractmethod
    def odds(self, line: str) -> DiceOdds | Survey | None:
        """What `odds LINE` asks for. None if it is an action."""

    @abstractmethod
    def action_odds(self, line: str) -> Odds: ...

    @abstractmethod
    def _command_in(self, line: str) -> tuple[str, str]: ...

    @abstractmethod
    def split_actor(self, line: str) -> tuple[str | None, str]:
        """Take `ACTOR:` off the front."""

    @abstractmethod
    def actions_now(self, actor: str | None) -> Mapping[str, str]:
        """The actor's actions, or those of all who are up, each with what it does."""

    def read(self, typed: str) -> tuple[str, str]:
        """One of `LOOKING` and what follows it; for any other line, nothing and that line."""
        line = moves.narrowed(tidy(typed))
        word, rest = self._command_in(line)
        return (word, rest) if word in LOOKING else ("", line)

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

    def sides(self) -> Sequence[str]:
        return list(dict.fromkeys(who.side for who in self.view().combatants.values()))

    def kinds(self) -> Sequence[str]:
        """The sheets that `add` knows."""
        return ()


class GmViewpoint(Viewpoint):
    def __init__(self, fight: Fight) -> None:
        super().__init__(fight)
        self.gm = fight

    @property
    def _state(self) -> State:
        return self._fight._session.live.state

    def _who(self, text: str) -> Combatant:
        return names.combatant(self._state, text)

    @property
    def version(self) -> int:
        return self._fight.version

    def refresh(self) -> bool:
        return self._fight.refresh()

    def do(self, line: str) -> list[LogLine]:
        return self._fight.do(line)

    def view(self) -> View:
        return self._fight.view()

    def log(self, last: int | None = None, by: str | None = None) -> list[LogLine]:
        return self._fight.log(last=last, by=by)

    def played(self) -> Sequence[str]:
        return list(self.view().combatants)

    def actor(self) -> str | None:
        return self.view().actor

    def partner(self, actor: str) -> str | None:
        able = (w for w in self._state.active if w.standing and self._state.rules.can_act(w))
        return next((who.name for who in able if who.name != actor), None)

    def hand(self, actor: str) -> Hand:
        return pictures.hand_of(self._who(actor))

    def sheet(self, name: str) -> Sheet:
        return sheet_of(self._who(name))

    def find(self, text: str) -> str:
        return self._who(text).name

    def asides(self) -> Sequence[Aside]:
        session = self._fight._session
        own = (p for p in session.asides if p.who is None or self._state.cast[p.who].player)
        return [pictures._aside(passed, session.live, REAL_NAMES) for passed in own]

    def places(self) -> Sequence[str]:
        return self._state.places.names if self._state.setup.places else ()

    def commands(self) -> Mapping[str, CommandHelp]:
        rules = self._state.rules
        own = {s.word: CommandHelp(s.usage, s.about, rules.title) for s in rules.shorthands}
        return own | {word: CommandHelp(c.usage, c.about, c.topic) for word, c in COMMANDS.items()}

    def odds(self, line: str) -> DiceOdds | Survey | None:
        return odds.dice_odds_in(self._fight, line) or odds.survey_in(self._fight, line)

    def action_odds(self, line: str) -> Odds:
        return self._fight.odds(line)

    def _command_in(self, line: str) -> tuple[str, str]:
        return command_in(self._fight._session.live, line)

    def split_actor(self, line: str) -> tuple[str | None, str]:
        actor, rest = moves.split_actor(self._state, line, exactly=False)
        return actor.name if actor else None, rest

    def actions_now(self, actor: str | None) -> Mapping[str, str]:
        up = [self._who(actor)] if actor else [who for who in self._state.active if who.standing]
        return {name: action.about for who in up for name, action in who.actions.items()}

    def sides(self) -> Sequence[str]:
        return self._state.setup.sides

    def kinds(self) -> Sequence[str]:
        setup = self._state.setup
        return list(dict.fromkeys([*setup.bestiary, *(member.kind for member in setup.members)]))


def viewpoint_of(fight: Fight) -> Viewpoint:
    return GmViewpoint(fight)
