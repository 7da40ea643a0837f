"""What the GM sees between inputs: the log, the order, and the choices with their odds."""

from collections.abc import Iterable
from typing import NamedTuple

from fracas import ActionView, CombatantView, Fight, LogLine, TooLargeError, View
from fracas.analysis.advice import QUICK_BUDGET
from fracas.api.sheets import sheet_of
from fracas.cli.show.charts import alike, attack_grid, chances, compare, headline
from fracas.cli.show.output import Cell, grid, percent, say, styled
from fracas.cli.show.reports import tracks_of
from fracas.engine.models.areas import most_caught
from fracas.play.language import names
from fracas.play.language.lines import VERBS
from fracas.text import listed, plain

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


def _row(who: CombatantView, view: View, places: bool) -> list[Cell]:
    notes = [
        "" if who.status == "standing" else who.status,
        who.remark,
        "hidden" if who.hidden else "",
        "auto" if who.auto else "",
        *(f"{name} ({clock})" if clock else name for name, clock in who.effects),
    ]
    roomy = len(who.tracks) <= _ROOMY_TRACKS
    cells = [
        ">" if who.active and not who.done else "",
        "" if who.initiative is None else str(who.initiative),
        who.name,
        who.side,
        *(
            f"{n}/{who.full[t]}" if t in who.full and roomy else str(n)
            for t, n in who.tracks.items()
        ),
        who.place if places else "",
        "done" if who.done and who.status == "standing" and not view.outcome else "",
        ", ".join(filter(None, notes)),
    ]
    style = "bold" if who.active and not who.done else "" if who.status == "standing" else "dim"
    return [styled(cell, style) for cell in cells]


def show_order(fight: Fight) -> None:
    view = fight.view()
    rows = list(view.combatants.values())
    places = len(fight._session.live.state.places.names) > 1
    stage = f"{view.terms['round']} {view.round}" if view.round else "initiative"
    say()
    say(f"{view.title} - {stage}", "bold")
    tracks = [view.terms[track] for track in rows[0].tracks] if rows else []
    if len(tracks) > _ROOMY_TRACKS:
        tracks = [track[:4] for track in tracks]
    heads = ("", "", "", "", *tracks, "at", "", "")
    grid([_row(who, view, places) for who in rows], heads, right=(1, *range(4, 4 + len(tracks))))


class _Figures(NamedTuple):
    """The dice of an action, its headline odds by target, and whether it raises questions."""

    dice: str
    rows: list[tuple[str, str]]
    asks: bool = False


def _aims(fight: Fight, actor: str, action: ActionView) -> list[tuple[str, ...]]:
    """Each target alone; or for an area, as many at a time as it catches in one place."""
    shown = action.targets[:_MOST_TARGETS]
    who, cast = names.combatant(fight._session.live.state, actor), fight.view().combatants
    size = who.actions[action.name].size
    if not size:
        return [shown] if action.area else [(target,) for target in shown]
    most, aims = most_caught(who.rulings, size), []
    for place in dict.fromkeys(cast[name].place for name in shown):
        there = tuple(name for name in shown if cast[name].place == place)
        aims += [there[start : start + most] for start in range(0, len(there), most)]
    return aims


def _figures(fight: Fight, actor: str, action: ActionView) -> _Figures:
    if action.objection:
        return _Figures("", [("", f"({action.objection})")] * (action.purpose == "attack"))
    dice, pairs, asks = "", [], False
    aims = _aims(fight, actor, action)
    budget = QUICK_BUDGET * _FULL_BUDGETS // max(_FULL_BUDGETS, len(aims))
    for group in aims:
        try:
            odds = fight.odds(f"{actor}: {action.name} {', '.join(group)}", budget=budget)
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
        for name in group:
            nothing = "at full health" if action.purpose == "heal" else "no effect"
            fallback = chances(odds) if action.purpose not in ("attack", "heal") else ""
            pairs.append((name, (headline(odds.after[name]) or fallback or nothing) + own))
    more = len(action.targets) - len(pairs)
    rows = alike(pairs) + [("", f"and {more} more; ask `odds`")] * bool(more)
    return _Figures(dice, rows, asks)


