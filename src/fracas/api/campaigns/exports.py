"""A whole campaign as one JSON file, and back: its parts, encounters and house rules."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from fracas.api.campaigns import house_rules
from fracas.api.fight import AUTOPILOT
from fracas.api.kept import encounters
from fracas.api.saved import fight_name
from fracas.errors import FracasError, MalformedError
from fracas.files.decoding import within
from fracas.play.record import upgrades
from fracas.play.record.exports import SECRETS
from fracas.play.record.imports import read_exported
from fracas.play.record.snapshots import Count
from fracas.play.session import Session
from fracas.store import campaigns, links
from fracas.store.campaigns import Part, Stored, WholePart
from fracas.text import printable, quote

FORMAT = 1
_NOT_ONE = "This is not a campaign exported as JSON"


class _Saved(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class _Part(_Saved):
    name: str
    deleted: bool
    #: The position of an earlier part.
    follows: Count | None
    head: Count | None
    encounter: str
    #: Only with a limit is it checked to be text that the database can hold.
    saved: str = Field(max_length=100)
    entries: list[Any] = []


class _File(_Saved):
    name: str
    text: str


class _Campaign(_Saved):
    fracas: Literal["campaign"] = "campaign"
    warning: str = SECRETS
    format: int = FORMAT
    name: str
    prepared: list[_File]
    #: The kept sets that it and those encounters name.
    house_rules: list[_File] = []
    #: The ids of the characters on each link that holds several. No token is exported.
    shared_links: list[list[str]]
    parts: list[_Part] = []


def pieces(stored: Stored) -> Iterator[str]:
    """The export. Entries go in as they are stored, which is quick enough to do after a fight."""
    prepared = []
    for name in stored.prepared:
        with suppress(FracasError):  # Its file is gone, and the campaign shows that.
            prepared.append(_File(name=name, text=encounters.read(name).text))
    several = (list(own.seats) for own in links.of_fight(stored.present.saved.id) if own.seats[1:])
    sets = [_File(name=own.name, text=own.text) for own in house_rules.named_by(stored)]
    whole = _Campaign(
        name=stored.name, prepared=prepared, house_rules=sets, shared_links=list(several)
    )
    positions = {fight: position for position, fight in enumerate(stored.parts)}
    yield _opening(whole, "parts")
    for position, part in enumerate(stored.parts.values()):
        own = _Part(
            name=part.saved.name,
            deleted=part.deleted,
            follows=positions.get(part.follows or 0),
            head=part.head,
            encounter=part.encounter,
            saved=part.saved.saved,
        )
        yield "," * bool(position) + _opening(own, "entries") + ",".join(_entries(part)) + "]}"
    yield "]}\n"


def _opening(model: _Saved, key: str) -> str:
    """Its JSON, up to the first item of the list under `key`."""
    return json.dumps(model.model_dump(exclude={key}), separators=(",", ":"))[:-1] + f',"{key}":['


def _entries(part: Part) -> Iterator[str]:
    journal = part.journal()
    texts = [journal.read(number) for number in reversed(range(len(journal)))]
    for number, text in enumerate(reversed(texts)):
        # A session gives what stands in for one that is damaged.
        yield text or Session(journal, AUTOPILOT).entry(number).text()


def bring_in(text: str, *, name: str | None = None, key: str = "") -> int:
    """Save an export as a new campaign, once all of it is known to open. Returns its id."""
    whole = _read(text)
    name = fight_name(name or whole.name, "campaign")
    arriving = house_rules.Arriving([(own.name, own.text) for own in whole.house_rules])
    for entry in (entry for part in whole.parts for entry in part.entries):
        arriving.rename_in_entry(entry)
    parts = [_whole(position, part) for position, part in enumerate(whole.parts)]
    if all(part.deleted for part in parts):
        raise MalformedError("This export is damaged: it holds no party.")
    if len({part.summary["ruleset"] for part in parts}) > 1:
        raise MalformedError("This export is damaged: its fights are of different games.")
    for own in whole.prepared:
        within(own.text.encode("utf-8", "replace"), f"The encounter {quote(own.name)}")
    arriving.keep()
    texts = (_File(name=own.name, text=arriving.renamed_in(own.text)) for own in whole.prepared)
    kept = {own.name: _keep(own) for own in texts}
    parts = [part._replace(encounter=kept.get(part.encounter, "")) for part in parts]
    campaign = campaigns.add_whole(name, key, list(kept.values()), parts)
    present = campaigns.find(campaign).present.saved.id
    links.get([("seat", present, tuple(ids)) for ids in whole.shared_links])
    return campaign


def _read(text: str) -> _Campaign:
    try:
        data = json.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise MalformedError(f"{_NOT_ONE}: {error}") from None
    if not isinstance(data, dict) or data.get("fracas") != "campaign":
        raise MalformedError(f"{_NOT_ONE}.")
    if type(data.get("format")) is int and data["format"] > FORMAT:
        raise MalformedError(
            f"This campaign has format {data['format']}, from a newer Fracas. Upgrade this one."
        )
    try:
        return _Campaign.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        cause = printable(f"{'.'.join(map(str, first['loc']))}: {first['msg']}")[:300]
        raise MalformedError(f"This export is damaged, and was not imported. {cause}.") from None


def _whole(position: int, part: _Part) -> WholePart:
    name = fight_name(part.name)
    formats = (entry.get("format") for entry in part.entries if isinstance(entry, dict))
    newest = max((own for own in formats if type(own) is int), default=upgrades.FORMAT)
    try:
        if part.follows is not None and part.follows >= position:
            raise MalformedError("It follows a part that is not before it.")
        exported = {"fracas": "fight", "format": newest, "entries": part.entries}
        _, texts, summary = read_exported(exported, AUTOPILOT)
    except MalformedError as error:
        raise MalformedError(f"Part {position + 1}, {quote(name)}: {error}") from None
    return WholePart(
        name, texts, summary, part.deleted, part.follows, part.head, part.encounter, part.saved
    )


def _keep(encounter: _File) -> str:
    """The same file is used if it is here, unless an edit of it would change another campaign."""
    others = [*campaigns.listing(), *campaigns.listing(deleted=True)]
    with suppress(FracasError):
        is_free = not any(encounter.name in other.prepared for other in others)
        if is_free and encounters.read(encounter.name).text == encounter.text:
            return encounter.name
    return encounters.keep(encounter.text, stem=encounter.name).name
