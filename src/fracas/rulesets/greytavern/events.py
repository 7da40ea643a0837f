"""What happens in Grey Tavern, and how it is told."""

from dataclasses import dataclass

from fracas.engine.events import Event
from fracas.engine.state import Combatant
from fracas.engine.tracks import Track

_DEEDS = {
    "cutting assault": "opens a long cut on {who}",
    "piercing assault": "drives a point through {who}'s guard",
    "battering assault": "sends {who} reeling with a heavy blow",
    "shredding assault": "leaves {who} a ragged wound",
    "cutting reason": "takes {who}'s case apart, claim by claim",
    "piercing reason": "finds the one flaw on which {who}'s case rests",
    "battering reason": "buries {who} under objections",
    "shredding reason": "leaves {who}'s good name in tatters",
    "cutting infiltrate": "draws all of {who}'s attention to one wrong thing",
    "piercing infiltrate": "is suddenly where {who} never thought to look",
    "battering infiltrate": "floods {who}'s senses with din and glare",
    "shredding infiltrate": "frays {who}'s trust in their own eyes and ears",
    "cutting persuasion": "parts {who} from those who would stand by them",
    "piercing persuasion": "touches the doubt that {who} keeps hidden",
    "battering persuasion": "wears {who} down by asking again and again",
    "shredding persuasion": "lays bare what drives {who}, and what it has cost",
}
_TIMES = {1: "", 2: ", doubled", 4: ", quadrupled"}
_DEFEATS = {"body": "beaten", "logic": "out-argued", "senses": "outflanked", "resolve": "won over"}


@dataclass(slots=True)
class Paid(Event):
    who: Combatant
    track: Track
    amount: int
    by: Combatant | None
    says = "{who} spends {amount} {track}."
    hints = ""


@dataclass(slots=True)
class Missed(Event):
    who: Combatant
    by: Combatant
    pair: str
    score: int
    says = "{by}'s {pair} fails against {who}'s Reaction Score of {score}."
    hints = "{by}'s {pair} fails against {who}."


@dataclass(slots=True)
class Struck(Event):
    who: Combatant
    by: Combatant
    pair: str
    score: int
    damage: int
    #: 1, 2 or 4; or 0 if the bar is emptied instead.
    times: int

    def templates(self) -> tuple[str, str | None]:
        told = "{by} " + _DEEDS[self.pair] + " ({pair}"
        how = "{damage} damage" + _TIMES[self.times] if self.times else "the bar is emptied"
        return told + " against {score}): " + how + ".", told + ")."


class StruckOnce(Struck):
    """The hit of an Action with one Approach, whose chance odds can report."""

    __slots__ = ()
    headline = "hits"


@dataclass(slots=True)
class CutShort(Event):
    who: Combatant
    approach: str
    says = "{who} has no Energy for {approach}, and the String ends."


@dataclass(slots=True)
class Buoyed(Event):
    who: Combatant
    by: Combatant
    approach: str
    says = "{by} buoys {who} up with {approach} reason."


@dataclass(slots=True)
class Overcome(Event):
    who: Combatant
    vitality: str

    def templates(self) -> tuple[str, str | None]:
        return "{who} has been " + _DEFEATS[self.vitality] + ".", None


@dataclass(slots=True)
class Spent(Event):
    who: Combatant
    says = "{who} is spent, with no Energy for any Action."
