"""The kept house rules that go with an exported campaign, and their names where they arrive."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from fracas.api.fight import AUTOPILOT
from fracas.api.kept import encounters
from fracas.api.kept import house_rules as kept
from fracas.api.kept.encounters import Kept
from fracas.errors import FracasError
from fracas.files.decoding import within
from fracas.files.documents import parse_document
from fracas.files.house_rules import KEY, is_path
from fracas.files.includes import lookup, put
from fracas.files.rewriting import rewritten
from fracas.play.session import Session
from fracas.store.campaigns import Stored
from fracas.text import quote, slug


def named_by(stored: Stored) -> Iterator[Kept]:
    """Those of its prepared encounters and its own. A fight holds all of its rules itself."""
    if not kept.files():
        return
    files = (own for own in encounters.listing() if own["name"] in stored.prepared)
    names = [own.get("house_rules", "") for own in files]
    line = stored.line_to(stored.present)
    with suppress(FracasError):  # The export stands in for what is damaged.
        latest = next((part for part in reversed(line) if part.saved.between), line[0])
        house = Session(latest.journal(), AUTOPILOT).live.state.setup.house_rules
        names += [house.name] if house else []
    for name in dict.fromkeys(slug(name) for name in names if not is_path(name)):
        with suppress(FracasError):
            yield kept.read(name)


class Arriving:
    """Sets by name and text. One whose name is taken by other rules gets a number."""

    def __init__(self, sets: Sequence[tuple[str, str]]) -> None:
        self.texts: dict[str, str] = {}
        self.names: dict[str, str] = {}
        for name, text in sets:
            within(text.encode("utf-8", "replace"), f"The house rules {quote(name)}")
            new = kept.name_to_keep(name, text, self.texts)
            self.texts[new] = text
            if new != slug(name):
                self.names[slug(name)] = new

    def _new_name(self, name: object) -> str | None:
        return self.names.get(slug(name)) if isinstance(name, str) and not is_path(name) else None

    def rename_in_entry(self, entry: object) -> None:
        house = lookup(lookup(entry, "setup"), KEY) if self.names else None
        if new := self._new_name(lookup(house, "name")):
            put(house, ("name",), new)

    def renamed_in(self, text: str) -> str:
        with suppress(FracasError):
            data = parse_document(text, "encounter").data if self.names else None
            if new := self._new_name(lookup(data, KEY)):
                put(data, (KEY,), new)
                return rewritten(text, data)
        return text

    def keep(self) -> None:
        for name, text in self.texts.items():
            kept.put(name, text, replacing=False)