def _show_actions(fight: Fight, actor: str) -> None:
    state = fight._session.live.state
    budget = state.rules.budget(names.combatant(state, actor))
    say(f"{actor} to act" + (f": {budget}" if budget else ""), "bold")
    rows: list[list[Cell]] = []
    unrolled, asks = [], False
    actions = fight.actions(actor)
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
    if state.rules.grid:
        foes = dict.fromkeys(t for a in actions if a.purpose == "attack" for t in a.targets)
        for foe in list(foes)[:_MOST_GRIDS]:
            attack_grid(fight.survey(foe, actor, composed=False))
        if foes:
            say("  `odds all NAME` shows any target's grid, and the best that can be done.", "dim")
    if unrolled:
        say("  " + "   ".join(unrolled))
    ends = "`next` ends the turn"
    others = [w for w in state.active if w.standing and w.name != actor and state.rules.can_act(w)]
    if others:
        ends = f"`done {actor}` passes to {others[0]}, and `next` ends the turn for all of them"
    say(f"  {ends}; `help` lists all else.", "dim")


def show_choices(fight: Fight) -> None:
    view = fight.view()
    prompt = view.prompt
    say()
    _show_asides(fight)
    if prompt:
        doing = f" ({prompt.doing})" if prompt.doing else ""
        say(f"{prompt.who or view.terms['gm']}{doing}: {prompt.text}", "bold")
        best, odds = fight.suggestion(), fight.option_odds()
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
        say(
            f"  Enter: {best}.{faces}" if best else "  Enter, or _ for one die: Fracas rolls.",
            "dim",
        )
    elif view.outcome:
        say("You can still `rest`, `note`, `add`, `undo` or `quit`.", "dim")
    elif view.actor:
        _show_actions(fight, view.actor)


def _show_asides(fight: Fight) -> None:
    """Point at what the last input passed over without asking."""
    cast = fight._session.live.state.cast
    for aside in fight._session.asides:
        if aside.who is None or cast[aside.who].player:
            words = [f"`{aside.name}={option}`" for option in aside.options]
            offer = f"`{aside.name}`" if aside.options == ("yes",) else listed(words, "or")
            who = "You" if aside.who is None else cast[aside.who]
            say(f"{who} may still say {offer}.", "cyan")


def show_sheet(fight: Fight, text: str) -> None:
    who = names.combatant(fight._session.live.state, text)
    view = fight.view()
    say(f"{who} ({who.member.side})", "bold")
    if row := view.combatants.get(who.name):
        effects = (f"{name} {clock}".strip() for name, clock in row.effects)
        place = f"at {row.place}" if who.state.setup.places else ""
        say(
            "  "
            + ", ".join(
                filter(
                    None,
                    [row.status, tracks_of(sheet_of(who), view.terms), place, row.remark, *effects],
                )
            )
        )
    if summary := who.state.rules.summary(who):
        say(f"  {summary}")
    say("Sheet, as given", "bold")
    grid([key, plain(value)] for key, value in who.member.sheet_data().items())
    say("Actions", "bold")
    _list_actions(fight, who.name)


def _list_actions(fight: Fight, actor: str | None) -> None:
    state = fight._session.live.state
    views = fight.actions(actor)
    who = names.combatant(state, actor) if actor else None
    rows = []
    for action in views:
        settings = who.actions[action.name].settings if who else {}
        extras = "".join(f"; {name}=..." for name in settings)
        rows.append((action.name, action.about + extras))
    grid([styled(called, "bold"), about] for called, about in alike(rows))


def show_help(fight: Fight, word: str) -> None:
    state, actor = fight._session.live.state, fight.view().actor
    commands = {own.word: (own.usage, own.about) for own in state.rules.shorthands}
    topics = {state.rules.title: list(commands)}
    for name, command in VERBS.items():
        commands[name] = command.usage, command.about
        topics.setdefault(command.topic, []).append(name)
    actions = names.combatant(state, actor).actions if actor else {}

    if word.casefold() == "all":
        _list_actions(fight, actor)
        grid(commands.values())
    elif word:
        name = names.one_of(word, list(dict.fromkeys([*commands, *actions])), "command called")
        if name in commands:
            say(commands[name][0], "bold")
            say(f"  {commands[name][1]}")
        if name in actions:
            say(f"{name}: {actions[name].about}", "bold")
            settings = actions[name].settings.items()
            grid([f"{key}=", setting.about, ", ".join(setting.words)] for key, setting in settings)
    else:
        say("To act: [ACTOR:] ACTION [TARGET, ...]. Then `next` ends the turn.", "bold")
        say("The start of a name will do, as `g2` does for Goblin 2. Tab completes.")
        say("At a question, type an option, or Enter for the suggested one.")
        listed_actions = [n for n, a in actions.items() if a.numbered or a.purpose != "attack"]
        rows = {f"{actor} can": listed_actions} | topics
        grid([styled(topic, "bold"), ", ".join(words)] for topic, words in rows.items() if words)
        say("`help WORD` explains one of these, and `help all` all of them.", "dim")
