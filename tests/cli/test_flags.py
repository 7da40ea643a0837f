"""A flag that is accepted is applied."""

import json

import pytest
import typer
from games import fighter

import fracas
from fracas.cli.app import app

DUEL, FORD, FEW = "example:first-blood", "example:toll-at-the-ford", ("-n", "20", "--seed", "1")
OPTIONS = [
    pytest.param(name, option, id=f"{name} {option.opts[0]}")
    for name, command in typer.main.get_command(app).commands.items()
    for option in command.params
    if option.param_type_name == "option" and not option.is_flag
]
#: What each command that reads a file needs besides.
READING = {
    "sim": FEW,
    "balance": ("--vary", "Foe.hp=3..4", *FEW),
    "compare": ("--vary", "Foe.hp=3,4", *FEW),
    "sweep": ("--vary", "Foe.hp=3,4", *FEW),
    "odds": ("Foe", "sword", "Ann"),
    "play": ("--seed", "1", "--dice", "typed"),
}
#: For each flag that can repeat, two uses that contradict each other.
CLASHES = {
    "--tactics": ("simple", "random"),
    "--ruling": ("move_cost=2", "Move Cost=3"),
    "--choose": ("risk=all", "Risk=none"),
    "--with": ("dice=1", "dice=2"),
    "--set": ("Ann.hp=3", "ann.HP=4"),
    "--vary": ("Ann.hp=3,4", "Party.hp=5,6"),
}
CONTRADICTIONS = ("two values", "only one of", "would undo")
#: For each of those that add up, two uses that cannot both be met, and what is then said.
SUMS = {
    "--require": (("Ogre x2", "Rat x2"), "4 are required, and the cap is 3 foes"),
    "--bar": (("Ogre", "Rat"), "They are all barred"),
    "--and": (("1d0", "1d6"), "'1d0'"),
    "--show": (("at-least", "at-most"), "shown in one way"),
}


def write(folder, name="duel", **ann):
    sides = {"Party": [fighter("Ann", **ann)], "Foes": [fighter("Foe")]}
    (folder / f"{name}.json").write_text(json.dumps({"ruleset": "aspect", "sides": sides}))
    return f"{name}.json"


@pytest.mark.parametrize(("command", "option"), OPTIONS)
def test_no_flag_loses_the_first_of_two_values(command, option, run, tmp_path):
    flag, other = option.opts[0], option.opts[-1]
    if not option.multiple:
        code, out, err = run(command, flag, "1", other, "2")
        assert (code, out) == (2, "")
        assert flag in err
        assert "given '1' and '2'" in err
        return
    besides = READING | {"serve": ("--no-browser", "--port", "0")}
    besides["build"] = ("--win", "50%", "--cap", "3", "--from", "foes.json", "--out", "new.yaml")
    (tmp_path / "foes.json").write_text(json.dumps([fighter("Ogre"), fighter("Rat")]))
    rest = () if flag == "--vary" and command != "odds" else besides.get(command, ())
    (first, second), *whys = SUMS.get(flag) or (CLASHES[flag], *CONTRADICTIONS)
    subject = ("2d6",) if flag in ("--and", "--show") else (write(tmp_path), *rest)
    code, out, err = run(command, *subject, flag, first, flag, second)
    assert (code, out) == (2, "")
    assert any(why in err for why in whys)


def test_the_same_twice_is_once(run):
    assert run("roll", "9d20", "--seed", "4", "--seed=4", "--json", "--json") == run(
        "roll", "9d20", "--seed", "4", "--json"
    )
    twice = ("--choose", "risk=all", "--choose", "Risk=ALL", *("--tactics", "simple") * 2)
    data = run("sim", DUEL, *FEW, *twice, "--json").json
    assert (data["choose"], data["tactics"]) == ({"risk": "all"}, "simple")


def test_tactics_for_the_same_ones_combine(run):
    flags = ("weakest", "flee 25%", "Rival=simple", "rival=flee=50%")
    data = run("sim", DUEL, *FEW, *(w for f in flags for w in ("--tactics", f)), "--json").json
    assert data["tactics"] == "smart, weakest, flee 25% (Party); simple, flee 50% (Rival)"


@pytest.mark.parametrize(
    ("args", "why"),
    [
        (("sim", "--tactics", "flee 25%", "--tactics", "flee 50%"), "flee 25% and flee 50%"),
        (("sim", "--tactics", "Party="), "takes NAME or WHO=NAME"),
        (("sim", "--set", "Brann.might=+1"), "`Brann.might+=1`"),
        (("sweep", "--vary", "Brann.might=+0..+2"), "`Brann.might+=0..2`"),
        (("compare", "--vary", "Brann.might=+0,+1"), "`Brann.might+=0,1`"),
        (("balance", "--vary", "Brann.might=-1..+3"), "`Brann.might+=-1..3`"),
        (("sim", "--ruling", "actions_per_turn=+1"), "takes the value itself"),
        (("sim", "--ruling", "actions_per_turn+=1"), "takes the value itself"),
        (("sim", "--ruling", "success_face=5", "--set", "success_face=4"), "would undo"),
        (("compare", "--ruling", "success_face=5", "--vary", "success_face=4,6"), "would undo"),
        (("sweep", "--set", "Brann.life=5", "--vary", "Party.life=4,6"), "would undo"),
        (("sim", "--csv", "out", "--html", "./out"), "the same place"),
        (("sim", "--log", "7", "-n", "6", "--seed", "1"), "has no fight 7"),
        (("play", "--auto", "--dice", "typed"), "Fracas rolls every die"),
        (("sim", "--replace-party"), "needs --after"),
        (("sim", "--after", "nothing"), "No saved fight"),
        (
            (
                "odds",
                "Brann",
                "axe",
                "Hexer",
                "--with",
                "defense=take",
                "--choose",
                "defence=dodge",
            ),
            "two answers",
        ),
    ],
)
def test_refusals(args, why, run):
    code, out, err = run(args[0], FORD, *args[1:])
    assert (code, out) == (2, "")
    assert why in err


