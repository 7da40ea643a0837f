"""A fight as the GM knows it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from fracas.analysis.advice import Survey
from fracas.analysis.odds import Odds
from fracas.api import odds
from fracas.api.conditions import ConditionView
from fracas.api.dice import DiceOdds
from fracas.api.fight import Fight
from fracas.api.sheets import Sheet, sheet_of
from fracas.api.viewpoints.base import CommandHelp, Viewpoint
from fracas.engine.state import Combatant
from fracas.errors import FracasError
from fracas.files.bestiaries import shipped_foes
from fracas.play.commands.cast import kinds
from fracas.play.language.joining import joining_verbs
from fracas.play.language.lines import VERBS
from fracas.play.language.verbs import Speaker
from fracas.play.telling.aliases import REAL_NAMES
from fracas.play.telling.log import LogLine
from fracas.play.telling.pictures import Aside, Hand, aside_of, hand_of
from fracas.play.telling.views import View


class GmViewpoint(Viewpoint):
    def __init__(self, fight: Fight) -> None:
        super().__init__(fight)
        self.gm = fight

    def _speaker(self) -> Speaker:
        return self._fight._session.speaker()

    def _own(self) -> Sequence[Combatant]:
        return self._speaker().state.cast

    def version(self) -> int:
        return self._fight.version

    def do(self, line: str) -> list[LogLine]:
        return self._fight.do(line)

    def view(self) -> View:
        return self._fight.view()

    def log(self, last: int | None = None, by: str | None = None) -> list[LogLine]:
        return self._fight.log(last=last, by=by)

    def actor(self) -> str | None:
        return self.view().actor

    def hand(self, name: str) -> Hand:
        return hand_of(self._who(name), outside=self._fight._session.live.over)

    def sheet(self, name: str) -> Sheet:
        return sheet_of(self._who(name))

    def asides(self) -> Sequence[Aside]:
        """An enemy's would only be noise."""
        session = self._fight._session
        cast = session.live.state.cast
        own = (passed for passed in session.asides if passed.who is None or cast[passed.who].player)
        return [aside_of(passed, session.live, REAL_NAMES) for passed in own]

    def commands(self) -> Mapping[str, CommandHelp]:
        rules = self._speaker().state.rules
        own = {s.word: CommandHelp(s.usage, s.about, rules.title) for s in rules.shorthands}
        verbs = joining_verbs(rules) | VERBS
        return own | {word: CommandHelp(v.usage, v.about, v.topic) for word, v in verbs.items()}

    def odds(self, line: str) -> DiceOdds | Survey | None:
        return odds.dice_odds_in(self._fight, line) or odds.survey_in(self._fight, line)

    def action_odds(self, line: str) -> Odds:
        return self._fight.odds(line)

    def conditions(self) -> Mapping[str, str]:
        def words(own: ConditionView) -> str:
            lasts = f"It lasts {own.lasts}." if own.lasts else ""
            whose = "(kept)" if own.kept else "(this fight's own)" if own.own else ""
            return " ".join(filter(None, [own.about, lasts, whose]))

        return {own.name: words(own) for own in self._fight.conditions()}

    def kinds(self) -> Sequence[str]:
        setup = self._speaker().state.setup
        own = kinds(setup)
        with suppress(FracasError):  # A broken bestiary is told of when a foe is asked for.
            own += [foe.name for foe in shipped_foes(setup.rules) if foe.name not in own]
        return own
