"""The kept conditions of each game: a file that is laid out as an encounter's `conditions`."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from fracas import rulesets
from fracas.api.kept.folders import CONDITIONS, LOCK, write_kept
from fracas.data_folder import home
from fracas.engine.models.conditions import Condition
from fracas.engine.models.definitions import defined
from fracas.engine.models.fields import MAX_NAMED, clean_name
from fracas.engine.models.keys import leaves
from fracas.engine.models.mistakes import validate
from fracas.engine.ruleset import AnyRuleset
from fracas.engine.setup import Setup
from fracas.errors import FracasError, IllegalError, MalformedError, unknown
from fracas.files.decoding import read_text
from fracas.files.documents import parse_document
from fracas.files.rewriting import rewritten
from fracas.play import names
from fracas.text import fold, quote


@dataclass(frozen=True)
class KeptCondition:
    name: str
    #: Its keys, as the `tag` and `define` commands take them.
    rules: dict[str, Any]
    #: What it does.
    about: str
    #: How long it lasts. Empty if it stays.
    lasts: str
    #: Why it cannot be read as it is. The two above are then empty.
    mistake: str = ""


def file_of(ruleset: str) -> Path:
    return home() / CONDITIONS / f"{rulesets.find(ruleset).name}.yaml"


def _read(file: Path) -> tuple[str, dict[str, Any]]:
    text = read_text(file, str(file)).text if file.exists() else ""
    data = parse_document(text, str(file)).data or {}
    if not isinstance(data, dict):
        raise MalformedError(f"{file} should give each condition's name, and under it its rules.")
    return text, data


def conditions_in(file: Path) -> dict[str, Any]:
    return _read(file)[1]


def listing(ruleset: str) -> list[KeptCondition]:
    rules = rulesets.find(ruleset)
    return [_described(rules, *own) for own in conditions_in(file_of(ruleset)).items()]


def _described(rules: AnyRuleset, name: str, data: Any) -> KeptCondition:
    try:
        condition = validate(rules.condition, data)
    except MalformedError as error:
        return KeptCondition(fold(name), data if isinstance(data, dict) else {}, "", "", str(error))
    return KeptCondition(fold(name), condition.data(), condition.explain(rules), condition.lasts())


def games_own(setup: Setup) -> set[str]:
    """The names that have rules in a file that defines none."""
    bare = replace(setup, conditions={})
    return {*map(fold, setup.rules.conditions(setup.catalog)), *bare.all_conditions}


def keep(setup: Setup, name: str) -> str:
    """Keep one of a fight's own, in the place of any of its name. Returns the name."""
    if fold(name) in (taken := games_own(setup)):
        mend = " To keep other rules, give them another name." * (fold(name) in setup.conditions)
        raise IllegalError(f"Every fight of {setup.rules.title} knows {fold(name)} already.{mend}")
    own = [name for name in setup.conditions if name not in taken]
    if not own:
        raise MalformedError(f"{quote(name)} has no rules to keep. Give it some first.")
    if (found := names.exact(name, own)) is None:
        raise unknown("made-up condition called", name, own)
    put(file_of(setup.rules.name), found, setup.conditions[found].data())
    return found


def put(file: Path, name: str, rules: Any) -> None:
    """One that it replaces goes to `deleted`."""
    with LOCK:
        text, kept = _read(file)
        old = names.exact(name, kept)
        if old is None and len(kept) >= MAX_NAMED:
            raise IllegalError(f"At most {MAX_NAMED} conditions are kept. Remove one first.")
        changed = rewritten(text, kept | {old or name: rules})
        if changed != text:
            write_kept(file, changed, rewritten("", {old: kept[old]}) if old else "")


def discard(ruleset: str, name: str) -> str:
    """It goes to `deleted`. Returns its name."""
    with LOCK:
        text, kept = _read(file := file_of(ruleset))
        if (found := names.exact(name, kept)) is None:
            raise unknown("kept condition called", name, kept)
        gone = {found: kept.pop(found)}
        write_kept(file, rewritten(text, kept), rewritten("", gone))
    return fold(found)


def usable(setup: Setup) -> tuple[dict[str, Condition], list[str]]:
    """The kept ones that fit this encounter, and why any others are left out.

    None stands in for one of the game's, or a fight would not be the one that its file forecasts.
    """
    try:
        kept = conditions_in(file := file_of(setup.rules.name))
    except FracasError as error:
        return {}, [f"The kept conditions cannot be read. {error}"]
    found, left_out, taken = {}, [], games_own(setup)
    for name, data in kept.items():
        try:
            if fold(name) in taken:
                raise MalformedError("The game has one of that name, so give it another.")
            found[fold(clean_name(name))] = defined(setup, name, data)
        except (MalformedError, ValueError) as error:
            left_out.append(f"The kept condition {quote(name)} in {file} is left out. {error}")
    return found, left_out


def _given_by_sheets(setup: Setup) -> dict[str, str]:
    """Each name that a sheet has as a `condition`, with whose sheet it is."""
    return {
        fold(name): member.kind
        for member in setup.members
        for path, name in leaves(member.sheet.data())
        if path[-1] == "condition" and isinstance(name, str)
    }


def with_kept(setup: Setup) -> tuple[Setup, list[str]]:
    """The setup that also knows the kept ones, under its own; and the warnings."""
    kept, left_out = usable(setup)
    more = {name: rules for name, rules in kept.items() if name not in setup.conditions}
    for name, giver in _given_by_sheets(setup).items() if more else ():
        if more.pop(name, None) is not None:
            left_out.append(
                f"The kept condition {quote(name)} is left out, since {giver} gives a plain tag of "
                "that name, and the forecast counts it as one. `define` gives it rules here."
            )
    return replace(setup, conditions={**setup.conditions, **more}) if more else setup, left_out
