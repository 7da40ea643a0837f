"""Each combatant's own tactics, under the answers that were fixed."""

from collections.abc import Mapping

from fracas.analysis.tactics.chance import AtRandom
from fracas.analysis.tactics.fixed import own_answers
from fracas.analysis.tactics.own import Bot, Checked, installed_bot
from fracas.analysis.tactics.simple import Simple
from fracas.analysis.tactics.smart import Smart
from fracas.analysis.tactics.styles import BEST, DEFAULT, read_style
from fracas.analysis.tactics.targets import health_of
from fracas.engine.questions import Choice
from fracas.engine.setup import Setup
from fracas.engine.state import Combatant, Turn
from fracas.engine.steps import Step, saved
from fracas.engine.table import Table
from fracas.engine.tactics import Tactics
from fracas.engine.tracks import FLED
from fracas.errors import IllegalError
from fracas.text import listed


@saved
def flee(table: Table, who: Combatant) -> None:
    table.set_status(who, FLED)


class Fleeing(Tactics):
    """Leaves the fight on its own turn, once it is hurt enough."""

    def __init__(self, tactics: Tactics, percentage: int) -> None:
        super().__init__()
        self.tactics = tactics
        self.share = percentage / 100

    def next_step(self, who: Combatant) -> Step | None:
        return (flee, (who,)) if health_of(who) < self.share else self.tactics.next_step(who)

    def in_order(self, turn: Turn) -> Turn:
        return self.tactics.in_order(turn)

    def answer(self, choice: Choice) -> str:
        return self.tactics.answer(choice)

    def foregone(self, choice: Choice, cases: int) -> str:
        return self.tactics.foregone(choice, cases)


def _made(style: str, planning: Smart, best: Tactics | None) -> Tactics:
    name, plan, flees = read_style(style)
    prefers = plan.aim if plan else ""
    tactics: Tactics
    if name == "smart":
        tactics = planning if plan is None else Smart(plan)
    elif name == "simple":
        tactics = Simple(prefers)
    elif name == "random":
        tactics = AtRandom(prefers)
    elif name == BEST:
        if best is None:
            raise IllegalError(
                "The tactics `best` exist only where a small fight is solved as a whole, by "
                "`--exact` or `Encounter.solve`. Anywhere else, use `smart`."
            )
        tactics = best
    else:
        tactics = Checked(installed_bot(name))
    return Fleeing(tactics, flees) if flees else tactics


class AssignedTactics(Tactics):
    """A member's tactics are its own, or its side's, or the `default`; or a key of `bots`."""

    def __init__(
        self,
        setup: Setup,
        choose: Mapping[str, str] | None = None,
        bots: Mapping[str, Bot] | None = None,
        default: str = DEFAULT,
        best: Tactics | None = None,
    ) -> None:
        super().__init__()
        self.choose = dict(choose or {})
        #: The same by question for each member, if there are any.
        self.chosen = [own_answers(self.choose, m) for m in setup.members] if choose else []
        own = [m.tactics or setup.tactics.get(m.side, "") or default for m in setup.members]
        known = bots or {}
        #: It plays all who have plain `smart`, by the `plans` that it is given.
        self.planning = smart = Smart()
        made = {k: Checked(known[k]) if k in known else _made(k, smart, best) for k in set(own)}
        self.of = [made[key] for key in own]
        unwrapped = [each.tactics if isinstance(each, Fleeing) else each for each in self.of]
        self.follow_a_plan = [each is smart for each in unwrapped]
        self.name = _in_words(setup, [known[key].name if key in known else key for key in own])

    def direct(self) -> Tactics:
        """The same with one call less, where everyone plays alike."""
        alike = not self.choose and all(tactics is self.of[0] for tactics in self.of)
        return self.of[0] if alike and not isinstance(self.of[0], Checked) else self

    def next_step(self, who: Combatant) -> Step | None:
        return self.of[who.id].next_step(who)

    def in_order(self, turn: Turn) -> Turn:
        """As it stands, unless the tactics of one of them would have it otherwise."""
        for who in turn:
            if (order := self.of[who.id].in_order(turn)) is not turn:
                return order
        return turn

    def _fixed(self, choice: Choice) -> str | None:
        answers = self.choose if choice.who is None else self.chosen[choice.who.id]
        return answers.get(choice.question.name)

    def answer(self, choice: Choice) -> str:
        if self.choose:
            chosen = self._fixed(choice)
            if chosen is not None and choice.allows(chosen):
                return chosen
        return choice.options[0] if choice.who is None else self.of[choice.who.id].answer(choice)

    def foregone(self, choice: Choice, cases: int) -> str:
        chosen = self._fixed(choice) if self.choose else None
        if chosen is not None:
            return chosen if chosen in choice.options else ""
        return "" if choice.who is None else self.of[choice.who.id].foregone(choice, cases)


def _in_words(setup: Setup, names: list[str]) -> str:
    """`smart`, or `smart (Party); simple, weakest (Wolf and Boar)`."""
    if len(set(names)) == 1:
        return names[0]
    users: dict[str, dict[str, None]] = {}
    pairs = list(zip(setup.members, names, strict=True))
    sides = {side: {n for m, n in pairs if m.side == side} for side in setup.sides}
    kinds: dict[str, set[str]] = {}
    for member, name in pairs:
        kinds.setdefault(member.kind, set()).add(name)
    for member, name in pairs:
        label = member.kind if len(kinds[member.kind]) == 1 else member.name
        users.setdefault(name, {})[member.side if len(sides[member.side]) == 1 else label] = None
    return "; ".join([f"{name} ({listed(labels)})" for name, labels in users.items()])
