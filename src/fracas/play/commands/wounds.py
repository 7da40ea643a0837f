"""Free damage and healing."""

from pydantic import Field

from fracas.dice.expressions import Expression
from fracas.dice.notation import in_ascii, parse
from fracas.engine.state import Combatant, State
from fracas.engine.tracks import Track
from fracas.errors import MalformedError, unknown
from fracas.play.commands.base import Command, OneOrMore, Text, Value, find_all
from fracas.play.commands.notes import roll_into_log
from fracas.play.live import Live
from fracas.play.names import UnfinishedError
from fracas.play.telling.events import NotedPrivately
from fracas.text import fold, listed, quote


class Damage(Command):
    """Take health away."""

    damage: Value = Field(description="A number, or dice.")
    targets: OneOrMore
    track: Text | None = Field(default=None, description="Needed if the game has several.")

    def label(self, live: Live) -> str:
        return f"{self.damage} damage to {listed(find_all(live.state, self.targets))}"

    def apply(self, live: Live) -> None:
        targets = find_all(live.state, self.targets)
        track, amount = _measure(live, "damage", self.damage, self.track, targets)
        table = live.now()
        for who in targets:
            if not table.hurt(who, track, amount):
                live.tell(NotedPrivately(f"{who} loses nothing."))


class Restore(Command):
    """Give health back, up to full."""

    restore: Value = Field(description="A number, or dice.")
    targets: OneOrMore
    track: Text | None = Field(default=None, description="Needed if the game has several.")

    def label(self, live: Live) -> str:
        return f"healing {listed(find_all(live.state, self.targets))} by {self.restore}"

    def apply(self, live: Live) -> None:
        targets = find_all(live.state, self.targets)
        track, amount = _measure(live, "restore", self.restore, self.track, targets)
        table = live.now()
        for who in targets:
            table.heal(who, track, amount)


def track_named(state: State, word: str, tracks: tuple[Track, ...]) -> Track | None:
    """A track by its name, or by the word that the table shows for it."""
    words = state.setup.words
    spellings = ((t, (t.name, fold(words.get(t.name, t.label)))) for t in tracks)
    return next((track for track, own in spellings if fold(word) in own), None)


def _amount(text: str) -> Expression:
    expression = parse(text)
    if expression.against is not None:
        raise MalformedError(f"{quote(text)} compares two rolls. Give one amount, with no `vs`.")
    if expression.label and "#" not in in_ascii(text):
        raise MalformedError(
            f"{quote(expression.label)} is no track of health, and would change nothing here. "
            "For another track, use `set`. For a remark, put # before it."
        )
    if not expression.dice and expression.total(()) < 0:
        raise MalformedError(f"{quote(text)} is below 0. Use `damage` or `restore` as it is.")
    return expression


def _measure(
    live: Live, verb: str, text: str, word: str | None, targets: list[Combatant]
) -> tuple[Track, int]:
    """The track that is meant, and the amount, which is rolled if it is dice."""
    expression, healths = _amount(text), live.state.rules.healths
    names = [health.name for health in healths]
    if word is None and len(healths) > 1:
        raise UnfinishedError(f"Which track: {listed(names, 'or')}?", names)
    track = healths[0] if word is None else track_named(live.state, word, healths)
    if track is None:
        raise unknown("track of health called", word or "", names)
    if expression.times > 1 and len(targets) > 1:
        raise MalformedError(
            f"{quote(text)} could be a roll for each, or all the rolls for everyone. "
            "Name one at a time, or give one roll."
        )
    if expression.dice:
        amount = roll_into_log(live, expression, verb)
    else:
        amount = expression.times * expression.total(())
    return track, max(0, amount)
