"""Commands that bring combatants in, send them away, and move them about."""

# ruff: noqa: RUF012 (pydantic copies a default)

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal

from pydantic import Field

from fracas.engine.models.counts import singular, split_count
from fracas.engine.models.edits import as_meant, path_to
from fracas.engine.models.fields import clean_name
from fracas.engine.models.foes import BESTIARY, Foe
from fracas.engine.models.keys import nest, patched
from fracas.engine.models.members import Common, make_members
from fracas.engine.outcome import outcome_of
from fracas.engine.places import BANDS, HERE
from fracas.engine.setup import Member, Setup
from fracas.engine.state import State
from fracas.engine.tracks import EXPECTED, FLED, NEGOTIATED, REMOVED, STATUS, STATUSES, SURRENDERED
from fracas.engine.turns import arrive, roll_count
from fracas.errors import IllegalError, MalformedError, unknown
from fracas.play import names
from fracas.play.commands.base import (
    Command,
    OneOrMore,
    Several,
    Text,
    Values,
    find_all,
    whole_name,
)
from fracas.play.commands.refusals import in_words, refusing_slips, require_known_targets
from fracas.play.live import Live
from fracas.play.telling.events import NotedPrivately
from fracas.text import fold, keyword, listed, nearest, quote

#: The keys of `add` that say how someone comes, and not what they are.
_OF_ARRIVAL = {"side", "at", "hidden", "count", "arrives", "tactics", "notes"}
_OF_ARRIVAL |= {"conditions", "surprised", "items", "npc"}
#: Before a name, it asks for the game's own foe, even if the fight has a sheet that starts so.
_SHIPPED = f"{BESTIARY}:"
_WAYS_OUT = {"remove": REMOVED, "flee": FLED, "surrender": SURRENDERED, "negotiate": NEGOTIATED}


def kinds(setup: Setup) -> list[str]:
    """The sheets that a newcomer can copy: those in the fight, and the included ones."""
    return list(dict.fromkeys([*(member.kind for member in setup.members), *setup.bestiary]))


def _template(setup: Setup, kind: str) -> Mapping[str, Any]:
    for member in (member for member in setup.members if member.kind == kind):
        return {**member.as_it_came(), "side": member.first_side, "at": member.at or None}
    return setup.bestiary[kind]


def _shipped(live: Live, text: str) -> tuple[Foe, str]:
    """The game's own foe of just this name, and the count in `3 Newts` if there is one."""
    foes = {fold(foe.name): foe for foe in live.autopilot.foes(live.state.rules)}
    name, count = split_count(text, foes) or (singular(text, foes), "")
    if fold(name) in foes:
        return foes[fold(name)], count
    sheets, shipped = kinds(live.state.setup), [foe.name for foe in foes.values()]
    like = [] if nearest(text, sheets) else names.starting(name, shipped)
    if not (like or nearest(text, sheets)) and (guess := nearest(name, shipped)):
        like = [guess]
    raise MalformedError(
        f"{unknown('sheet called', text, like or sheets)} Two are `add NAME x2`. Someone new "
        "needs KEY=VALUE numbers, or `use=SHEET`."
    )


def freeing(state: State, taken: list[str]) -> list[Member]:
    """The members, with another name for any who never came and whose own is now `taken`."""
    folded = set(map(fold, taken))
    return [
        replace(who.member, name=f"{who} (never came, {who.id})", uid="")
        if fold(who.name) in folded and not who.counted
        else who.member
        for who in state.cast
    ]


