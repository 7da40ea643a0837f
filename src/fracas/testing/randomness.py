"""Random encounters, made from those that a ruleset ships, and random legal play."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from fracas.api.encounter import Encounter, loads
from fracas.engine.actions import Move, action_of, objection
from fracas.engine.models.rulings import STATED
from fracas.engine.questions import Choice, written
from fracas.engine.ruleset import AnyRuleset
from fracas.engine.state import Combatant, State
from fracas.errors import EncounterError, MalformedError
from fracas.files.documents import parse_document
from fracas.files.examples import shipped, starter
from fracas.files.includes import without
from fracas.play.live import Throw
from fracas.testing.situations import with_situation

_TACTICS = ("smart", "simple", "simple", "random", "random, spread", "smart, weakest, flee 30%")


def random_encounter(rules: AnyRuleset, random: Random, more: Sequence[str]) -> Encounter:
    """Sheets from one encounter with their numbers nudged, on new sides, under random rulings."""
    examples = (file.read_text(encoding="utf-8") for file in shipped(rules, "examples").values())
    base = parse_document(random.choice([starter(rules.name), *examples, *more]), "base").data
    sheets = [sheet for members in base["sides"].values() for sheet in members]
    places = ["ford", "bank", "ridge"] if random.random() < 0.6 else []
    data = without(base, "places", "ground", "goals", "surprised")
    data |= {"ruleset": rules.name, "rulings": _rulings(rules, random)}
    tactics = random.choice(_TACTICS)
    if not isinstance(data.get("tactics"), str):  # Tactics by side name sides that are gone.
        data["tactics"] = tactics
    if places:
        data["places"] = {"ford": {"bank": "near", "ridge": random.choice(["far", "distant"])}}

    def combatant(name: str) -> dict[str, Any]:
        sheet = without(random.choice(sheets), "at", "now", "count", "arrives", "hidden")
        nudged = _nudged(sheet, random)
        with suppress(EncounterError):
            loads(json.dumps(data | {"sides": {s: [nudged | {"name": s}] for s in "AB"}}))
            sheet = nudged
        return sheet | {
            "name": name,
            "count": random.choice([1, 1, 1, 2]),
            "arrives": random.choice([1] * 7 + [2]),
            "hidden": random.random() < 0.1,
            "at": random.choice(places[:1] * 3 + places) if places else None,
        }

    sides = ("Red", "Blue", "Green")[: random.choice([2, 2, 2, 3])]
    cast = {s: [combatant(f"{s} {n}") for n in "ABC"[: random.randint(1, 3)]] for s in sides}
    plain = data | {"sides": cast}
    if random.random() < 0.5:
        with suppress(EncounterError):  # A goal may be one that can never be met.
            return loads(json.dumps(with_situation(rules, plain, places, random)))
    return loads(json.dumps(plain))


def _nudged(value: Any, random: Random) -> Any:
    if isinstance(value, dict):
        return {key: _nudged(item, random) for key, item in value.items()}
    if isinstance(value, str) and value.isdecimal() and random.random() < 0.2:
        return str(max(0, int(value) + random.randint(-2, 2)))
    return value


def _rulings(rules: AnyRuleset, random: Random) -> dict[str, object]:
    chosen = {}
    for name, schema in rules.rulings.model_json_schema().get("properties", {}).items():
        values = schema.get("enum") or ([True, False] if schema.get("type") == "boolean" else [])
        if "minimum" in schema and "maximum" in schema:
            values = range(schema["minimum"], schema["maximum"] + 1)
        # With many of the game's own numbers changed at once, little would happen in a fight.
        if values and random.random() < (0.1 if STATED in schema else 0.5):
            chosen[name] = random.choice(values)
    return chosen


def random_move(state: State, random: Random) -> Move | None:
    """A legal move, now and then by someone whose turn it is not. None if a few tries find none."""
    for _ in range(12):
        who = random.choice(state.active if random.random() < 0.85 else state.cast)
        attack = who.attacks and random.random() < 0.4
        names = list(state.rules.attack_names(who)) if attack else []
        names = [*names, *(a.name for a in who.attacks)] if attack else list(who.actions)
        move = Move(who, random.choice(names))
        move = move._replace(settings=tuple(_settings(move, random)))
        with suppress(MalformedError):
            move = _aimed(move, who, random)
            if objection(move) is None:
                return move
    return None


def _settings(move: Move, random: Random) -> Iterator[tuple[str, str]]:
    for name, setting in action_of(move).settings.items():
        if not setting.text and random.random() < 0.1:
            near_zero = range(max(setting.low, -2), min(setting.high, 2) + 1)
            yield name, str(random.choice(setting.words or near_zero or (setting.low,)))


def _aimed(move: Move, who: Combatant, random: Random) -> Move:
    action, state = action_of(move), who.state
    if action.aim == "place":
        return move._replace(place=random.randrange(len(state.places.names)))
    if action.aim == "nobody" or (action.target_optional and random.random() < 0.3):
        return move
    number = random.randint(1, min(3, len(state.cast))) if action.area else 1
    return move._replace(targets=tuple(random.sample(state.cast, number)))


def random_reply(prompt: Choice | Throw, random: Random) -> str:
    if isinstance(prompt, Throw):
        return " ".join(
            map(str, prompt.roll.expression.throw(lambda dice: random.choice(dice.faces)))
        )
    if prompt.among and random.random() < 0.5:
        return written(tuple(random.sample(prompt.among, random.randint(1, len(prompt.among)))))
    return random.choice(prompt.options)
