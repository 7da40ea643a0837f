"""Making, reading and deleting kept sets of house rules."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from fracas import rulesets
from fracas.api.kept import deleted, encounters
from fracas.api.kept import house_rules as kept
from fracas.api.kept.encounters import Kept
from fracas.api.remarks import Remark, problem_data
from fracas.engine.models.choices import FieldChoice, choices_of
from fracas.engine.models.keys import field_name, leaves, merged, nest, value_at
from fracas.engine.models.mistakes import ModelError, validate
from fracas.errors import (
    EncounterError,
    FracasError,
    IllegalError,
    MalformedError,
    Problem,
    unknown,
)
from fracas.files.decoding import decode, read_text
from fracas.files.documents import parse_document
from fracas.files.house_rules import HouseFile, is_path, read_house_rules
from fracas.files.includes import lookup
from fracas.files.layering import overridden
from fracas.files.rewriting import rewritten
from fracas.play.telling.rulings import ruling_line
from fracas.text import quote, slug


@dataclass(frozen=True)
class HouseRules:
    """A set of rulings and conditions that many encounters can keep to."""

    name: str
    ruleset: str
    notes: str = ""
    #: These two are as a file has them.
    rulings: dict[str, Any] = field(default_factory=dict)
    conditions: dict[str, Any] = field(default_factory=dict)
    #: A sentence on each ruling and each condition.
    changes: tuple[str, ...] = ()
    #: The titles of the kept encounters that name it.
    used_by: tuple[str, ...] = ()
    #: Why it cannot be used as it is. It then has no rulings and no conditions.
    mistake: str = ""


@dataclass
class CheckedHouseRules:
    """A set as text and as data, in which every value is text, and what is wrong with it."""

    text: str
    data: Any
    problems: list[Remark]
    warnings: list[Remark]
    #: What the forms offer.
    choices: dict[str, list[FieldChoice]]


def changes_of(found: HouseFile) -> tuple[str, ...]:
    usual, lines = found.rules.rulings().model_dump(mode="json"), []
    for path, value in leaves(found.house.rulings):
        lines.append(ruling_line(path, value, value_at(usual, path)))
    for name, data in found.house.conditions.items():
        condition = validate(found.rules.condition, data)
        lasts = f" It lasts {condition.lasts()}." * bool(condition.lasts())
        lines.append(f"Condition {name}: {condition.explain(found.rules) or 'No rules.'}{lasts}")
    return tuple(lines)


def _users(name: str) -> tuple[str, ...]:
    named = ((own["title"], own.get("house_rules", "")) for own in encounters.listing())
    return tuple(title for title, own in named if not is_path(own) and slug(own) == name)


def _described(found: HouseFile) -> HouseRules:
    house, notes = found.house, str(lookup(found.document.data, "notes") or "")
    rules = dict(house.rulings), dict(house.conditions)
    users = () if is_path(house.name) else _users(house.name)
    return HouseRules(house.name, found.rules.name, notes, *rules, changes_of(found), users)


def checked_and_described(given: kept.Named) -> tuple[HouseRules, list[Problem]]:
    """A kept set by its name, or a file; and its warnings."""
    return _described(found := kept.opened(given)), _warnings(found)


def _listed(name: str, file: Path) -> HouseRules:
    try:
        return checked_and_described(name)[0]
    except FracasError as error:
        ruleset = encounters.summary(file)["ruleset"]
        return HouseRules(name, ruleset, used_by=_users(name), mistake=str(error))


def house_rules() -> list[HouseRules]:
    """The sets that are kept on this computer, by name."""
    return [_listed(name, file) for name, file in kept.files().items()]


def _warnings(found: HouseFile) -> list[Problem]:
    """Raises EncounterError. But what no shipped catalog allows, one of the GM's own may."""
    misfits = found.misfits(kept.widest_setup(found.rules)) if found.house.conditions else []
    if misfits and found.rules.catalog is None:
        raise EncounterError(misfits)
    return [*found.document.warnings, *misfits]


def _checked(text: str, source: str) -> tuple[HouseFile, list[Problem]]:
    return (found := read_house_rules(parse_document(text, source), source)), _warnings(found)


