"""What `rules`, `examples` and `bestiary` print."""

from fracas.api.bestiaries import Foe
from fracas.api.games import Example, GameInfo, own_games_folder
from fracas.cli.show.output import Cell, grid, say, styled
from fracas.text import counted, plain


def show_faults(faults: list[str]) -> None:
    for fault in faults:
        say(f"Warning: {fault}", "yellow", error=True)


def show_games(games: list[GameInfo]) -> None:
    grid([styled(game["name"], "bold"), game["title"], game["credit"]] for game in games)
    say("`fracas rules NAME` lists a game's rulings and questions. Fracas is unofficial.", "dim")
    say(f"A game or a variant of your own goes in {own_games_folder()}", "dim")


def _show_rulings(game: GameInfo, *, stated: bool) -> None:
    rows: list[list[Cell]] = []
    for name, ruling in game["rulings"].items():
        default, about = plain(ruling["default"]), ruling["about"]
        if isinstance(ruling["default"], dict):  # It would widen the column for every row.
            default, about = "", f"{about} By default, {default}."
        if ruling["stated"] == stated:
            rows.append([styled(name, "bold"), default, ruling["allowed"], about])
    grid(rows, ("ruling", "default", "allowed", ""))


def show_game(game: GameInfo) -> None:
    say(f"{game['title']}  {game['credit']}", "bold")
    say()
    say("Rulings: change one under `rulings` in the file, or with --ruling NAME=VALUE.")
    _show_rulings(game, stated=False)
    if any(ruling["stated"] for ruling in game["rulings"].values()):
        say()
        say("The game's own numbers: for a house rule, change one in the same way.")
        _show_rulings(game, stated=True)
    say()
    say(
        "Questions: fix an answer with --choose [WHO:]QUESTION=OPTION. "
        "An aside comes only on request."
    )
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


def show_examples(found: list[Example]) -> None:
    grid([styled(e["name"], "bold"), e["title"], e["ruleset"], e["sides"]] for e in found)
    say("Use one wherever a FILE goes.", "dim")


def show_foes(found: list[Foe], numbers: list[str], of: int) -> None:
    rows: list[list[Cell]] = [
        [styled(foe.name, "bold"), "yours" * foe.kept, str(foe.rank or ""), foe.role, foe.about]
        for foe in found
    ]
    grid(rows, ("name", "", "rank", "role", ""))
    for line in numbers:
        say(f"    {line}")
    say(f"{len(found)} of {counted(of, 'foe')}.")
    if not all(foe.kept for foe in found):
        say(
            "Any not marked as yours is made up for Fracas, and unofficial. An encounter with "
            "`include: bestiary` can use it by name.",
            "dim",
        )
