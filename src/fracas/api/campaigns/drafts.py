"""A first draft of an encounter for a party, and a character as a file would give them."""

from typing import Any

from fracas.api.games import starter_or_blank
from fracas.files.catalogs import read_catalog
from fracas.files.documents import parse_document
from fracas.files.includes import lookup
from fracas.files.rewriting import rewritten
from fracas.play.party import Character, Party


def entry_of(character: Character) -> dict[str, Any]:
    """Without their wounds, which come from the campaign on the day."""
    return {"name": character.member.name, **character.member.sheet_data()}


def draft(party: Party) -> str:
    """The game's starter, with the party and its rulings, words, conditions and catalog."""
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
    needed = {name for each in party.characters for name in each.conditions}
    if brought := {
        name: rules.data() for name, rules in setup.conditions.items() if name in needed
    }:
        data["conditions"] = {**(data.get("conditions") or {}), **brought}
    usual = setup.rules.rulings().model_dump(mode="json")
    data["rulings"] = {k: value for k, value in setup.ruling_values().items() if value != usual[k]}
    if setup.terms:
        data["terms"] = setup.terms
    if setup.catalog and (not catalog or setup.catalog.data() != catalog.data()):
        layers = data.get("catalog") or []
        data["catalog"] = [
            *(layers if isinstance(layers, list) else [layers]),
            setup.catalog.data(),
        ]
    return rewritten(bare, data, starter=text)