def check(text: str, data: dict[str, Any] | None = None) -> CheckedHouseRules:
    """With `data`, the text is first changed to say that, and keeps its comments."""
    text = text if data is None else rewritten(text, data)
    checked, rules, conditions = CheckedHouseRules(text, None, [], [], {}), None, {}
    with suppress(FracasError):  # Reading it says the same, with its line.
        checked.data = parse_document(text, "house rules").data
        rules = rulesets.find(str(lookup(checked.data, "ruleset")))
    try:
        checked.warnings = problem_data(_checked(text, "house rules")[1], rules, checked.data)
    except EncounterError as error:
        checked.problems = problem_data(error.problems, rules, checked.data)
    if rules is not None:
        given = lookup(checked.data, "conditions")
        for name, own in given.items() if isinstance(given, dict) else ():
            with suppress(ModelError):
                conditions[name] = validate(rules.condition, own)
        catalog = kept.widest_setup(rules).catalog
        checked.choices = choices_of(rules, catalog, (), conditions=conditions)
    return checked


def check_file(raw: bytes) -> CheckedHouseRules:
    """The same for a file's bytes, in any encoding that `load` reads."""
    text, warnings = decode(raw, "house rules")
    checked = check(text)
    checked.warnings += problem_data(warnings)
    return checked


def save(name: str, text: str, *, replacing: bool | str) -> Kept:
    """A set with a mistake is refused, since it would stop every encounter that names it."""
    _checked(text, "house rules")
    return kept.put(name, text, replacing=replacing)


def keep_house_rules(
    name: str,
    ruleset: str,
    rulings: Mapping[str, object] | None = None,
    conditions: Mapping[str, object] | None = None,
    *,
    replace: bool = False,
) -> HouseRules:
    """Keep a set under a name, by which encounters and `load` can then use it.

    A name that is taken is refused, unless you `replace` that set, which goes among the deleted.
    """
    data = {"ruleset": rulesets.find(ruleset).name, "conditions": dict(conditions or {})}
    text = rewritten("", {key: value for key, value in data.items() if value})
    return _described(
        kept.opened(save(name, with_rulings(text, rulings or {}), replacing=replace).name)
    )


def with_rulings(text: str, rulings: Mapping[str, object]) -> str:
    """The text of a set that has these too. A name may be as `ruling.part`."""
    if not rulings:
        return text
    found = _checked(text, "house rules")[0]
    more = ruled_by(found, rulings).house.rulings
    data = found.document.data
    for path in (tuple(map(field_name, name.split("."))) for name in rulings):
        data = merged(data, nest(("rulings", *path), value_at(more, path)))
    return rewritten(text, data)


def ruled_by(found: HouseFile, rulings: Mapping[str, object]) -> HouseFile:
    """The set with these over its own."""
    ruled = overridden(found.rules, dict(found.house.rulings), rulings).data()
    return found._replace(house=replace(found.house, rulings=ruled))


def unkept(text: str) -> HouseFile:
    """A set that has no name."""
    found = _checked(text, "house rules")[0]
    return found._replace(house=replace(found.house, name=""))


def keep_from(
    name: str,
    file: Path | None,
    ruleset: str | None,
    rulings: Mapping[str, object],
    *,
    replace: bool,
) -> tuple[str, list[Problem]]:
    """Keep a file, or else change the set of that name or begin one. Returns its name as kept."""
    name, guesses = kept.name_for(name), list[Problem]()
    if file is not None:
        (text, guesses), source = read_text(file, str(file)), str(file)
        if name in kept.files() and not replace and kept.read(name).text != text:
            raise IllegalError(f"Other rules are kept as {quote(name)}. --force replaces them.")
    elif name in kept.files():
        text, source = kept.read(name).text, str(kept.find(name))
    elif ruleset is None:
        raise MalformedError(f"{quote(name)} is a new set, so name its game with --game.")
    else:
        text, source = rewritten("", {"ruleset": rulesets.find(ruleset).name}), name
    found = _checked(text, source)[0]
    found.require_game(found.rules if ruleset is None else rulesets.find(ruleset))
    return save(name, with_rulings(text, rulings), replacing=True).name, guesses


def delete_house_rules(name: str) -> HouseRules:
    """It goes among the deleted. Saved fights go on as before; encounters that name it stop."""
    gone = _listed(slug((file := kept.find(name)).stem), file)
    kept.discard(name)
    return gone


def restore(name: str) -> str:
    """Bring back the latest set of that name that was deleted or replaced. Returns the name."""
    gone = [own for own in deleted.listing() if own.place == deleted.OF_HOUSE_RULES]
    latest = next((own for own in gone if own.title == slug(name)), None)
    if latest is None:
        raise unknown("deleted set of house rules called", name, (own.title for own in gone))
    deleted.restore(latest.id)
    return latest.title