class Add(Command):
    """Bring in more of a known sheet, or someone new."""

    add: Text = Field(min_length=1)
    keys: Values = Field(default={}, description="As in a file: count, side, at, use, the sheet's.")

    def label(self, live: Live) -> str:
        return f"adding {self.add}"

    def _members(self, live: Live) -> tuple[Setup, list[Member]]:
        """The newcomers, and the setup with all else that they need."""
        state, setup = live.state, live.state.setup
        keys, name, sheets = (
            {keyword(k): v for k, v in self.keys.items()},
            self.add,
            kinds(setup),
        )
        use = keys.pop("use", "")
        base: Mapping[str, Any] = {}
        wanted = use or name
        marked = fold(wanted).startswith(_SHIPPED)
        # With numbers of its own, an unknown name is someone new, not a slip for a known one.
        copied = use or marked or all(k.split(".")[0] in _OF_ARRIVAL for k in keys)
        if names.exact(wanted, sheets) or (copied and names.starting(wanted, sheets)):
            known = names.one_of(wanted, sheets, "sheet called")
            base, name = _template(setup, known), name if use else known
        elif copied:
            foe, count = _shipped(live, wanted.partition(":")[2].strip() if marked else wanted)
            if count and keys.setdefault("count", count) != count:
                raise MalformedError("Say how many only once.")
            setup, base, name = foe.brought_into(setup), foe.sheet, name if use else foe.name

        data = {key: value for key, value in base.items() if key != "side"}
        if not (side := keys.pop("side", None) or base.get("side")):
            endings = [f'side="{side}"' for side in setup.sides]
            raise names.UnfinishedError(f"On which side: {listed(setup.sides, 'or')}?", endings)
        side = names.one_of(side, setup.sides, "side called")
        if "at" in keys:
            keys["at"] = state.places.names[names.place(state, keys["at"])]
        for key, value in keys.items():
            if base and (value.startswith("+") or key.endswith("-")):
                raise MalformedError(
                    f"Give {key.rstrip('-')} the value itself, with no sign. For more or less than "
                    "on the sheet, `add` them and then use `set` with += or -=."
                )
            path, model = path_to(setup.rules, data, key), setup.rules.sheet
            if path[0] in ("conditions", "items") and path[0] not in model.model_fields:
                model = Common
            meant = as_meant(model, path, value) if path[0] in model.model_fields else value
            data = patched(data, nest(path, meant))
        others = [who.member for who in state.cast if who.counted or who.status == EXPECTED]
        members = make_members(
            setup, side, data | {"name": name}, live.autopilot.tactics_name, others
        )
        if not base or use:
            return setup, members
        sheet = {key: value for key, value in base.items() if key not in ("side", "at")}
        return setup, [replace(member, unedited=sheet) for member in members]

    def apply(self, live: Live) -> None:
        with in_words(live.state.rules.sheet):
            (setup, members), first = self._members(live), len(live.state.cast)
        if live.between and (members[0].count_dice or members[0].arrives > 1):
            raise IllegalError("Between fights, nobody comes by a roll or in a later round.")
        if live.between:  # The players' screen is not to show a kept foe.
            party = live.state.setup.sides[0]
            members = [replace(each, hidden=each.hidden or each.side != party) for each in members]
        earlier = freeing(live.state, [member.name for member in members])
        with refusing_slips(live):
            live.change_setup(replace(setup, members=(*earlier, *members)))
        if "tactics" in map(keyword, self.keys):
            require_known_targets(live, [first])
        round_now = max(1, live.state.round)
        table, newcomers = live.now(), tuple(live.state.cast[first:])
        if live.between:
            live.tell(NotedPrivately(f"Added to {members[0].side}: {listed(newcomers)}."))
            return
        if members[0].count_dice:
            table.then(roll_count, newcomers, True)
        for who in (who for who in newcomers if who.counted):
            if who.member.arrives <= round_now:
                table.then(arrive, who)
            else:
                who.expect_in(who.member.arrives - live.state.round)
                live.tell(NotedPrivately(f"{who} is expected in round {who.member.arrives}."))
        live.may_go_on = True
        if (ended := outcome_of(live.state)) is not None and ended.goal and live.outcome:
            live.tell(NotedPrivately("A goal has decided the fight. To go on, change that goal."))


class Enter(Command):
    """Bring in someone who is expected later, or back someone who left."""

    enter: OneOrMore

    def label(self, live: Live) -> str:
        return f"bringing in {listed(find_all(live.state, self.enter))}"

    def apply(self, live: Live) -> None:
        table = live.now()
        for who in find_all(live.state, self.enter):
            if who.present:
                raise IllegalError(f"{who} is already here.")
            who.set_cell(STATUS, EXPECTED)
            table.then(arrive, who)
            live.absent.discard(who.id)
        live.may_go_on = True


class Leave(Command):
    """They are taken out of the fight, run, give up, or come to terms."""

    leave: Literal["remove", "flee", "surrender", "negotiate"]
    targets: Several = []
    sides: Several = Field(default=[], description="All of these go, and no later wave comes.")

    def label(self, live: Live) -> str:
        return f"{self.leave} {listed([*self.sides, *find_all(live.state, self.targets)])}"

    def apply(self, live: Live) -> None:
        state, status = live.state, _WAYS_OUT[self.leave]
        leavers = find_all(state, self.targets)
        if live.between and status != REMOVED:
            raise IllegalError("That is for a fight. Between two, use `absent` or `retire`.")
        if not (leavers or self.sides):
            raise MalformedError("Say who leaves, in `targets` or `sides`.")
        for side in (whole_name(side, state.setup.sides, "side called") for side in self.sides):
            members = state.sides[state.setup.sides.index(side)]
            there = [who for who in members if (who.present if status == REMOVED else who.standing)]
            if not there:
                raise MalformedError(f"Nobody of {quote(side)} is left.")
            leavers += [who for who in there if who not in leavers]
            for who in (who for who in members if who.status == EXPECTED and who not in leavers):
                if who.counted:
                    live.tell(NotedPrivately(f"{who} will not come."))
                who.set_cell(STATUS, REMOVED)
        for who in leavers:
            if who.status == status or (status != REMOVED and not who.standing):
                raise IllegalError(f"{who} is not standing ({STATUSES[who.status]}).")
            live.now().set_status(who, status)


class MoveTo(Command):
    """Put them in a place, for free."""

    move: OneOrMore
    place: Text

    def label(self, live: Live) -> str:
        return f"putting {listed(find_all(live.state, self.move))} at {self.place}"

    def apply(self, live: Live) -> None:
        places = live.state.places.names
        place = places.index(whole_name(self.place, places, "place"))
        for who in find_all(live.state, self.move):
            live.now().move(who, place)


class NewPlace(Command):
    """Add a place, or change its distances."""

    new_place: Text
    distances: Values = Field(default={}, description="By place. Any that is left out is near.")

    def apply(self, live: Live) -> None:
        setup = live.state.setup
        try:
            name = names.exact(self.new_place, live.state.places.names) or clean_name(
                self.new_place
            )
        except ValueError as error:
            raise MalformedError(str(error)) from None
        layout = {own: dict(others) for own, others in (setup.places or {HERE: {}}).items()}
        layout.setdefault(name, {})
        for word, band in self.distances.items():
            other = whole_name(word, (own for own in layout if own != name), "other place called")
            layout[other].pop(name, None)
            layout[name][other] = whole_name(band, BANDS, "distance called")
        live.change_setup(replace(setup, places=layout))
        live.tell(NotedPrivately(f"Places: {listed(layout)}."))
