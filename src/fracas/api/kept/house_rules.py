"""The kept house rules: one file for each set, which the GM may also put there by hand."""

import os
from collections.abc import Container
from contextlib import suppress
from dataclasses import replace
from itertools import chain, count
from pathlib import Path
from typing import Any

from fracas.api.kept.encounters import DEVICES, Kept, stamp_of
from fracas.api.kept.folders import HOUSE_RULES, LOCK, move, place_when_deleted, write_kept
from fracas.data_folder import home
from fracas.engine.models.house_rules import own_conditions, own_rulings, with_house_rules
from fracas.engine.ruleset import AnyRuleset
from fracas.engine.setup import Setup
from fracas.errors import FracasError, IllegalError, MalformedError, StaleError
from fracas.files.bestiaries import bare_setup
from fracas.files.catalogs import read_catalog
from fracas.files.decoding import read_text
from fracas.files.documents import Document, read_document
from fracas.files.examples import shipped
from fracas.files.house_rules import (
    KEY,
    NONE,
    SUFFIXES,
    HouseFile,
    is_path,
    open_house_rules,
    read_house_rules,
)
from fracas.files.layering import Imposed
from fracas.text import fold, quote, slug, suggest

#: A kept set's name, or the path of a file.
Named = str | os.PathLike[str]
MAX_NAME = 60


def files() -> dict[str, Path]:
    """By name. Of two that would have one name, the one that is spelt just so has it."""
    found = (own for own in (home() / HOUSE_RULES).glob("[!.]*") if own.suffix.lower() in SUFFIXES)
    ordered = sorted(found, key=lambda own: (own.name == f"{slug(own.stem)}.yaml", own.name))
    return dict(sorted({slug(own.stem): own for own in ordered if slug(own.stem)}.items()))


def find(name: str) -> Path:
    if slug(name) in (known := files()):
        return known[slug(name)]
    mend = suggest(name, known) if known else "For a file, give its name with the ending."
    raise MalformedError(f"No house rules called {quote(name)} are kept on this computer. {mend}")


def kept_name(name: str) -> str:
    """For a request, which must not name a file on the server."""
    return NONE if fold(name) == NONE else slug(find(name).stem)


def opened(given: Named) -> HouseFile:
    """A path starts from the working folder."""
    if not isinstance(given, str):
        return read_house_rules(read_document(Path(given), str(given)), Path(given).name)
    if not given.strip():
        raise MalformedError("Name the house rules: a kept set, a file, or `none`.")
    return open_house_rules(given, Path("here"), find)


def imposed(given: Named | None) -> Imposed:
    if given is None:
        return None
    return "none" if isinstance(given, str) and fold(given) == NONE else opened(given)


def in_place_of_its_own(setup: Setup, given: Named) -> Setup:
    """A setup that has been read already, under other house rules or under `none`."""
    found = imposed(given)
    if not isinstance(found, HouseFile):
        return with_house_rules(setup, None, over_own=True)
    found.require_game(setup.rules)
    return with_house_rules(setup, found.house, over_own=True)


def widest_setup(rules: AnyRuleset) -> Setup:
    """An encounter with nobody in it, and all of the catalogs that come with the game."""
    bare = bare_setup(rules)
    layers = Document("", {"catalog": list(shipped(rules, "catalogs")) or None})
    return replace(bare, catalog=read_catalog(rules, layers, None, []) or bare.catalog)


def read(name: str) -> Kept:
    text = read_text(file := find(name), str(file)).text
    return Kept(slug(file.stem), text, stamp_of(text))


def name_for(typed: str) -> str:
    """`Gritty combat` is kept as `gritty-combat`."""
    if (name := slug(typed)) in files():  # A file that was put there by hand may have any name.
        return name
    if not name or is_path(typed) or len(name) > MAX_NAME:
        raise MalformedError(f"Name the house rules in plain words, of up to {MAX_NAME} letters.")
    if name == NONE or DEVICES.fullmatch(name):
        raise MalformedError(f"House rules cannot be called {quote(name)}. Pick another name.")
    return name


def name_to_keep(name: str, text: str, taken: Container[str]) -> str:
    """The name itself, or with a number: the first that is free, or holds that text already."""

    def will_do(own: str) -> bool:
        with suppress(MalformedError):
            return name_for(own) not in taken and (own not in known or read(own).text == text)
        return False

    known, name = files(), slug(name) or HOUSE_RULES
    numbered = (slug(f"{name[: MAX_NAME // 2]}-{number}") for number in count(2))
    return next(filter(will_do, chain([name], numbered)))


def put(name: str, text: str, *, replacing: bool | str) -> Kept:
    """`replacing` may be the stamp of the set to replace. That one goes to `deleted`."""
    name = name_for(name)
    with LOCK:
        file = files().get(name, home() / HOUSE_RULES / f"{name}.yaml")
        old = None
        with suppress(MalformedError):
            old = read(name)
        # A save that is sent again finds its own text there.
        if old is None or old.text != text:
            if os.path.lexists(file) and not replacing:
                raise IllegalError(f"Other house rules are kept as {quote(name)} already.")
            if old and isinstance(replacing, str) and replacing != old.stamp:
                raise StaleError("They were changed somewhere else, so this was not saved.")
            if old is None and os.path.lexists(file):
                move(file, place_when_deleted(file))
            write_kept(file, text, old.text if old else "")
    return Kept(name, text, stamp_of(text))


def discard(name: str) -> None:
    with LOCK:
        move(file := find(name), place_when_deleted(file))


def of_game(name: object, rules: AnyRuleset) -> HouseFile | None:
    """The kept set of that name as it is today, if there is one that fits."""
    with suppress(FracasError):
        if isinstance(name, str) and not is_path(name):
            found = opened(name)
            return found if found.rules is rules else None
    return None


def naming_them(data: dict[str, Any], setup: Setup) -> dict[str, Any]:
    """A file's data that spells out all of a setup's rules, with its house rules named instead.

    They stay spelt out if they are not kept, so that the file opens from any folder.
    """
    house = setup.house_rules
    if house is None or of_game(house.name, setup.rules) is None:
        return data
    own = {
        "rulings": own_rulings(setup, house),
        "conditions": own_conditions(data.get("conditions") or {}, house),
    }
    first = {key: data[key] for key in ("ruleset", "title") if key in data} | {KEY: house.name}
    rest = {key: value for key, value in (data | own).items() if value or key not in own}
    return first | rest
