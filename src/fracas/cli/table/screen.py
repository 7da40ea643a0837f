"""What is shown between inputs: the log, the order, and the choices, for the GM with odds."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fracas import ActionView, CombatantView, Fight, LogLine, TooLargeError, View
from fracas.api.lists import effect_words, goal_rows, ground_rows, item_words
from fracas.api.odds import aims, quick_odds
from fracas.api.viewpoints import Viewpoint
from fracas.cli.show.charts import alike, attack_grid, chances, compare, headline
from fracas.cli.show.output import Cell, grid, percent, say, styled
from fracas.text import listed

_MOST_TARGETS = 12
_MOST_GRIDS = 2
#: Where an action has more targets, they share the budgets of so many.
_FULL_BUDGETS = 4
_SUPPOSED = "Odds suppose the answers that Enter would take"
#: More tracks than this fit 80 columns only with short heads, and without their full values.
_ROOMY_TRACKS = 4
_STYLES = {
    "Rolled": "dim",
    "Chose": "dim",
    "RoundBegan": "bold underline",
    "TurnBegan": "bold",
    "Hurt": "red",
    "Healed": "green",
    "StatusChanged": "bold red",
    "Overruled": "yellow",
    "Undone": "yellow",
    "Redone": "yellow",
    "Revised": "yellow",
    "Ended": "bold green",
}


def show_lines(lines: Iterable[LogLine]) -> None:
    for line in lines:
        indent = "" if line.kind in ("RoundBegan", "TurnBegan", "Ended") else "  "
        say(indent + line.text, _STYLES.get(line.kind, ""))


def _row(who: CombatantView, view: View, tracks: Sequence[str], places: bool) -> list[Cell]:
    notes = [
        "" if who.tracks or who.status != "standing" else who.health,
        "" if who.status == "standing" else who.status,
        who.remark,
        "hidden" if who.hidden else "",
        "auto" if who.auto else "",
        f"the {view.terms['gm']}'s own" if who.npc else "",
        *effect_words(who, clocks=True),
        *item_words(who),
    ]
    roomy = len(tracks) <= _ROOMY_TRACKS
    numbers = {
        track: f"{n}/{who.full[track]}" if track in who.full and roomy else str(n)
        for track, n in who.tracks.items()
    }
    cells = [
        ">" if who.active and not who.done else "",
        "" if who.initiative is None else str(who.initiative),
        who.name,
        who.side,
        *(numbers.get(track, "") for track in tracks),
        who.place if places else "",
        "done" if who.done and who.status == "standing" and not view.outcome else "",
        ", ".join(filter(None, ["absent" * who.absent, *notes])),
    ]
    style = "bold" if who.active and not who.done else "" if who.status == "standing" else "dim"
    return [styled(cell, style) for cell in cells]


def show_order(point: Viewpoint) -> None:
    view = point.view()
    rows = list(view.combatants.values())
    places = len(point.places()) > 1
    stage = f"{view.terms['round']} {view.round}" if view.round else "initiative"
    stage = "between fights" if view.between else stage
    say()
    say(f"{view.title} - {stage}", "bold")
    # A player has no numbers for an enemy.
    tracks = next((list(who.tracks) for who in rows if who.tracks), [])
    labels = [view.terms[track][: 4 if len(tracks) > _ROOMY_TRACKS else None] for track in tracks]
    grid(
        [_row(who, view, tracks, places) for who in rows],
        ("", "", "", "", *labels, "at", "", ""),
        right=(1, *range(4, 4 + len(tracks))),
    )
    grid([styled(head, "cyan"), text] for head, text in (*goal_rows(view), *ground_rows(view)))


class _Figures(NamedTuple):
    """The dice of an action, its headline odds by target, and whether it raises questions."""

    dice: str
    rows: list[tuple[str, str]]
    asks: bool = False


def _figures(fight: Fight | None, actor: str, action: ActionView) -> _Figures:
    """With no `fight` to ask, as for a player, it is only what the action does and to whom."""
    if action.objection:
        return _Figures("", [("", f"({action.objection})")] * (action.purpose == "attack"))
    if fight is None:
        more = len(action.targets[_MOST_TARGETS:])
        whom = "".join(who for who, _ in alike((t, "") for t in action.targets[:_MOST_TARGETS]))
        return _Figures("", [(whom + f" and {more} more" * bool(more), action.about)])
    dice, pairs, asks = "", [], False
    costs: dict[str, None] = {}
    groups = aims(fight, actor, action.name, action.targets[:_MOST_TARGETS])
    effort = _FULL_BUDGETS / max(_FULL_BUDGETS, len(groups))
    for group in groups:
        try:
            odds = quick_odds(fight, f"{actor}: {action.name} {', '.join(group)}", effort)
        except TooLargeError:
            return _Figures("", [("", "too much to work out at once; ask `odds`")])
        if not odds.dice:
            return _Figures("", [])
        dice = dice or odds.dice
        asks = asks or bool(odds.questions and not odds.unweighed)
        own = "" if odds.dice == dice else f" on {odds.dice}"
        own += f", if {odds.unweighed}" if odds.unweighed else ""
        if actor not in group and (risk := odds.after[actor].hurt):
            own += f"; {actor} is hurt {percent(risk)}"
        if actor not in group:
            costs.update(dict.fromkeys(odds.after[actor].costs))
        for name in group:
            nothing = "at full health" if action.purpose == "heal" else "no effect"
            fallback = chances(odds) if action.purpose not in ("attack", "heal") else ""
            pairs.append((name, (headline(odds.after[name]) or fallback or nothing) + own))
    more = len(action.targets) - len(pairs)
    rows = alike(pairs) + [("", f"and {more} more; ask `odds`")] * bool(more)
    return _Figures(dice, rows + [(actor, ", ".join(costs))] * bool(costs), asks)


def _show_actions(point: Viewpoint, actor: str) -> None:
    fight, hand = point.gm, point.hand(actor)
    if hand is None:
        return
    say(f"{actor} to act" + (f": {hand.budget}" if hand.budget else ""), "bold")
    rows: list[list[Cell]] = []
    unrolled, asks = [], False
    actions = hand.actions
    for action in (action for action in actions if action.number):
        dice, pairs, questions = _figures(fight, actor, action)
        asks = asks or questions
        if not pairs:
            unrolled.append(f"{action.number} {action.name}")
        for index, (targets, text) in enumerate(pairs):
            start = ["", "", ""] if index else [str(action.number), action.name, dice]
            style = "dim" if action.objection else ""
            rows.append([styled(cell, style) for cell in (*start, targets, text)])
    grid(rows)
    if asks:
        say(f"  {_SUPPOSED}; `odds ACTION TARGET` compares the others.", "dim")
    if fight and hand.grid:
        foes = dict.fromkeys(t for a in actions if a.purpose == "attack" for t in a.targets)
        for foe in list(foes)[:_MOST_GRIDS]:
            attack_grid(fight.survey(foe, actor, composed=False))
        if foes:
            say("  `odds all NAME` shows any target's grid, and the best that can be done.", "dim")
    if unrolled:
        say("  " + "   ".join(unrolled))
    ends = "`next` ends the turn"
    if partner := point.partner(actor):
        ends = f"`done {actor}` passes to {partner}"
        ends += ", and `next` ends the turn for all of them" if fight else ""
    say(f"  {ends}; `help` lists all else.", "dim")


def show_choices(point: Viewpoint) -> None:
    fight, view = point.gm, point.view()
    prompt = view.prompt
    say()
    _show_asides(point)
    if prompt:
        doing = f" ({prompt.doing})" if prompt.doing else ""
        say(f"{prompt.who or view.terms['gm']}{doing}: {prompt.text}", "bold")
        best, odds = (fight.suggestion(), fight.option_odds()) if fight else (None, {})
        if odds:
            compare(odds, best)
            if any(later.questions for later in odds.values()):
                say(f"  {_SUPPOSED} to later questions.", "dim")
        elif prompt.options:
            say(f"  {listed(prompt.options, 'or')}")
        grid([option, styled(means, "dim")] for option, means in prompt.means.items() if not odds)
        faces = f" Or name any of the faces {' '.join(map(str, prompt.among))}." * bool(
            prompt.among
        )
        if best:
            say(f"  Enter: {best}.{faces}", "dim")
        elif not prompt.options:
            say("  Enter, or _ for one die: Fracas rolls.", "dim")
        elif faces:
            say(f" {faces}", "dim")
    elif view.between:
        say("`rest`, `NAME: ACTION` to heal, `set`, `item`, `absent`, `retire`, or `quit`.", "dim")
    elif view.outcome:
        left = (
            "heal, `rest`, `note`, `add`, `undo` or `quit`"
            if fight
            else "read the `log`, or `quit`"
        )
        say(f"You can still {left}.", "dim")
        if fight:
            say("`review` shows how much was luck, and how much was choice.", "dim")
    elif actor := point.actor():
        _show_actions(point, actor)


def _show_asides(point: Viewpoint) -> None:
    """Point at what the last input passed over without asking."""
    for aside in point.asides():
        words = [f"`{aside.name}={option}`" for option in aside.options]
        offer = f"`{aside.name}`" if aside.options == ("yes",) else listed(words, "or")
        say(f"{aside.who or 'You'} may still say {offer}.", "cyan")
