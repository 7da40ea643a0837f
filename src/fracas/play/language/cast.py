"""Reading who comes, who goes, who they are and where they stand."""

import re
from typing import Literal

from fracas.engine.models.counts import is_count, is_dice, split_count
from fracas.engine.places import BANDS
from fracas.engine.state import State
from fracas.errors import AmbiguousError, MalformedError
from fracas.play import names
from fracas.play.commands.attendance import Attend
from fracas.play.commands.base import uids
from fracas.play.commands.cast import Add, Enter, Leave, MoveTo, NewPlace, kinds
from fracas.play.commands.identity import ChangeSide, Rename
from fracas.play.language.orders import split_settings, with_setting
from fracas.play.language.verbs import Speaker, usage_error, verb
from fracas.text import fold, listed

TOPIC = "Coming and going"
_BECOMES = " (?:to|into|as) | ?(?:-+>|=>?|→) ?"


def _name_and_count(text: str, sheets: list[str]) -> tuple[str, str] | None:
    """Unlike in a file, the name may be a new one, so `3 Stooges` and `Rex D4` are left whole."""
    if names.exact(text, sheets):
        return None
    if (times := re.fullmatch(r"(.+) [x×](.+)", text)) and is_count(times[2]):
        return times[1], times[2]
    name, count = split_count(text, set(map(fold, sheets))) or ("", "")
    known = names.exact(name, sheets)
    if count and text.startswith(count) and (known or (is_dice(count) and count[0].isdigit())):
        return known or name, count
    return None


@verb(
    "add NAME [xN] [KEY=VALUE ...]",
    "Bring in more of a known sheet, or someone new. N may be dice. Keys are a file's: side, at...",
    TOPIC,
)
def add(speaker: Speaker, rest: str) -> Add:
    name, keys = split_settings(speaker.state, rest)
    if several := _name_and_count(name, kinds(speaker.state.setup)):
        name, keys = several[0], with_setting(keys, "count", several[1])
    if not name:
        raise usage_error("add")
    return Add(add=name, keys=keys)


@verb("enter NAMES", "Bring in someone who is expected later, or back someone who left.", TOPIC)
def enter(speaker: Speaker, rest: str) -> Enter:
    return Enter(enter=uids(names.combatants(speaker.state, rest)))


def _leaving(way: Literal["remove", "flee", "surrender", "negotiate"], about: str) -> None:
    @verb(f"{way} NAMES", about, TOPIC)
    def leave(speaker: Speaker, rest: str) -> Leave:
        state = speaker.state
        if not names.named(state, rest) and (side := names.exact(rest, state.setup.sides)):
            return Leave(leave=way, sides=[side])
        if rest:
            leavers = names.combatants(state, rest, fallen=way == "remove")
            return Leave(leave=way, targets=uids(leavers))
        active = [who for who in state.active if who.standing]
        if way in ("remove", "negotiate") or len(active) != 1:
            sides = [side for side in state.setup.sides[1:] if way != "remove"]
            readings = [f"{way} {name}" for name in (*sides, *active)]
            raise AmbiguousError(f"Say who: `{way} NAMES`.", readings)
        return Leave(leave=way, targets=uids(active))


_leaving("remove", "Take someone out of the fight.")
_leaving("flee", "They run, or are driven off. A side's name means all of it.")
_leaving("surrender", "They give up.")
_leaving("negotiate", "They come to terms.")


@verb("side NAMES SIDE", "They go over to that side: turned, charmed or taken in.", TOPIC)
def side(speaker: Speaker, rest: str) -> ChangeSide:
    state, sides = speaker.state, speaker.state.setup.sides
    if not rest:
        raise usage_error("side")
    last = [side for side in sides if fold(rest).endswith(f" {fold(side)}")]
    if last and not names.named(state, rest):
        text = max(last, key=len)
        whom = " ".join(rest.split(" ")[: -len(text.split(" "))])
        movers = names.combatants(state, re.sub(r"(?i) (?:to|to the|->)$", "", whom))
    else:
        movers, text = names.names_then(state, rest, "which side")
        text = re.sub(r"(?i)^to (?:the )?", "", text)
    return ChangeSide(side=names.one_of(text, sides, "side called"), targets=uids(movers))


def _old_and_new(state: State, rest: str) -> tuple[str, str]:
    """`to` and its like, or quotes round the new name, say where the old one ends."""
    marked = re.fullmatch(rf'(?i)(.+?)(?:{_BECOMES}| )["“](.*)["”]', rest)
    for found in [marked] if marked else re.finditer(rf"(?i)(?<=.)(?:{_BECOMES})", rest):
        old, new = found.groups() or (rest[: found.start()], rest[found.end() :])
        if names.starting(old, map(str, state.counted())):
            return names.combatant(state, old).uid, new
    cast, new = names.names_then(state, rest, "the new name")
    if len(cast) > 1:
        raise MalformedError(f"Rename one at a time: {listed(cast, 'or')}.")
    return cast[0].uid, new


@verb("rename NAME NEW", "Give someone another name. All that is theirs follows.", TOPIC)
def rename(speaker: Speaker, rest: str) -> Rename:
    if not rest:
        raise usage_error("rename")
    who, name = _old_and_new(speaker.state, rest)
    return Rename(rename=who, to=name)


@verb(
    "move [NAMES] PLACE",
    "Move whoever is acting, by the rules; with names, put them there for free.",
    "Changing things",
)
def move(speaker: Speaker, rest: str) -> MoveTo:
    state = speaker.state
    movers, where = names.names_then(state, rest, "where to")
    return MoveTo(move=uids(movers), place=state.places.names[names.place(state, where)])


@verb(
    "place NAME [OTHER=BAND ...]",
    "Add a place. It is near the others, unless you say, as in `place tower ford=far`.",
    "Changing things",
)
def place(speaker: Speaker, rest: str) -> NewPlace:
    places = speaker.state.places.names
    name, settings = split_settings(speaker.state, rest)
    if not name:
        raise usage_error("place")
    if not names.exact(name, places) and fold(name).rpartition(" ")[2] in BANDS:
        raise MalformedError("Say how far it is from which place, as in `place tower ford=far`.")
    others = [other for other in places if fold(other) != fold(name)]
    distances = {
        names.one_of(word.replace("_", " "), others, "other place called"): names.one_of(
            band, BANDS, "distance called"
        )
        for word, band in settings.items()
    }
    return NewPlace(new_place=name, distances=distances)


def _attend(speaker: Speaker, word: str, rest: str) -> Attend:
    if not rest:
        raise usage_error(word)
    targets = uids(names.combatants(speaker.state, rest))
    return Attend.model_validate({"attendance": _ATTENDANCE[word], "targets": targets})


_ATTENDANCE = {"absent": "absent", "present": "present", "retire": "retired"}


@verb("absent NAMES", "They miss the next fights, until they are `present`.", "Between fights")
def absent(speaker: Speaker, rest: str) -> Attend:
    return _attend(speaker, "absent", rest)


@verb("present NAMES", "Those who were absent or retired are back.", "Between fights")
def present(speaker: Speaker, rest: str) -> Attend:
    return _attend(speaker, "present", rest)


@verb("retire NAMES", "They leave the party. The campaign keeps their sheets.", "Between fights")
def retire(speaker: Speaker, rest: str) -> Attend:
    return _attend(speaker, "retire", rest)
