"""Reading the verbs that move the fight along, take it back, or write in the log."""

import re

from fracas.errors import MalformedError
from fracas.play import names
from fracas.play.commands.acting import EndTurn
from fracas.play.commands.base import uids
from fracas.play.commands.flow import BreakOff, EndFight, EndScene, Reorder, Rest
from fracas.play.commands.history import Redo, Undo
from fracas.play.commands.notes import Note, Roll
from fracas.play.language.verbs import Speaker, declare, nothing_after, usage_error, verb
from fracas.text import fold, quote


@verb("next", "End this turn.", "Turns")
def next_(speaker: Speaker, rest: str) -> EndTurn:
    nothing_after("next", rest)
    return EndTurn(end_turn=True)


@verb("done NAME", "One of those who share a turn is done. After the last, it ends.", "Turns")
def done(speaker: Speaker, rest: str) -> EndTurn:
    who = (not rest and speaker.actor()) or names.combatant(speaker.state, rest)
    return EndTurn(end_turn=True, actor=who.uid)


@verb("break", "Break off the action or exchange in progress.", "Turns")
def break_(speaker: Speaker, rest: str) -> BreakOff:
    nothing_after("break", "" if rest.casefold() == "off" else rest)
    return BreakOff(break_off=True)


@verb("order NAME before|after NAME", "Change the order. The turn in progress goes on.", "Turns")
def order(speaker: Speaker, rest: str) -> Reorder:
    found = re.fullmatch(r"(?i)(.+) (before|after) (.+)", rest)
    if not found:
        raise usage_error("order")
    who, other = (names.combatant(speaker.state, found[n]).uid for n in (1, 3))
    after = found[2].lower() == "after"
    return Reorder(reorder=who, after=other) if after else Reorder(reorder=who, before=other)


@verb("end", "End the whole fight. A turn ends with `next`.", "Turns")
def end(speaker: Speaker, rest: str) -> EndFight:
    nothing_after("end", rest)
    return EndFight(end_fight=True)


@verb("rest [KIND] [NAMES]", "Rest the party, or those named, after the fight.", "Turns")
def rest_(speaker: Speaker, rest: str) -> Rest:
    state, kind = speaker.state, ""
    kinds = {kind.split(" ")[0]: kind for kind in state.rules.rests}
    first, _, others = rest.partition(" ")
    before, _, last = rest.rpartition(" ")
    if first.casefold() in kinds and not names.named(state, rest):
        kind, rest = kinds[first.casefold()], re.sub(r"(?i)^rest\b ?", "", others)
    elif last.casefold() in kinds and not names.named(state, rest):
        kind, rest = kinds[last.casefold()], before
    return Rest(rest=kind, targets=uids(names.combatants(state, rest)) if rest else [])


@verb("scene", "End the scene, and all that lasts as long as it does.", "Turns")
def scene(speaker: Speaker, rest: str) -> EndScene:
    nothing_after("scene", rest)
    return EndScene(end_scene=True)


@verb("note TEXT", "Write in the log: loot, clues, aftermath.", "The log")
def note(speaker: Speaker, rest: str) -> Note:
    if not rest:
        raise usage_error("note")
    return Note(note=rest)


@verb("secret TEXT", "Write a note that the players never see.", "The log")
def secret(speaker: Speaker, rest: str) -> Note:
    if not rest:
        raise usage_error("secret")
    return Note(note=rest, secret=True)


@verb("roll DICE", "Roll any dice into the log.", "The log")
def roll(speaker: Speaker, rest: str) -> Roll:
    if not rest:
        raise usage_error("roll")
    return Roll(roll=rest)


@verb(
    "undo [action]",
    "Take back the last input, or a whole action with its rolls and answers. Dice are kept.",
    "Mistakes",
)
def undo(speaker: Speaker, rest: str) -> Undo:
    if rest and not re.fullmatch(r"(?:the )?(?:whole |last )?action", fold(rest)):
        raise MalformedError(f"`undo` takes nothing after it but `action`, not {quote(rest)}.")
    return Undo(undo="action" if rest else "input")


@verb("redo", "Bring back what was undone.", "Mistakes")
def redo(speaker: Speaker, rest: str) -> Redo:
    nothing_after("redo", rest)
    return Redo(redo=True)


declare(
    "overrule [COMMAND | roll [NAME:] DICE]",
    "Allow what the rules refused, or change the last roll. `!COMMAND` is the same.",
    "Mistakes",
)
declare("show [NAME]", "The order and the choices, or one combatant's sheet.", "Looking")
declare("odds ACTION | all TARGET | DICE", "Exact odds, before you commit.", "Looking")
declare(
    "chances [on | off | ACTION]",
    "The chance of winning after each choice: now, at every choice, or with one more action.",
    "Looking",
    gm=True,
)
declare(
    "log [N | NAME | players]",
    "The last N lines, what NAME did, or what the players know.",
    "Looking",
)
declare("review", "The party's chance turn by turn: luck, or choice?", "Looking", gm=True)
declare("help [COMMAND]", "This list, or one command.", "Looking")
declare("quit", "Leave. The fight is already saved.", "Looking")
