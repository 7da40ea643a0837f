"""An encounter's text for a party, and a character as a file would give them."""

from collections.abc import Sequence
from typing import Any

from fracas.api.games import starter_or_blank
from fracas.api.kept import house_rules
from fracas.api.kept.encounters import is_of
from fracas.api.kept.shelves import YES
from fracas.engine.models.fields import by_name
from fracas.engine.models.goals import NAMING
from fracas.engine.models.house_rules import own_rulings
from fracas.engine.models.keys import field_name
from fracas.engine.models.members import common_keys
from fracas.engine.setup import HouseRules, Setup, new_uid
from fracas.files.catalogs import read_catalog
from fracas.files.documents import parse_document
from fracas.files.house_rules import KEY
from fracas.files.includes import lookup, put, without
from fracas.files.rewriting import rewritten
from fracas.play.party import Character, Party
from fracas.text import fold

#: What an encounter says of someone whom the campaign holds: where and how they start.
_OF_THE_START = ("at", "hidden", "arrives", "surprised", "tactics", "conditions")


def entry_of(character: Character) -> dict[str, Any]:
    """Without their wounds, which come from the campaign on the day."""
    return {"name": character.member.name, **character.member.sheet_data()}


def draft(party: Party) -> str:
    """The game's starter, with the party and all of the rules and words that it plays by."""
    setup = party.setup
    text, _ = starter_or_blank(setup.rules.name)
    document = parse_document(text, "starter")
    data, catalog = document.data, read_catalog(setup.rules, document, None, [])
    side, samples = next(iter(data["sides"].items()))
    at = lookup(samples[0], "at") if samples else None
    # The samples go first, or their comments would stay on the party's lines.
    data["sides"][side] = []
    data.pop("goals", None)  # They may name the samples.
    bare = rewritten(text, data, starter=text)
    own = [each for each in party.characters if each.attendance not in ("retired", "foe")]
    data["sides"][side] = [entry_of(each) | ({"at": at} if at else {}) for each in own]
    if brought := _conditions(party, party.characters):
        data["conditions"] = {**(data.get("conditions") or {}), **brought}
    data["rulings"] = own_rulings(setup, None)
    if house := setup.house_rules:
        _add_house_rules(data, house, setup)
    if setup.terms:
        data["terms"] = setup.terms
    if setup.catalog and (not catalog or setup.catalog.data() != catalog.data()):
        layers = data.get("catalog") or []
        data["catalog"] = [
            *(layers if isinstance(layers, list) else [layers]),
            setup.catalog.data(),
        ]
    return rewritten(bare, house_rules.naming_them(data, setup), starter=text)


def _add_house_rules(data: dict[str, Any], house: HouseRules, setup: Setup) -> None:
    """Their conditions, in the place of the starter's samples and of any that they have now."""
    today = house_rules.of_game(house.name, setup.rules)
    own = without(
        data.get("conditions") or {}, *map(field_name, today.house.conditions if today else ())
    )
    if conditions := own | dict(house.conditions):
        data["conditions"] = conditions
    else:
        data.pop("conditions", None)


def _conditions(party: Party, characters: Sequence[Character]) -> dict[str, Any]:
    needed = {name for each in characters for name in each.conditions}
    return {name: own.data() for name, own in party.setup.conditions.items() if name in needed}


def up_to_date(text: str, party: Party) -> str:
    """The text with the sheets that would fight: the party's, and those of the kept foes in it.

    It may have mistakes. One whose sides cannot be read, or of another game, is left as it is.
    """
    document, rules = parse_document(text, "encounter"), party.setup.rules
    data, sides = document.data, lookup(document.data, "sides")
    readable = isinstance(sides, dict) and sides and isinstance(next(iter(sides.values())), list)
    if not readable or not is_of(str(lookup(data, "ruleset")), rules.name):
        return text
    staying = [key for key in _OF_THE_START if key in common_keys(rules)]
    first = next(iter(sides.values()))
    at = lookup(first[0], "at") if first else None
    unplaced = [each for each in party.characters if each.attendance != "retired"]
    placed, renamed = list[Character](), dict[str, str]()
    for side, entries in sides.items():
        kept = []
        for entry in entries if isinstance(entries, list) else ():
            is_npc = fold(str(lookup(entry, "npc"))) in YES
            in_party = entries is first and not is_npc
            foes = [each for each in unplaced if each.state.foe]
            own = [each for each in unplaced if not each.state.foe and entries is first]
            if found := _meant_by(entry, own if in_party else own + foes, entries):
                start = {key: value for key, value in entry.items() if field_name(key) in staying}
                kept.append(entry_of(found) | start | ({"npc": True} if is_npc else {}))
                renamed[fold(lookup(entry, "name"))] = found.member.name
                unplaced.remove(found)
                placed.append(found)
            elif not in_party:
                kept.append(entry)
        if entries is first:
            newcomers = [each for each in unplaced if not each.state.foe]
            kept += [entry_of(each) | ({"at": at} if at else {}) for each in newcomers]
            placed += newcomers
        sides[side] = kept if isinstance(entries, list) else entries
    _rename_in_goals(lookup(data, "goals"), renamed)
    known = by_name(lookup(data, "conditions") or {})
    if isinstance(known, dict):
        named = house_rules.of_game(lookup(data, KEY), rules)
        defined = [*known, *(named.house.conditions if named else ())]
        lacking = without(_conditions(party, placed), *map(field_name, defined))
        if lacking:
            data = without(data, "conditions") | {"conditions": known | lacking}
    catalog = read_catalog(rules, document, None, [])
    if catalog and any(any(rules.sheet_mistakes(each.member.sheet, catalog)) for each in placed):
        given = lookup(data, "catalog") or []
        layers = given if isinstance(given, list) else [given]
        data = without(data, "catalog") | {"catalog": [*layers, party.setup.catalog.data()]}
    return rewritten(text, data)


def _meant_by(entry: object, among: list[Character], side: list[Any]) -> Character | None:
    """By their name, or else by the one that they had. One of several is nobody in particular."""
    name = lookup(entry, "name")
    if not isinstance(name, str) or str(lookup(entry, "count") or 1) != "1":
        return None
    names = {fold(str(lookup(other, "name"))) for other in side}
    named = (each for each in among if fold(each.member.name) == fold(name))
    unnamed = (each for each in among if fold(each.member.name) not in names)
    return next(named, None) or next((e for e in unnamed if e.member.uid == new_uid(name)), None)


def _rename_in_goals(goals: object, renamed: dict[str, str]) -> None:
    for goal in goals.values() if isinstance(goals, dict) else ():
        for key in NAMING:
            given = lookup(goal, key)
            if isinstance(given, str):
                put(goal, (key,), renamed.get(fold(given), given))
            elif isinstance(given, list):
                put(goal, (key,), [renamed.get(fold(str(name)), name) for name in given])
