"""Tactics that users write in Python, and the checks that keep a slip in them from passing."""

from copy import copy
from fractions import Fraction
from typing import get_args

from fracas.analysis.odds import Odds, odds_of
from fracas.analysis.position import Players, Position, action_names, legal_moves, position_of
from fracas.analysis.tactics.lots import one_move_of
from fracas.analysis.tactics.smart import Smart
from fracas.analysis.tactics.styles import installed
from fracas.engine.actions import Move, Purpose, action_of, objection
from fracas.engine.questions import Choice
from fracas.engine.state import Combatant, Turn
from fracas.engine.steps import Step
from fracas.engine.tactics import Tactics
from fracas.errors import IllegalError, MalformedError, unknown
from fracas.text import listed, quote


class Bot:
    """Tactics of your own. Override `move`, `answer` or both; what you leave plays as `smart`.

    Decide from what you are given alone, and change none of it: the same situation must get the
    same answer, or seeds and exact odds will not hold.
    """

    _smart: "_Adviser | None" = None

    @property
    def name(self) -> str:
        """What reports call these tactics."""
        return type(self).__name__

    def move(self, who: Combatant) -> Move | None:
        """A legal move for someone whose turn it is, or None to end their part of it."""
        return self._fallback().advice(who)

    def answer(self, choice: Choice) -> str:
        """One of `choice.options`, for the `choice.question` that is put to `choice.who`."""
        return self._fallback().smart.answer(choice)

    def moves(self, who: Combatant, purpose: str = "") -> list[Move]:
        """The legal moves, or only those to `attack`, `heal`, `help`, `hinder` or `move`."""
        if purpose and purpose not in get_args(Purpose):
            raise unknown("purpose", purpose, get_args(Purpose))
        return legal_moves(_given(who), purpose)

    def position(self, who: Combatant) -> Position:
        """In `move`: the fight as a game to search, with `who` to choose among their moves."""
        if self._fallback().answering or not (_given(who).standing and who in who.state.active):
            raise IllegalError("A position can be had only in `move`, for one whose turn it is.")
        position = position_of(who.state, _WithoutTheGM())
        position.who, position.movers = who, (who,)
        return position

    def tracks(self, who: Combatant) -> dict[str, int]:
        """Someone's tracks as they stand, by name."""
        return {track.name: who[track] for track in _given(who).state.rules.shown}

    def health(self, who: Combatant) -> Fraction:
        """The share of health that someone has left."""
        healths = _given(who).state.rules.healths
        return Fraction(sum(who[t] for t in healths), sum(t.usual(who) for t in healths))

    def odds(self, move: Move) -> Odds:
        """The exact odds of a move, with first options. It is slow, so keep what you can."""
        return odds_of(move, Tactics())

    def _fallback(self) -> "_Adviser":
        if self._smart is None:
            self._smart = _Adviser()
        return self._smart

    def __getstate__(self) -> dict[str, object]:
        """What `smart` has worked out belongs to one fight in one process."""
        return {name: value for name, value in vars(self).items() if name != "_smart"}


class _WithoutTheGM(Players):
    def answer(self, choice: Choice) -> str:
        return choice.options[0] if choice.who is None else ""


class _Adviser:
    """`smart`, for a bot that asks it for one move. Of several that are as good, number `pick`."""

    def __init__(self) -> None:
        self.smart = Smart()
        self.pick = self.equals = 0
        #: Whether the bot is at a question, where the step's start is no longer to be had.
        self.answering = False

    def advice(self, who: Combatant) -> Move | None:
        moves = self.smart.moves(who)
        self.equals = len(moves)
        return moves[self.pick % len(moves)] if moves else None


def _given(who: object) -> Combatant:
    if not isinstance(who, Combatant):
        raise MalformedError(f"{who!r} is no combatant. Take one from `allies` or `enemies`.")
    return who


def installed_bot(name: str) -> Bot:
    try:
        bot = installed()[name].load()()
    except Exception as error:
        raise MalformedError(f"The tactics {name} are installed, but broken: {error!r}") from error
    if not isinstance(bot, Bot):
        raise MalformedError(f"The tactics {name} are installed, but are no `fracas.Bot`.")
    return bot


class Checked(Tactics):
    def __init__(self, bot: Bot) -> None:
        super().__init__()
        # A copy, so that threads and runs never share what it has worked out.
        self.bot = copy(bot)

    def in_order(self, turn: Turn) -> Turn:
        return self.bot._fallback().smart.in_order(turn)

    def next_step(self, who: Combatant) -> Step | None:
        """The bot is asked once for each of `smart`'s equal moves, and a roll picks its answer."""
        adviser = self.bot._fallback()
        adviser.pick = adviser.equals = 0
        moves = [self.move(who)]
        for pick in range(1, adviser.equals):
            adviser.pick = pick
            moves.append(self.move(who))
        return one_move_of([move for move in dict.fromkeys(moves) if move is not None])

    def move(self, who: Combatant) -> Move | None:
        move: object = self.bot.move(who)
        if move is None:
            return None
        if not isinstance(move, Move) or move.actor is not who:
            reason: str | None = "it is not a Move of theirs"
        else:
            reason = _malformed(move) or objection(move)
            if reason is None:
                return move
        raise IllegalError(f"The tactics {self.bot.name} gave {who} the move {move!r}: {reason}.")

    def answer(self, choice: Choice) -> str:
        adviser = self.bot._fallback()
        adviser.answering = True
        try:
            option: object = self.bot.answer(choice)
        finally:
            adviser.answering = False
        if isinstance(option, str) and choice.allows(option):
            return option
        raise IllegalError(
            f"The tactics {self.bot.name} answered {choice.question.name} with {quote(option)}. "
            f"{choice.who} can choose {listed(choice.options, 'or')}."
        )


def _malformed(move: Move) -> str | None:
    who = move.actor
    if move.action not in who.actions and move.action not in action_names(who):
        return f"{who} has no such action"
    action = action_of(move)
    if action.aim == "place":
        return None if 0 <= move.place < len(who.state.places.names) else "it needs a place"
    if action.aim != "nobody" and not action.target_optional and not move.targets:
        return "it needs a target"
    return "it takes one target" if len(move.targets) > 1 and not action.area else None
