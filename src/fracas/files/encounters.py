"""Reading an encounter: every mistake is gathered, each with its file and line."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path as FilePath
from typing import Any, Literal, NamedTuple

from pydantic import Field

from fracas import rulesets
from fracas.analysis.tactics.assigning import sides_playing, unknown_targets
from fracas.analysis.tactics.styles import tactics_name
from fracas.engine.models.base import Model
from fracas.engine.models.fields import MAX_NAMED, Label, Name, Named, Several, Word
from fracas.engine.models.keys import Path, field_name
from fracas.engine.models.members import make_members, tactics_text
from fracas.engine.models.mistakes import Mistake, ModelError, validate
from fracas.engine.ruleset import AnyRuleset
from fracas.engine.setup import MAX_COMBATANTS, Member, Setup
from fracas.engine.state import Combatant, State
from fracas.errors import EncounterError, FracasError, Problem, unknown
from fracas.files import situation
from fracas.files.bestiaries import shipped_foes
from fracas.files.catalogs import read_catalog
from fracas.files.decoding import CodePageWarning
from fracas.files.documents import MAX_PROBLEMS, Document
from fracas.files.house_rules import Finder, looks_like_house_rules
from fracas.files.includes import Entry, Library, Source, lookup, without
from fracas.files.layering import Imposed, Layers
from fracas.files.layouts import Layout
from fracas.play.language.lines import VERBS
from fracas.text import fold, quote, suggest

FORMAT = 1
#: The sheets of a larger library are compared with the fight's, and with this many of their own.
_SHEETS_COMPARED = 100


class Header(Model):
    """The keys of an encounter file."""

    format: int = Field(default=FORMAT, ge=1)
    ruleset: Name
    title: Name | None = None
    house_rules: str | None = None
    rulings: dict[str, Any] = Field(default_factory=dict)
    terms: dict[str, Any] = Field(default_factory=dict)
    sides: Named[Any]
    places: Named[Named[Word[Literal["close", "near", "far", "distant"]]] | None] = Field(
        default_factory=dict
    )
    include: Any = None
    catalog: Any = None
    tactics: Any = None
    conditions: Named[Any] = Field(default_factory=dict)
    ground: Named[Several[Label] | None] = Field(default_factory=dict)
    goals: Named[Any] = Field(default_factory=dict)
    surprised: Several[Name] = ()


class Reading(NamedTuple):
    setup: Setup
    warnings: tuple[Problem, ...]


def read_encounter(
    document: Document,
    file: FilePath | None,
    rulings: Mapping[str, object],
    *,
    needs_enemies: bool = True,
    imposed: Imposed = None,
    find: Finder | None = None,
) -> Reading:
    """`file` is where paths start from, and `find` gives kept house rules.

    `rulings` stand over the `imposed` house rules, and both over the document's.
    """
    return _Reader(document, file, needs_enemies).read(rulings, imposed, find)


class _Reader:
    def __init__(self, document: Document, file: FilePath | None, needs_enemies: bool) -> None:
        self.document = document
        self.needs_enemies = needs_enemies
        self.file = file
        self.problems = list(document.problems)
        self.warnings: list[Problem] = []

    def refuse(self, path: Path, message: str, cause: str = "") -> None:
        self.problems.append(self.document.problem(path, message)._replace(cause=cause))

    def stop(self) -> EncounterError:
        # A name that was read in the wrong code page may be the cause of the rest.
        warnings = self.document.warnings + self.warnings
        self.problems += [warning for warning in warnings if isinstance(warning, CodePageWarning)]
        ordered = sorted(dict.fromkeys(self.problems), key=lambda p: (p.file, p.line or 0))
        if len(ordered) > MAX_PROBLEMS:
            ordered[MAX_PROBLEMS:] = [Problem("There may be more: mend these first.")]
        return EncounterError(ordered)

    def checked(self, model: Any, data: object, path: Path) -> Any:
        try:
            return validate(model, data)
        except ModelError as error:
            for mistake in error.mistakes:
                self.refuse_mistake(mistake._replace(path=path + mistake.path))
            return None

    def refuse_mistake(self, mistake: Mistake) -> None:
        self.refuse(mistake.path, str(mistake), mistake.cause or mistake.message)

    def read(
        self, overrides: Mapping[str, object], imposed: Imposed, find: Finder | None
    ) -> Reading:
        data = self.document.data
        if looks_like_house_rules(data):
            self.refuse((), "These are house rules. An encounter has `sides`, and can name them.")
            raise self.stop()
        if not isinstance(data, dict):
            self.refuse(
                (), "This is no encounter: it needs `ruleset` and `sides`. See `fracas new`."
            )
            raise self.stop()
        version = str(lookup(data, "format") or "")
        if version.isdecimal() and len(version) < 9 and int(version) > FORMAT:
            self.refuse(("format",), f"Format {version} is newer than this Fracas. Upgrade it.")
            raise self.stop()
        data = without(data, "$schema")  # It is for text editors.
        places = lookup(data, "places")
        if isinstance(places, list) and all(isinstance(place, str) for place in places):
            data = without(data, "places") | {"places": dict.fromkeys(places)}
        header = self.checked(Header, data, ())
        rules = self.ruleset(lookup(data, "ruleset"))
        sides = lookup(data, "sides")
        if rules is None or not isinstance(sides, dict):
            raise self.stop()

        found = len(self.problems)
        catalog = read_catalog(rules, self.document, self.file, self.problems)
        layers = Layers(self.document, imposed, self.problems, self.warnings)
        layers.open(rules, self.file, find)
        if len(self.problems) > found:
            raise self.stop()  # No sheet can be judged without them.
        setup = Setup(
            rules=rules,
            title=(header and header.title) or (self.file.stem if self.file else "A fight"),
            rulings=layers.rulings(rules, overrides, self.checked),
            sides=tuple(sides),
            members=(),
            catalog=catalog,
            terms=self.terms(rules, header.terms if header else {}),
            tactics=self.tactics(lookup(data, "tactics"), list(sides)),
        )
        if header is None and lookup(data, "conditions") is not None:
            raise self.stop()  # Each use of one of them would be a mistake too.
        if header is not None:
            setup = situation.with_conditions(setup, header.conditions, self.refuse_mistake)
        library = Library(layers.with_conditions(setup), self.problems, shipped_foes)
        library.include(self.document, self.file)
        self.warnings += self.document.warnings + library.warnings
        entries = self.entries(library, sides)
        layout = self.layout(header.places if header else {}, [entry for _, entry in entries])
        setup = replace(library.setup, places=layout.bands, unlisted=tuple(layout.unlisted))
        included = self.bestiary(setup, library)
        setup = replace(setup, bestiary={m.kind: m.sheet_data() for m, _ in included})
        written: list[tuple[Member, Entry]] = []
        for side, entry in entries:
            if len(self.problems) > MAX_PROBLEMS:
                break
            members = self.members(setup, side, entry)
            written += [(member, entry) for member in members[:1]]
            setup = replace(setup, members=(*setup.members, *members))
        if not self.problems:
            self.problems += library.slips
            self.find_slips(setup, written, included)
            ground = {place: names or () for place, names in header.ground.items()}
            setup = situation.with_ground(setup, ground, self.refuse_mistake)
            setup = situation.with_surprise(setup, header.surprised, self.refuse_mistake)
            setup = situation.with_goals_read(setup, header.goals, self.refuse_mistake)
        if self.problems:
            raise self.stop()
        self.look_over(setup, written)
        self.look_over_targets(setup, written)
        return Reading(setup, tuple(dict.fromkeys(self.warnings)))

    def ruleset(self, name: object) -> AnyRuleset | None:
        try:
            return rulesets.find(name) if isinstance(name, str) and name else None
        except FracasError as error:
            self.refuse(("ruleset",), str(error))
            return None

    def terms(self, rules: AnyRuleset, given: Mapping[str, Any]) -> dict[str, str]:
        # A word can be named as the game shows it, too: `rotation` as well as `round`.
        keys = {field_name(word): key for key, word in rules.terms.items()}
        keys |= {key: key for key in rules.terms}
        terms = {}
        for key, word in given.items():
            if field_name(key) not in keys:
                self.refuse(("terms", key), f"Unknown term {quote(key)}. {suggest(key, keys)}")
            elif named := self.checked(_Term, {"word": word}, ("terms", key)):
                terms[keys[field_name(key)]] = named.word
        return terms

    def tactics(self, given: object, sides: list[str]) -> dict[str, str]:
        """For everyone, or by side."""
        by_side = given if isinstance(given, dict) else dict.fromkeys(sides if given else (), given)
        found = {}
        for name, style in by_side.items():
            path = ("tactics", name) if by_side is given else ("tactics",)
            side = next((side for side in sides if fold(side) == fold(name)), None)
            try:
                if side is None:
                    raise unknown("side", name, sides)
                if style:
                    found[side] = tactics_name(tactics_text(style))
            except (FracasError, ValueError) as error:
                self.refuse(path, f"tactics: {error}", str(error))
        return found

    def entries(self, library: Library, sides: Mapping[str, Any]) -> list[tuple[str, Entry]]:
        if len(sides) < 2:
            self.refuse(("sides",), "A fight needs two sides or more.")
        entries: list[tuple[str, Entry]] = []
        for side, members in list(sides.items())[:MAX_NAMED]:
            if not members and (self.needs_enemies or side == next(iter(sides))):
                self.refuse(("sides", side), f"The side {quote(side)} has nobody in it.")
            elif lookup(members, "name") is not None or lookup(members, "use") is not None:
                self.refuse(("sides", side), "A side is a list. Start each combatant with `- `.")
                continue
            for key, data in _items(members):
                source = Source(self.document, ("sides", side, *key))
                if len(entries) > MAX_COMBATANTS or len(self.problems) > MAX_PROBLEMS:
                    break
                entries += [(side, entry) for entry in library.entries(source, data)]
            if members and not self.problems and not any(own == side for own, _ in entries):
                self.refuse(("sides", side), f"The side {quote(side)} has nobody in it.")
        if len(entries) > MAX_COMBATANTS:
            self.refuse(("sides",), f"A fight has at most {MAX_COMBATANTS} combatants.")
            raise self.stop()
        return entries

    def layout(self, given: Mapping[str, Any], entries: list[Entry]) -> Layout:
        layout = Layout(self.problems, self.warnings)
        layout.read(self.document, given)
        if len(layout.bands) > MAX_NAMED:
            self.refuse(("places",), f"An encounter has at most {MAX_NAMED} places.")
            raise self.stop()
        layout.place(entries)
        return layout

    def members(self, setup: Setup, side: str, entry: Entry) -> list[Any]:
        read = partial(make_members, setup, side, tactics_name=tactics_name)
        self.problems += entry.cut_short(read)
        try:
            members = read(entry.data)
        except ModelError as error:
            name = lookup(entry.data, "name")
            start = f"{name}: " if isinstance(name, str) and name else ""
            self.problems += [entry.problem_of(mistake, start) for mistake in error.mistakes]
            return []
        kind = members[0].kind
        if len(members) == 1 and fold(kind) in (fold(member.name) for member in setup.members):
            message = f"The name {quote(kind)} is taken. Give a count, or another name."
            self.problems.append(entry.problem(("name",), message))
        return members

    def bestiary(self, setup: Setup, library: Library) -> list[tuple[Member, Entry]]:
        sheets: list[tuple[Member, Entry]] = []
        for entry in library.sheets.values():
            if len(self.problems) > MAX_PROBLEMS or not setup.sides:
                break
            sheets += [(m, entry) for m in self.members(setup, setup.sides[0], entry)[:1]]
        return sheets

    def find_slips(
        self,
        setup: Setup,
        written: list[tuple[Member, Entry]],
        included: list[tuple[Member, Entry]],
    ) -> None:
        """Refuse near misses, on included sheets too, since any of them can be called in."""
        for start in range(0, len(included) or 1, _SHEETS_COMPARED):
            for who, entry in _seated(setup, written + included[start : start + _SHEETS_COMPARED]):
                for path, text in setup.rules.slips(who):
                    self.problems.append(entry.problem(path, f"{who.member.kind} {text}"))
                if len(self.problems) > MAX_PROBLEMS:
                    return

    def look_over(self, setup: Setup, written: list[tuple[Member, Entry]]) -> None:
        """Note what is allowed, and probably not meant."""
        for who, entry in _seated(setup, written):
            notes = list(setup.rules.warnings(who))
            if not who.attacks:
                notes.append(((), "has no attack."))
            for attack in who.attacks:
                if (word := fold(attack.name)) in VERBS:
                    clash = f"`{word}` is a command too, and in their turn it means the attack."
                    notes.append(((), f"has an attack that is better renamed: {clash}"))
            kind = who.member.kind
            self.warnings += [entry.problem(path, f"{kind} {text}") for path, text in notes]

    def look_over_targets(self, setup: Setup, written: list[tuple[Member, Entry]]) -> None:
        """Only a warning, since the tactics may mean someone who comes with a campaign."""
        by_side = isinstance(lookup(self.document.data, "tactics"), dict)
        for words, sides in sides_playing(setup).items():
            own = next((entry for member, entry in written if member.tactics == words), None)
            path = ("tactics", min(sides)) if by_side and own is None else ("tactics",)
            for mistake in unknown_targets(words, sides, setup):
                self.warnings.append((own or self.document).problem(path, mistake))


def _seated(setup: Setup, written: list[tuple[Member, Entry]]) -> Iterator[tuple[Combatant, Entry]]:
    """Each as a combatant, in a fight of just these."""
    state = State(replace(setup, members=tuple(member for member, _ in written), goals={}))
    return zip(state.cast, (entry for _, entry in written), strict=True)


def _items(members: object) -> list[tuple[Path, Any]]:
    """A side is a list; or one shorthand, or `3: Goblin` and the like with no dashes."""
    if isinstance(members, list):
        return [((index,), item) for index, item in enumerate(members)]
    if isinstance(members, dict):
        return [((key,), {key: value}) for key, value in members.items()]
    return [((), members)] if members else []


class _Term(Model):
    word: Name
