"""A fight as plain values, for the GM, or for the players with the secrets dropped."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from fracas.engine.actions import act
from fracas.engine.conditions import can_act, explain, held_by
from fracas.engine.effects import GROUND, TAG, shown_on
from fracas.engine.items import items_left
from fracas.engine.questions import Choice
from fracas.engine.replay import unwrap
from fracas.engine.state import Combatant, State
from fracas.engine.tracks import INITIATIVE, REMOVED, STATUSES
from fracas.engine.turns import FIRST, LAST
from fracas.play.live import Live, Throw
from fracas.play.moves import current
from fracas.play.telling.aliases import REAL_NAMES, CombatantRef, Names, unseen
from fracas.play.telling.dice import Die, Source, dice_with_sources, pool_of, sources_of
from fracas.play.telling.events import roller
from fracas.play.telling.goals import GoalView, goal_views
from fracas.text import listed

_MOST_NAMED = 6


@dataclass(frozen=True)
class ItemView:
    """An item that someone carries."""

    #: The uses that are left.
    uses: int
    about: str


@dataclass(frozen=True)
class CombatantView:
    """One row of the order. For the players, an enemy's numbers are empty."""

    name: str
    side: str
    #: standing, down, expected, fled, surrendered, negotiated, out or escaped.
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
    #: Whether its turn in this round is past, or its part in a shared turn that is still `active`.
    done: bool
    hidden: bool
    auto: bool
    #: What the GM has written on its sheet. For the players it is empty, of their own too.
    notes: str = ""
    #: It outlasts a new name and a new side. Players get ids of their own for all but the party.
    id: str = ""
    #: Its name without a number.
    kind: str = ""
    #: By name, what each of its `effects` does, where the game has a rule for it.
    explained: Mapping[str, str] = field(default_factory=dict)
    #: Those of its `effects` that are plain tags, and those that its place gives.
    plain: tuple[str, ...] = ()
    from_ground: tuple[str, ...] = ()
    #: By name. Players get those of the party alone.
    items: Mapping[str, ItemView] = field(default_factory=dict)
    #: Whether it is in the party, and is the GM's own.
    npc: bool = False
    #: Between fights, whether it will miss the next.
    absent: bool = False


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
    #: The same as data.
    action: str = ""
    targets: tuple[CombatantRef, ...] = ()
    who_id: str | None = None
    #: The roll as it is written, each of its `dice`, and where they came from.
    notation: str = ""
    pool: tuple[Die, ...] = ()
    sources: tuple[Source, ...] = ()
    #: Whether a face can call for a further die, which is typed after the rest.
    open_ended: bool = False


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
    #: For the players it is None too if they never saw the side that has won.
    winner: str | None
    actor_id: str | None = None
    #: What ended the fight: `rules`, `stalemate` or `gm`.
    ended_by: str | None = None
    #: For each side that has lost, the statuses in which its members ended.
    losers: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    #: Each part of each side's goal, with how near it is.
    goals: tuple[GoalView, ...] = ()
    #: By place, the conditions that it gives, and what each does.
    ground: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    #: The part of the `outcome` that says which goal decided the fight, if one did.
    reason: str = ""
    #: Whether it is no fight, but a campaign's time between two.
    between: bool = False


def view(live: Live, *, players: bool) -> View:
    """The players' is for `Audience` to ask for, which knows what moment they are shown."""
    state, names = live.state, live.aliases if players else REAL_NAMES
    ordered = dict.fromkeys([*(who for turn in state.order for who in turn), *state.counted()])
    shown = [who for who in ordered if who.status != REMOVED and names.sees(who)]
    outcome = None if live.prompt else live.outcome
    verdict = outcome and (outcome.players if players else outcome.gm)
    actor = None if outcome else _actor(state, players)
    actor = actor if actor in shown else None
    rows = (_row(live, who, names, over=bool(outcome)) for who in shown)
    return View(
        title=state.setup.title,
        round=state.round,
        terms=state.setup.words,
        combatants={row.name: row for row in rows},
        actor=names.of(actor) if actor else None,
        actor_id=names.id_of(actor) if actor else None,
        prompt=_prompt(live, names),
        outcome=verdict.text if verdict else None,
        winner=verdict.winner if verdict else None,
        ended_by=outcome.how if outcome else None,
        losers=dict(verdict.losers) if verdict else {},
        reason=verdict.reason if verdict else "",
        between=live.between,
        goals=goal_views(state, names),
        ground=_ground(state, public_places(live) if players else state.places.names),
    )


def public_places(live: Live) -> tuple[str, ...]:
    """A place that was made only by someone's `at` is theirs, and is unknown while they are."""
    state = live.state
    names, unlisted = state.places.names, state.setup.unlisted
    seen = [who for who in state.cast if not unseen(who)]
    held = {names[who.place] for who in seen}
    # Their own order could show that one who is hidden was there first.
    made = [name for name in (*(who.member.at for who in seen), *sorted(held)) if name in held]
    # They must be able to go where their own goal sends them.
    made += [names[g.place] for g in state.goals if g.place >= 0 and not g.side]
    return tuple(dict.fromkeys([*(name for name in names if name not in unlisted), *made]))


