"""Opening any file that a GM has: telling what it is, and keeping it."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePath

from fracas.api import saved
from fracas.api.campaigns.campaign import Campaign
from fracas.api.campaigns.saved import import_campaign
from fracas.api.fight import Fight
from fracas.api.kept import encounters
from fracas.errors import EncounterError, MalformedError
from fracas.files.decoding import decode, refusal, within
from fracas.files.documents import parse_document
from fracas.files.house_rules import looks_like_house_rules
from fracas.files.rosters.grids import SUFFIXES

_EXPORT_START = re.compile(r'\W*fracas"\s*:')
#: Within a text of the export, the quotes would be escaped.
_CAMPAIGN = re.compile(r'"fracas"\s*:\s*"campaign"')


@dataclass(frozen=True)
class OpenedEncounter:
    name: str
    #: The copy is in UTF-8, so only now can it be said how the file's encoding was guessed.
    warnings: list[str]


def _is_export(text: str) -> bool:
    """One that is cut short is still an export, and is refused as one."""
    try:
        data = json.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError):
        return bool(_EXPORT_START.match(text))
    return isinstance(data, dict) and "fracas" in data


def import_any(text: str, name: str | None = None) -> Fight | Campaign:
    """An exported fight, or a whole campaign."""
    return (import_campaign if _CAMPAIGN.search(text) else saved.import_fight)(text, name=name)


def open_file(raw: bytes, name: str) -> Fight | Campaign | OpenedEncounter:
    """An export is saved. An encounter is kept, whatever its mistakes, to be mended."""
    if raw.startswith(b"PK\x03\x04") or PurePath(name).suffix.lower() in SUFFIXES:
        raise MalformedError(
            "A spreadsheet holds sheets. Open or make an encounter, and use "
            "“From a spreadsheet” under a side."
        )
    stem, name = PurePath(name).stem, name or "The file"
    text, guesses = decode(raw, name)
    if _is_export(text):
        return import_any(text)
    data = None
    with suppress(EncounterError):
        data = parse_document(text, name).data
    if looks_like_house_rules(data):
        raise refusal("These are house rules. Open the file on the House rules page.", name)
    if not encounters.looks_like_encounter(text, data):
        raise refusal("This is no encounter: it needs `ruleset` and `sides`.", name)
    within(text.encode("utf-8", "replace"), name)
    kept = encounters.keep(text, stem=stem if data is None else "")
    return OpenedEncounter(kept.name, [guess.message for guess in guesses])
