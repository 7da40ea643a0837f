"""The party to build for. Its file need have no enemies yet."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from fracas.api.campaigns.campaign import Campaign
from fracas.api.encounter import Encounter, document_of, loads
from fracas.api.reading import read
from fracas.files.documents import Document, parse_document
from fracas.files.encounters import Reading
from fracas.files.includes import lookup
from fracas.text import fold


def load_party(
    file: str | os.PathLike[str],
    *,
    rulings: Mapping[str, object] | None = None,
    house_rules: str | None = None,
) -> Encounter:
    return _read(*document_of(file), rulings or {}, house_rules)


def party_in_text(text: str) -> Encounter:
    return _read(parse_document(text, "encounter"), None, {}, None)


def _read(
    document: Document, file: Path | None, rulings: Mapping[str, object], house_rules: str | None
) -> Encounter:
    sides = lookup(document.data, "sides")
    if isinstance(sides, dict) and len(sides) == 1:
        sides[_enemies_of(*sides)] = []
    return Encounter(read(document, file, rulings, house_rules, needs_enemies=False))


def _enemies_of(party: str) -> str:
    return "Foes" if fold(party) == "enemies" else "Enemies"


def party_of(campaign: Campaign) -> Encounter:
    """As it is now, on the ground of the campaign's first draft of an encounter."""
    setup = loads(campaign.draft())._setup
    members = tuple(member for member in setup.members if member.side == setup.sides[0])
    sides = setup.sides[0], _enemies_of(setup.sides[0])
    alone = replace(setup, sides=sides, members=members, tactics={}, goals={})
    return campaign.bring(Encounter(Reading(alone, ())))
