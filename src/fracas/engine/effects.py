"""Effects: data with a holder, an owner, a scope and a clock."""

from typing import Final, NamedTuple, Protocol

from fracas.engine import state
from fracas.engine.state import Combatant
from fracas.engine.steps import saved
from fracas.text import with_article

TURN_START: Final = "turn start"
TURN_END: Final = "turn end"
ROUND_END: Final = "round end"
FIGHT_END: Final = "fight end"
SCENE: Final = "scene"
REST: Final = "rest"

#: The kind of an effect that no rule reads.
TAG: Final = "tag"
CONDITION: Final = state.CONDITION
#: The scope of a condition that its holder's place gives.
GROUND: Final = "ground"
#: The kind that counts the spent uses of an item. It is shown as the item, and not as an effect.
ITEM_USED: Final = "item used"


@saved
class Clock(NamedTuple):
    """Runs out the `left`-th time that `moment` comes: for `who`, if it is a moment of a turn."""

    moment: str
    who: Combatant | None = None
    left: int = 1

    def __str__(self) -> str:
        return self.words(str(self.who))

    def words(self, name: str) -> str:
        """How long it lasts, as in `until the end of Ann's turn`. `name` stands for `who`."""
        if self.moment == ROUND_END:
            rounds = {1: "this round", 2: "the next round"}.get(self.left)
            return (
                f"until the end of {rounds}" if rounds else f"for {self.left} rounds, this one too"
            )
        if self.who is None:
            times = f" (×{self.left})" if self.left > 1 else ""
            ends = {SCENE: "the scene ends", FIGHT_END: "the fight ends"}
            when = ends.get(self.moment, with_article(self.moment))
            return f"until {when}{times}"
        edge, left = "start" if self.moment == TURN_START else "end", self.left
        if self.moment == TURN_END and left > 1 and self.who in self.who.state.active:
            left -= 1  # The turn that is being taken is counted too.
            if left == 1:
                return f"until the end of {name}'s next turn"
        times = f", {left} of their turns from now" if left > 1 else ""
        return f"until the {edge} of {name}'s turn{times}"


def end_of_next_turn(who: Combatant, turns: int = 1) -> Clock:
    """A turn that `who` is now taking is not their next."""
    return Clock(TURN_END, who, turns + (who in who.state.active))


def length_of(clock: Clock | None, rests: tuple[str, ...]) -> tuple[int, int]:
    """For comparing clocks. Those on a turn or a round are the shortest, and none is endless."""
    moments = (FIGHT_END, SCENE, *rests)
    if clock is None:
        return len(moments) + 1, 0
    return moments.index(clock.moment) + 1 if clock.moment in moments else 0, clock.left


def longer_of(who: Combatant, clock: Clock | None, other: Clock | None) -> Clock | None:
    rests = who.state.rules.rests
    return clock if length_of(clock, rests) >= length_of(other, rests) else other


class Record(Protocol):
    """A saved NamedTuple, for a kind of effect that needs more than a scope and an amount."""

    def explain(self, effect: "Effect") -> str:
        """What the effect does, in a sentence or two that name nobody."""


@saved
class Effect(NamedTuple):
    """Something on `holder`. Its game gives `kind`, `scope` and `amount` their meaning.

    With no clock it stays until a rule or the GM removes it.
    """

    name: str
    holder: Combatant
    kind: str = TAG
    owner: Combatant | None = None
    scope: str = ""
    amount: int = 0
    clock: Clock | None = None
    record: Record | None = None


def shown_on(who: Combatant) -> list[Effect]:
    return [effect for effect in who.effects if effect.kind != ITEM_USED]
