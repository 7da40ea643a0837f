"""An encounter in its two versions: as the game is written, and under the house rule."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from fracas.api.encounter import Encounter
from fracas.api.house.gathering import Subject
from fracas.api.kept.house_rules import find
from fracas.engine.models.house_rules import own_rulings
from fracas.engine.models.keys import field_name, leaves, value_at
from fracas.engine.setup import Setup
from fracas.files.encounters import read_encounter
from fracas.files.house_rules import HouseFile
from fracas.files.includes import lookup, without
from fracas.text import listed, plain, quote


class Versions(NamedTuple):
    name: str
    written: Encounter
    ruled: Encounter
    #: How they differ from the file.
    notes: tuple[str, ...]


def versions_of(subject: Subject, tried: HouseFile) -> Versions:
    """Both leave out any house rules that the file names, and keep the rest of its own rules.

    Whatever the `tried` set changes is as the game has it in the first, even if the file says
    otherwise. A condition that the game lacks has no written form, so there it stays the file's.
    """
    document, file = subject.document, subject.file
    itself = read_encounter(document, file, {}, find=find).setup
    games = itself.rules._conditions(itself.catalog)
    usual = itself.rules.rulings().model_dump(mode="json")
    reset = {".".join(path): value_at(usual, path) for path, _ in leaves(tried.house.rulings)}
    own = lookup(document.data, "conditions") or {}
    kept = without(own, *(field_name(name) for name in tried.house.conditions if name in games))
    bare = replace(document, data=without(document.data, "conditions") | {"conditions": kept})
    written = read_encounter(bare, file, reset, imposed="none", find=find)
    ruled = read_encounter(document, file, {}, imposed=tried, find=find)
    notes = _notes(itself, written.setup, tried, [name for name in own if name not in kept])
    return Versions(subject.name, Encounter(written), Encounter(ruled), tuple(notes))


def _notes(itself: Setup, written: Setup, tried: HouseFile, dropped: list[str]) -> Iterator[str]:
    def said(rulings: dict[tuple[str, ...], object]) -> list[str]:
        return [f"{'.'.join(path)}={plain(value)}" for path, value in rulings.items()]

    named, changed = itself.house_rules, dict(leaves(tried.house.rulings))
    if named and named.name != tried.house.name:
        yield f"Its house rules {quote(named.name)} are left out of both versions."
    own = dict(leaves(own_rulings(itself, named)))
    aside = said({path: value for path, value in own.items() if path in changed})
    if aside := aside + [f"rules for {name}" for name in dropped]:
        yield f"The comparison takes the place of its own {listed(aside)}."
    if staying := said(dict(leaves(own_rulings(written, None)))):
        yield f"Both versions keep its own {listed(staying)}."
    both = [name for name in tried.house.conditions if name in written.conditions]
    if same := [n for n in both if written.conditions[n].data() == tried.house.conditions[n]]:
        yield f"Both versions have {listed(same)}, which the game as written lacks."