def _ground(state: State, places: tuple[str, ...]) -> dict[str, dict[str, str]]:
    ground, known = state.setup.ground, state.setup.all_conditions
    return {
        place: {name: known[name].explain(state.rules) for name in ground[place] if name in known}
        for place in places
        if place in ground
    }


def _actor(state: State, players: bool) -> Combatant | None:
    """Which of several enemies still has actions left would tell players how many each has."""
    actor = current(state)
    if players and actor and not actor.player:
        return next((who for who in state.active if who.standing and not who.player), None)
    return actor


def _row(live: Live, who: Combatant, names: Names, over: bool) -> CombatantView:
    state, gm = live.state, names is REAL_NAMES
    known = gm or who.player
    ordered = any(who in turn for turn in state.order)
    to_act = who in state.active or any(who in turn for turn in state.waiting)
    if known and who in state.active and not over and _has_done_their_part(live, who):
        to_act = False
    rolled = ordered and known and LAST < who.cell(INITIATIVE) < FIRST
    # One who has a condition of their own is not shown the ground's copy too.
    effects = [e for e in shown_on(who) if e.scope != GROUND or not held_by(who, e.name)]
    return CombatantView(
        id=names.id_of(who),
        name=names.of(who),
        kind=names.kind_of(who),
        side=who.member.side,
        status=STATUSES[who.status],
        health=_health_word(who, known),
        tracks={track.name: who[track] for track in state.rules.shown if known},
        full={track.name: track.usual(who) for track in state.rules.healths if known},
        effects=tuple((e.name, names.clock(e.clock) if known and e.clock else "") for e in effects),
        explained={e.name: does for e in effects if known and (does := explain(e))},
        plain=tuple(e.name for e in effects if e.kind == TAG and not explain(e)),
        from_ground=tuple(e.name for e in effects if e.scope == GROUND),
        items={
            name: ItemView(item.uses, item.explain(state.rules))
            for name, item in (items_left(who) if known else {}).items()
        },
        npc=who.player and who.member.npc,
        absent=who.id in live.absent,
        remark=state.rules.remark(who) if known else "",
        place=state.places.names[who.place],
        initiative=who.cell(INITIATIVE) if rolled else None,
        active=who in state.active and who.standing and not over,
        done=ordered and not to_act and state.round > 0,
        hidden=who.member.hidden,
        auto=gm and live.automatic(who),
        notes=who.member.notes if gm else "",
    )


def _has_done_their_part(live: Live, who: Combatant) -> bool:
    """In a shared turn that goes on for another. One who is rolling their last action has not."""
    state = live.state
    if not who.standing or can_act(who) or (live.prompt and live.prompt.who is who):
        return False
    return any(other.standing and other is not who for other in state.active)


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


def _prompt(live: Live, names: Names) -> Prompt | None:
    prompt, gm = live.prompt, names is REAL_NAMES
    asked = roller(prompt.who) if prompt else None
    if prompt is None or not (gm or (asked and asked.player)):
        return None
    who = names.own(asked).name if asked else None
    if isinstance(prompt, Choice):
        question = live.state.rules.worded(prompt.question, live.state.setup.rulings)
        options = prompt.options if gm else tuple(public_options(live, prompt))
        means = {option: question.means[option] for option in options if option in question.means}
        shown = Prompt(who, question.name, question.asks, options, prompt.among, means=means)
    else:
        shown = _roll_prompt(who, prompt)
    shown = replace(shown, who_id=names.own(asked).id if asked else None)
    rule, args = unwrap(live.state.agenda[-1]).step
    if rule is not act or not (gm or (args[0].actor.player and names.sees(args[0].actor))):
        return shown
    action, targets = args[0].action, names.named(args[0].targets)
    aimed = (
        listed(t.name for t in targets)
        if len(targets) <= _MOST_NAMED
        else f"{len(targets)} targets"
    )
    doing = f"{action} on {aimed}" if targets else action
    return replace(shown, doing=doing, action=action, targets=targets)


def _roll_prompt(who: str | None, throw: Throw) -> Prompt:
    roll = throw.roll
    total = f", or {roll.shortcut}" if roll.shortcut else ""
    unusual = any(group.fate or group.open_ended for group in roll.expression.groups)
    one = f"Type the face{roll.hint * unusual}"
    how = f"Type the faces{roll.hint}{total}" if len(roll.dice) > 1 else one
    return Prompt(
        who,
        throw.purpose,
        f"Roll {dice_with_sources(roll, throw.sources)} for {throw.purpose}. {how}.",
        dice=roll.dice,
        total=roll.shortcut,
        notation=str(roll),
        pool=pool_of(roll),
        sources=sources_of(throw.sources),
        open_ended=roll.expression.open_ended,
    )
