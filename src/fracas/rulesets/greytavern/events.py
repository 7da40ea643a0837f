"""What happens in Grey Tavern, and how it is told."""

from types import MappingProxyType

from fracas.engine.events import Event
from fracas.engine.state import Combatant
from fracas.engine.tracks import Track
from fracas.rulesets.greytavern.sheet import REACTION_APPROACHES, REACTION_TYPES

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
_TIMES = {2: "doubled", 3: "tripled", 4: "quadrupled"}
_DEFEATS = {"body": "beaten", "logic": "out-argued", "senses": "outflanked", "resolve": "won over"}


def reaction_to(pair: str) -> str:
    """A template for what answers `cutting assault`: Sturdy Defense, unless `terms` says else."""
    approach, kind = pair.split(" ")
    return "{terms[" + REACTION_APPROACHES[approach] + "]} " + REACTION_TYPES[kind]


class Paid(Event):
    says = "{who} spends {amount} {track}."
    hints = ""

    def __init__(self, who: Combatant, track: Track, amount: int, by: Combatant | None) -> None:
        self.who = who
        self.track = track
        self.amount = amount
        self.by = by


class Missed(Event):
    def __init__(self, who: Combatant, by: Combatant, pair: str, score: int) -> None:
        self.who = who
        self.by = by
        self.pair = pair
        self.score = score

    def templates(self) -> tuple[str, str | None]:
        told, reaction = "{by}'s {pair} fails against {who}", f" ({reaction_to(self.pair)})."
        return told + "'s Reaction Score of {score}" + reaction, told + reaction


class Struck(Event):
    secrets = MappingProxyType({"who": ("score", "damage", "times"), "by": ("damage", "times")})
    implies = ("times",)

    def __init__(
        self, who: Combatant, by: Combatant, pair: str, score: int, damage: int, times: int
    ) -> None:
        self.who = who
        self.by = by
        self.pair = pair
        self.score = score
        self.damage = damage
        #: What the margin multiplied it by; 0 if the bar is emptied instead.
        self.times = times

    @classmethod
    def emptying(cls, who: Combatant, by: Combatant, pair: str, score: int) -> "Struck":
        return cls(who, by, pair, score, 0, 0)

    def templates(self) -> tuple[str, str | None]:
        told = "{by} " + _DEEDS[self.pair] + " ({pair} against " + reaction_to(self.pair)
        how = "{damage} damage" if self.times else "the bar is emptied"
        if self.damage and self.times > 1:
            how = "damage " + _TIMES.get(self.times, "multiplied by {times}") + " to {damage}"
        return told + " {score}): " + how + ".", told + ")."


class StruckOnce(Struck):
    """The hit of an Action with one Approach, whose chance odds can report."""

    headline = "hits"


class CutShort(Event):
    says = "{who} has no Energy for {approach}, and the String ends."
    hints = "{who}'s String ends."

    def __init__(self, who: Combatant, approach: str) -> None:
        self.who = who
        self.approach = approach


class Buoyed(Event):
    says = "{by} buoys {who} up with {approach} reason."

    def __init__(self, who: Combatant, by: Combatant, approach: str) -> None:
        self.who = who
        self.by = by
        self.approach = approach


class Overcome(Event):
    implies = ("vitality",)

    def __init__(self, who: Combatant, vitality: str) -> None:
        self.who = who
        self.vitality = vitality

    def templates(self) -> tuple[str, str | None]:
        return "{who} has been " + _DEFEATS[self.vitality] + ".", None


class Spent(Event):
    says = "{who} is spent, with no Energy for any Action."

    def __init__(self, who: Combatant) -> None:
        self.who = who
