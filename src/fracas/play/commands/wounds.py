"""Free damage and healing."""

import re

from fracas.dice.notation import parse
from fracas.dice.rolls import total
from fracas.engine.state import Combatant, State
from fracas.engine.tracks import Track
from fracas.errors import AmbiguousError, MalformedError
from fracas.play.commands.registry import command, usage_error
from fracas.play.language import names
from fracas.play.live import Live
from fracas.play.telling.events import NotedPrivately
from fracas.text import fold, listed, quote

_AMOUNT = re.compile(r"(?i)(.+?),? ((?:[0-9]*[dw][0-9%]\S*|[-+−]?[0-9]\S*)(?: ?[-+−] ?\S+)*)")


def track_named(state: State, word: str, tracks: tuple[Track, ...]) -> Track | None:
    """A track by its name, or by the word that the table shows for it."""
    words = state.setup.words
    spellings = ((t, (t.name, fold(words.get(t.name, t.label)))) for t in tracks)
    return next((track for track, own in spellings if fold(word) in own), None)


def _read_amount(live: Live, verb: str, rest: str) -> tuple[list[Combatant], Track, int]:
    state, healths = live.state, live.state.rules.healths
    head, _, last = rest.rpartition(" ")
    track = track_named(state, last, healths)
    text, suffix = (head, f" {last}") if track else (rest, "")
    name, _, word = head.rpartition(" ")
    if not track and not names.named(state, head) and (track := track_named(state, word, healths)):
        text, suffix = f"{name} {last}", f" {word}"
    found = _AMOUNT.fullmatch(text)
    whole = names.named(state, (names.comma_parts(state, text) or [""])[-1])
    if whole and found and names.named(state, names.comma_parts(state, found[1])[-1]):
        raise AmbiguousError(
            f"That could be {found[2]} for {found[1]}, or {whole} with the amount left out.",
            [f"{verb} {found[1]}, {found[2]}{suffix}"],
        )
    if whole:
        raise MalformedError(f"Say how much after the name: `{verb} {whole} 3`.")
    if not found:
        raise usage_error(verb)
    targets = names.combatants(state, found[1])
    if track is None and len(healths) > 1:
        readings = [f"{verb} {rest} {health.name}" for health in healths]
        raise AmbiguousError(f"Which track: {listed([t.name for t in healths], 'or')}?", readings)
    expression = parse(found[2])
    if not expression.dice and found[2][0] in "-−":
        raise MalformedError(f"{quote(found[2])} is below 0. Use `damage` or `restore` as it is.")
    amount = (
        live.roll(None, verb, total(str(expression))) if expression.dice else expression.modifier
    )
    return targets, track or healths[0], max(0, amount)


@command("damage NAMES N [TRACK]", "Take health away. N may be dice.", "Changing things")
def damage(live: Live, rest: str) -> None:
    targets, track, amount = _read_amount(live, "damage", rest)
    table = live.now()
    for who in targets:
        if not table.hurt(who, track, amount):
            live.tell(NotedPrivately(f"{who} loses nothing."))


@command("restore NAMES N [TRACK]", "Give health back, up to full.", "Changing things")
def restore(live: Live, rest: str) -> None:
    targets, track, amount = _read_amount(live, "restore", rest)
    table = live.now()
    for who in targets:
        table.heal(who, track, amount)