def test_python_refuses_two_spellings_too():
    ford = fracas.load(FORD)
    with pytest.raises(fracas.MalformedError, match="two answers"):
        ford.simulate(1, choose={"defense": "take", "Defence": "dodge"})
    with pytest.raises(fracas.MalformedError, match="twice for 'party'"):
        ford.simulate(1, tactics={"Party": "simple", "party": "weakest"})


def test_an_answer_that_is_a_name_is_spelt_as_the_file_has_it():
    abbot = fracas.load("example:thorn-abbot")
    assert abbot._choices({"target": "corm"}) == {"target": "Corm"}
    with pytest.raises(fracas.MalformedError, match="Did you mean 'Corm'"):
        abbot.simulate(1, choose={"target": "Crom"})


def test_an_answer_given_with_the_action_leaves_the_other_options_their_own_odds(run):
    def options(flag):
        out = run("odds", FORD, "Brann", "axe", "Hexer", flag, "defense=take").out
        return out.partition("If whoever is asked")[2].partition("Tactics:")[0]

    assert options("--with") == options("--choose") != ""


def test_compare_what_is_added(run):
    added = run("compare", FORD, "--vary", "Brann.might+=0,1", *FEW, "--json").json
    plain = run("compare", FORD, "--vary", "Brann.might=5,6", *FEW, "--json").json
    assert added["labels"] == ["Brann.might+=0", "Brann.might+=1"]
    assert added["difference"] == plain["difference"]


def test_exact_says_which_flags_play_no_part(run, tmp_path):
    line = ("sim", write(tmp_path, hp=3), "--exact", "--tactics", "simple")
    assert "play no part" in run(*line, "--seed", "1").out
    assert "play no part" not in run(*line).out
    assert run(*line, *FEW, "--json").json["exact"]


def without_titles(data):
    if isinstance(data, dict):
        return {key: without_titles(value) for key, value in data.items() if key != "title"}
    return data


@pytest.mark.parametrize(
    ("command", "more"),
    [
        *((command, ()) for command in READING if command != "play"),
        ("sim", ("--exact",)),
        ("sim", ("--log", "worst")),
        ("sim", ("--jobs", "2")),
    ],
)
def test_after_and_set_are_as_if_the_file_said_so(command, more, run, tmp_path):
    fresh = write(tmp_path)
    run("play", fresh, "--name", "first", "--dice", "typed", typed=["damage Ann 7"])
    changes = {} if command == "odds" else {"evasion": 12}
    flags = ("--after", "first", *("--set", "Party.evasion+=2") * len(changes))
    rest = (*READING[command], *more, "--tactics", "simple", "--json")
    written = run(command, write(tmp_path, "hurt", now={"hp": 2}, **changes), *rest).json
    assert without_titles(run(command, fresh, *flags, *rest).json) == without_titles(written)
    assert without_titles(run(command, fresh, *rest).json) != without_titles(written)


@pytest.mark.parametrize("command", READING)
def test_a_files_warnings_are_shown_once_and_leave_json_clean(command, run, tmp_path):
    code, out, err = run(command, write(tmp_path, weapons={}), *READING[command], "--json")
    assert (code, err) == (0, "Warning: duel.json, line 1: Ann has no attack.\n")
    assert json.loads(out)


def test_serve_shows_them_too_and_so_does_its_fight(run, tmp_path, monkeypatch):
    monkeypatch.setattr("fracas.web.server.run", lambda listener, *_, **__: listener.close())
    assert "Ann has no attack" in run("serve", write(tmp_path, weapons={}), "--port", "0").err
    assert fracas.resume("duel").log()[0].text == "Warning: Ann has no attack."


@pytest.mark.parametrize("command", ["roll", "odds"])
@pytest.mark.parametrize("words", [("1d20", "-2d4kh1"), ("-1d4",), ("-d6",), ("-2d4kh1", "+9")])
def test_dice_that_look_like_flags(command, words, run):
    seeded = ("--seed", "1") if command == "roll" else ()
    as_one = run(command, *seeded, "--json", "--", " ".join(words)).json
    assert run(command, *words, *seeded, "--json").json == as_one


@pytest.mark.parametrize("words", [("roll", "-h"), ("odds", "1d6", "-h"), ("roll", "--help")])
def test_help_is_still_help(words, run):
    assert run(*words).out.startswith(f"Usage: fracas {words[0]}")
