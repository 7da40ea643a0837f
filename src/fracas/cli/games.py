"""What `rules` and `examples` print."""

from typing import Any

import fracas
from fracas.cli.output import grid, plain, say, styled
from fracas.engine.ruleset import AnyRuleset
from fracas.files import examples as shipped


def _allowed(schema: dict[str, Any]) -> str:
    if schema.get("type") == "boolean":
        return "true, false"
    if "minimum" in schema and "maximum" in schema:
        return f"{schema['minimum']} to {schema['maximum']}"
    return ", ".join(map(str, schema.get("enum", ())))


def describe(rules: AnyRuleset) -> dict[str, Any]:
    schemas = rules.rulings.model_json_schema().get("properties", {})
    return {
        "name": rules.name,
        "title": rules.title,
        "credit": rules.credit,
        "tracks": [track.name for track in rules.shown],
        "terms": rules.terms,
        "rulings": {
            name: {
                "default": default,
                "allowed": _allowed(schemas[name]),
                "about": schemas[name].get("description", ""),
            }
            for name, default in rules.rulings().model_dump(mode="json").items()
        },
        "questions": [
            {
                "name": question.name,
                "asked_of": question.asked_of,
                "options": question.options,
                "any_dice": question.any_dice,
                "aside": question.aside,
            }
            for question in rules.questions
        ],
    }


def show_games(games: list[dict[str, Any]]) -> None:
    grid([styled(game["name"], "bold"), game["title"], game["credit"]] for game in games)
    say("`fracas rules NAME` lists a game's rulings and questions. Fracas is unofficial.", "dim")


def show_game(game: dict[str, Any]) -> None:
    say(f"{game['title']}  {game['credit']}", "bold")
    say()
    say("Rulings: change one under `rulings` in the file, or with --ruling NAME=VALUE.")
    grid(
        (
            [styled(name, "bold"), plain(ruling["default"]), ruling["allowed"], ruling["about"]]
            for name, ruling in game["rulings"].items()
        ),
        ("ruling", "default", "allowed", ""),
    )
    say()
    say("Questions: fix an answer with --choose QUESTION=OPTION. An aside comes only on request.")
    grid(
        (
            [
                styled(question["name"], "bold"),
                question["asked_of"] + (" (aside)" if question["aside"] else ""),
                ", ".join(question["options"]) + (", or any faces" if question["any_dice"] else ""),
            ]
            for question in game["questions"]
        ),
        ("question", "asked of", "options"),
    )


def examples() -> list[dict[str, str]]:
    found = []
    for name in shipped.examples():
        encounter = fracas.load(shipped.PREFIX + name)
        sizes = " against ".join(str(len(members)) for members in encounter.sides.values())
        found.append(
            {
                "name": shipped.PREFIX + name,
                "title": encounter.title,
                "ruleset": encounter.ruleset,
                "sides": sizes,
            }
        )
    return found


def show_examples(found: list[dict[str, str]]) -> None:
    grid([styled(e["name"], "bold"), e["title"], e["ruleset"], e["sides"]] for e in found)
    say("Use one wherever a FILE goes.", "dim")
