"""The party to build for. Its file need have no enemies yet."""

import os
from collections.abc import Mapping
from dataclasses import replace

from fracas.api.campaigns.campaign import Campaign
from fracas.api.encounter import Encounter, document_of, loads
from fracas.files.documents import parse_document
from fracas.files.encounters import Reading, read_encounter


def load_party(
    file: str | os.PathLike[str], *, rulings: Mapping[str, object] | None = None
) -> Encounter:
    return Encounter(read_encounter(*document_of(file), rulings or {}, needs_enemies=False))


def party_in_text(text: str) -> Encounter:
    document = parse_document(text, "encounter")
    return Encounter(read_encounter(document, None, {}, needs_enemies=False))


def party_of(campaign: Campaign) -> Encounter:
    """As it is now, on the ground of the campaign's first draft of an encounter."""
    setup = loads(campaign.draft())._setup
    members = tuple(member for member in setup.members if member.side == setup.sides[0])
    alone = replace(setup, sides=setup.sides[:1], members=members, tactics={}, goals={})
    return campaign.bring(Encounter(Reading(alone, ())))
