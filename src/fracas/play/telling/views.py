"""A fight as plain values, for the GM, or for the players with the secrets dropped."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from fracas.engine.actions import act
from fracas.engine.effects import Clock
from fracas.engine.questions import Choice
from fracas.engine.replay import unwrap
from fracas.engine.state import Combatant
from fracas.engine.tracks import INITIATIVE, REMOVED, STATUSES
from fracas.engine.turns import FIRST, LAST
from fracas.play.language.moves import current
from fracas.play.live import Live
from fracas.play.telling.events import roller
from fracas.play.telling.narration import dice_with_sources, unseen
from fracas.play.telling.outcome import verdict, winner
from fracas.text import listed

_MOST_NAMED = 6


@dataclass(frozen=True)
class CombatantView:
    """One row of the order. For the players, an enemy's numbers are empty."""

    name: str
    side: str
    #: standing, down, expected, fled, surrendered, negotiated or out.
    status: str
    #: Health in a word.
    health: str
    tracks: Mapping[str, int]
    #: The full value of each health track.
    full: Mapping[str, int]
    #: Each effect's name and its clock in words, which is empty if it has none.
    effects: tuple[tuple[str, str], ...]
    #: A state that is no track and no effect, such as fatigue.
    remark: str
    place: str
    initiative: int | None
    active: bool
    #: Whether its turn in this round is past.
    done: bool
    hidden: bool
    auto: bool
    #: What the GM has written on its sheet. For the players it is empty, of their own too.
    notes: str = ""


@dataclass(frozen=True)
class Prompt:
    """What the fight is waiting for: one of `options`, or if there are none, typed dice."""

    #: Who decides or rolls. None is the GM.
    who: str | None
    #: The question's name, or what the roll is for.
    name: str
    text: str
    options: tuple[str, ...] = ()
    #: Faces, any set of which is also an answer.
    among: tuple[int, ...] = ()
    #: The sides of each die to pick up.
    dice: tuple[int, ...] = ()
    #: What one number would stand for, if one will do in place of the faces.
    total: str = ""
    #: A few words on each option that needs them.
    means: Mapping[str, str] = field(default_factory=dict)
    #: The action that this is the start of, and whom it is aimed at; if it is one.
    doing: str = ""


@dataclass(frozen=True)
class View:
    """The fight at this moment."""

    title: str
    round: int
    #: Display words: `round`, `gm`, and each track's label.
    terms: Mapping[str, str]
    #: By name, in the order of play.
    combatants: Mapping[str, CombatantView]
    #: Who acts if a command names nobody.
    actor: str | None
    prompt: Prompt | None
    #: How the fight ended, in a sentence; None while it goes on.
    outcome: str | None
    winner: str | None


def view(live: Live, *, players: bool) -> View:
    doing = _doing(live, players) if live.prompt else ""
    state = live.state
    ordered = dict.fromkeys([*(who for turn in state.order for who in turn), *state.counted()])
    shown = [w for w in ordered if w.status != REMOVED and not (players and unseen(w))]
    over = live.over and not live.prompt
    actor = None if over else current(state)
    return View(
        title=state.setup.title,
        round=state.round,
        terms=state.setup.words,
        combatants={row.name: row for row in (_row(live, w, players, over) for w in shown)},
        actor=_name(live, actor, players) if actor in shown and actor else None,
        prompt=_prompt(live, players, doing),
        outcome=(live.ended or verdict(state)) if over else None,
        winner=winner(state) if over else None,
    )


def _name(live: Live, who: Combatant, players: bool) -> str:
    return live.aliases.of(who) if players else who.name


def _row(live: Live, who: Combatant, players: bool, over: bool) -> CombatantView:
    state = live.state
    known = who.player or not players
    ordered = any(who in turn for turn in state.order)
    to_act = who in state.active or any(who in turn for turn in state.waiting)
    rolled = ordered and known and LAST < who.cell(INITIATIVE) < FIRST
    return CombatantView(
        name=_name(live, who, players),
        side=who.member.side,
        status=STATUSES[who.status],
        health=_health_word(who, known),
        tracks={track.name: who[track] for track in state.rules.shown if known},
        full={track.name: track.usual(who) for track in state.rules.healths if known},
        effects=tuple(
            (e.name, _clock(live, e.clock, players) if known else "") for e in who.effects
        ),
        remark=state.rules.remark(who) if known else "",
        place=state.places.names[who.place],
        initiative=who.cell(INITIATIVE) if rolled else None,
        active=who in state.active and who.standing and not over,
        done=ordered and not to_act and state.round > 0,
        hidden=who.member.hidden,
        auto=live.automatic(who) and not players,
        notes="" if players else who.member.notes,
    )


def _clock(live: Live, clock: Clock | None, players: bool) -> str:
    if clock is None:
        return ""
    return live.aliases.clock(clock) if players else str(clock)


def _health_word(who: Combatant, known: bool) -> str:
    """Of an enemy, players get no more than the log told them: half gone would give its measure."""
    share = min(who[track] / max(1, track.usual(who)) for track in who.state.rules.vitals)
    if share >= 1 or not share:
        return "unhurt" if share else "down"
    return "badly hurt" if known and share <= 0.5 else "hurt"


def public_options(live: Live, choice: Choice) -> dict[str, str]:
    """The options as players know them, and as the rule does. They differ where they are names."""
    cast = {who.name: who for who in live.state.cast} if choice.question.open else {}
    seen = (option for option in choice.options if option not in cast or not unseen(cast[option]))
    return {live.aliases.of(cast[option]) if option in cast else option: option for option in seen}


def _doing(live: Live, players: bool) -> str:
    rule, args = unwrap(live.state.agenda[-1]).step
    if rule is not act or (players and (unseen(args[0].actor) or not args[0].actor.player)):
        return ""
    seen = [_name(live, who, players) for who in args[0].targets if not (players and unseen(who))]
    aimed = listed(seen) if len(seen) <= _MOST_NAMED else f"{len(seen)} targets"
    return f"{args[0].action} on {aimed}" if seen else str(args[0].action)


def _prompt(live: Live, players: bool, doing: str) -> Prompt | None:
    prompt = live.prompt
    asked = roller(prompt.who) if prompt else None
    if prompt is None or (players and not (asked and asked.player)):
        return None
    who = asked.name if asked else None
    if isinstance(prompt, Choice):
        question = prompt.question
        options = tuple(public_options(live, prompt)) if players else prompt.options
        means = {option: question.means[option] for option in options if option in question.means}
        return Prompt(
            who, question.name, question.asks, options, prompt.among, means=means, doing=doing
        )
    total = f", or {prompt.roll.shortcut}" if prompt.roll.shortcut else ""
    unusual = any(group.fate or group.open_ended for group in prompt.roll.expression.groups)
    one = f"Type the face{prompt.roll.hint * unusual}"
    how = f"Type the faces{prompt.roll.hint}{total}" if len(prompt.roll.dice) > 1 else one
    text = f"Roll {dice_with_sources(prompt.roll, prompt.sources)} for {prompt.purpose}. {how}."
    return Prompt(
        who, prompt.purpose, text, dice=prompt.roll.dice, total=prompt.roll.shortcut, doing=doing
    )
