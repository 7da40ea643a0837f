"""An encounter that is being edited, which may have mistakes."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from pydantic import ValidationError

from fracas import rulesets
from fracas.api.cunning import CunningLevel, cunning_levels
from fracas.api.encounter import loads
from fracas.api.kept import conditions as kept_conditions
from fracas.api.kept import house_rules
from fracas.api.remarks import Remark, problem_data
from fracas.api.sheets import sheet_of
from fracas.engine.models.choices import FieldChoice, choices_in, choices_of
from fracas.engine.models.conditions import Condition
from fracas.engine.models.fields import MAX_NAMED, by_name
from fracas.engine.models.members import common_keys
from fracas.engine.ruleset import AnyRuleset
from fracas.engine.setup import MAX_COMBATANTS
from fracas.engine.state import Combatant, State
from fracas.errors import EncounterError, FracasError, MalformedError, Problem
from fracas.files import examples
from fracas.files.catalogs import read_catalog
from fracas.files.decoding import decode
from fracas.files.documents import Document, parse_document, unclear
from fracas.files.house_rules import KEY
from fracas.files.includes import lookup, put, without
from fracas.files.rewriting import rewritten
from fracas.play.telling.menus import ActionView, action_views
from fracas.text import fold


@dataclass
class CastMember:
    name: str
    kind: str
    side: str
    #: In the party, but the GM's own.
    npc: bool
    summary: str
    full: dict[str, int]
    actions: list[ActionView]


@dataclass
class Checked:
    """An encounter as text and as data, in which every value is text, and what is wrong with it."""

    text: str
    data: Any
    problems: list[Remark]
    warnings: list[Remark]
    #: What the forms offer, by the name of a key or of a `Pick`.
    choices: dict[str, list[FieldChoice]]
    #: With no problems, each combatant.
    cast: list[CastMember]
    #: With no problems, how cunning the enemies are and could be.
    cunning: list[CunningLevel]


def check(text: str, data: dict[str, Any] | None = None) -> Checked:
    """With `data`, the text is first changed to say that, and keeps its comments."""
    if data is not None:
        starter = ""
        with suppress(FracasError):
            starter = examples.starter(str(lookup(data, "ruleset")))
        text = rewritten(text, data, starter)
    document = parse_document(text, "encounter")
    checked = Checked(text, document.data, [], [], {}, [], [])
    rules = None
    with suppress(FracasError):  # Loading says the same, with its line.
        rules = rulesets.find(str(lookup(document.data, "ruleset")))
    try:
        encounter = loads(text)
    except EncounterError as error:
        problems = [_for_a_form(document, problem) for problem in error.problems]
        checked.problems = problem_data(problems, rules, document.data)
        checked.choices = _choices_despite_mistakes(rules, document) if rules else {}
    else:
        setup = encounter._setup
        checked.choices = choices_in(setup)
        checked.warnings = problem_data(encounter.warnings, rules, document.data)
        checked.cunning = cunning_levels(setup, document.data)
        checked.cast = [_cast_member(who) for who in State(setup).cast]
    return checked


def _choices_despite_mistakes(
    rules: AnyRuleset, document: Document
) -> dict[str, list[FieldChoice]]:
    """From as much of the catalog, the sheets and the rest as can be read."""
    given = lookup(document.data, "catalog")
    named = [own for own in (given if isinstance(given, list) else [given]) if isinstance(own, str)]
    tries = (Document("", {"catalog": layers}) for layers in (given, named, None))
    catalog = next(filter(None, (read_catalog(rules, own, None, []) for own in tries)), None)
    if rules.catalog and catalog is None:
        return {}
    sheets, cast = [], {}
    for side, members in _table(lookup(document.data, "sides")).items():
        for member in members[:MAX_COMBATANTS] if isinstance(members, list) else ():
            if isinstance(name := lookup(member, "name"), str):
                cast[name] = side
            with suppress(ValidationError):
                if isinstance(member, dict):
                    sheets.append(rules.sheet.model_validate(without(member, *common_keys(rules))))
    house = house_rules.of_game(lookup(document.data, KEY), rules)
    defined = dict(house.house.conditions if house else {})
    defined |= _table(lookup(document.data, "conditions"))
    conditions = {fold(name): _condition(rules, given) for name, given in defined.items()}
    layout = _table(lookup(document.data, "places"))
    places: dict[str, str] = {}
    for name in (name for place, others in layout.items() for name in (place, *_table(others))):
        places.setdefault(fold(name), name)
    return choices_of(
        rules, catalog, sheets, conditions=conditions, cast=cast, places=places.values()
    )


def _table(given: object) -> dict[str, Any]:
    table = by_name(given)
    return dict(islice(table.items(), MAX_NAMED)) if isinstance(table, dict) else {}


def _condition(rules: AnyRuleset, given: object) -> Condition:
    """One with a mistake can still be picked."""
    try:
        return rules.condition.model_validate(given)
    except ValidationError:
        return rules.condition()


def check_file(raw: bytes) -> Checked:
    """The same for a file's bytes, in any encoding that `load` reads."""
    if raw.startswith(b"PK"):
        raise MalformedError(
            "A workbook holds sheets. Add them to a side, in an encounter's editor."
        )
    text, warnings = decode(raw, "encounter")
    checked = check(text)
    checked.warnings += [replace(own, kind="encoding") for own in problem_data(warnings)]
    return checked


def keep_condition(text: str, name: str) -> str:
    """Keep one of an encounter's own for any fight of its game. Returns the game's name."""
    encounter = loads(text)
    kept_conditions.keep(encounter._setup, name)
    return encounter.ruleset


def _cast_member(who: Combatant) -> CastMember:
    sheet = sheet_of(who)
    return CastMember(
        name=sheet.name,
        kind=sheet.kind,
        side=sheet.side,
        npc=who.member.npc,
        summary=sheet.summary,
        full=dict(sheet.full),
        actions=list(action_views(who, aimed=False)),
    )


def _for_a_form(document: Document, problem: Problem) -> Problem:
    """A form has no quotes or comments, so a name with an unclear `#` goes into it whole."""
    whole = document.doubt(problem.path)
    if whole is None or problem.message != unclear(whole):
        return problem
    put(document.data, problem.path, whole)
    return problem._replace(
        message="What follows # may be a comment. If it is, take it out here. "
        "If not, go on: the next save keeps it as it is shown."
    )
