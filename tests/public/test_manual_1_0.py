"""A program that follows the manual of release 1.0 still works.

Whatever does not is listed in `GONE`, and the changelog must give its upgrade step.
`shown-since.txt` has the names and routes that the manual came to show later. Those stay too.
"""

import io
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path

import pytest
import typer
from fastapi.testclient import TestClient

import fracas
from fracas.api.links import gm_link
from fracas.cli.app import app
from fracas.cli.main import main
from fracas.engine.questions import Choice
from fracas.play.language.lines import VERBS
from fracas.play.language.verbs import SHORT
from fracas.web.state import ServerState

ROOT = Path(__file__).parents[2]
RELEASE = Path(__file__).with_name("release-1.0")
#: What was taken away, and the words by which the changelog names it.
GONE = {
    "GET /fights/{id}/sequel": "/fights/{id}/sequel",
    "fracas.authoring.Effect.extra": "`extra`",
}


def read(name):
    return (RELEASE / name).read_text(encoding="utf-8")


def promised(name):
    return [line for line in read(name).splitlines() if line not in GONE]


def shown_since(*, routes):
    lines = Path(__file__).with_name("shown-since.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if (" /" in line) == routes]


def examples(language):
    """By page. Each run is cut to a few fights, since only its working is in question."""
    pages = {}
    for page in read("examples.md").split("\n## ")[1:]:
        small = re.sub(r"\b(50|100|200|300)\b(?!%)", "4", page) if language != "yaml" else page
        if found := re.findall(rf"^```{language}\n(.*?)^```", small, re.DOTALL | re.MULTILINE):
            pages[page.partition("\n")[0]] = found
    return pytest.mark.parametrize("blocks", pages.values(), ids=list(pages))


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    def run(line, typed=""):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", shlex.split(line, comments=True))
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        try:
            main()
        except SystemExit as stop:
            assert not stop.code, (line, capsys.readouterr().err)
        return capsys.readouterr().out

    return run


@pytest.fixture
def gm(app_for):
    pool = ThreadPoolExecutor(1)
    served = app_for(ServerState(lambda: pool, lambda: pool, None, None))
    headers = {"Authorization": f"Bearer {gm_link().token}"}
    with pool:
        yield TestClient(served, base_url="http://127.0.0.1/api/v1", headers=headers)


def lacking(data, paths):
    """Those of the dotted paths that are not in the JSON. `*` is any one item of a list or map."""

    def has(value, keys):
        if keys[:1] == ["*"]:
            items = value.values() if isinstance(value, dict) else value
            return bool(items) and all(has(item, keys[1:]) for item in items)
        return not keys or (keys[0] in value and has(value[keys[0]], keys[1:]))

    return [path for path in paths.split() if not has(data, path.split("."))]


def test_the_changelog_has_a_step_for_all_that_is_gone():
    changelog = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    steps = changelog.partition("Upgrading")[2]
    assert [words for words in GONE.values() if words not in steps] == []


@examples("python")
def test_its_python_runs(blocks):
    for code in blocks:
        exec(compile(code.replace("range(2)", "range(1)"), "examples.md", "exec"), {})


@examples("console")
def test_its_commands_run(blocks, run):
    for line in "".join(blocks).splitlines():
        run(line.removeprefix("$ "))


@examples("yaml")
def test_its_encounters_load(blocks):
    assert [fracas.loads(text).warnings for text in blocks] == [()] * len(blocks)


@pytest.mark.parametrize("file", sorted((RELEASE / "starters").iterdir()), ids=lambda f: f.stem)
def test_its_starters_play(file):
    encounter = fracas.load(file)
    assert encounter.warnings == ()
    assert encounter.start(seed=1, auto=True, tactics="simple").view().outcome


def test_its_python_names_are_there():
    duel = fracas.load("example:first-blood")
    fight = duel.start(seed=1)
    table, who = fight._session.live.now(), fight._session.live.state.cast[0]
    # These get their members only as they are made.
    made = {
        "Action": who.attacks[0],
        "AmbiguousError": fracas.AmbiguousError("Which?", ["this", "that"]),
        "Choice": Choice(table, who, who.state.rules.questions[0], (), ()),
        "Combatant": who,
        "Encounter": duel,
        "EncounterError": fracas.EncounterError([]),
        "Fight": fight,
        "Ruleset": who.state.rules,
        "Table": table,
        **dict.fromkeys(("Counter", "Health", "Track"), who.state.rules.tracks[0]),
    }

    def is_there(line):
        found = re.fullmatch(r"(fracas(?:\.authoring|\.testing)?)\.(\w+)\.?(\w*)", line)
        module, name, member = import_module(found[1]), found[2], found[3]
        thing = made.get(name) or getattr(module, name)
        fields = getattr(thing, "__dataclass_fields__", ())
        return name in module.__all__ and (not member or member in fields or hasattr(thing, member))

    lines = promised("python.txt") + shown_since(routes=False)
    assert [line for line in lines if not is_there(line)] == []


def test_its_commands_flags_and_words_at_the_table_are_there():
    root, now = typer.main.get_command(app), {f"table {word}" for word in (*VERBS, *SHORT)}
    commands = {"fracas": root, **{f"fracas {name}": own for name, own in root.commands.items()}}
    for name, command in commands.items():
        flags = (flag for given in command.params for flag in (*given.opts, *given.secondary_opts))
        now |= {name, *(f"{name} :: {flag}" for flag in flags)}
    lines = (re.sub(" (VALUE|required)", "", line) for line in promised("commands.txt"))
    assert {line for line in lines if not re.search(" argument | in ", line)} - now == set()


def test_grey_taverns_words_at_the_table_work():
    fight = fracas.load("example:last-word").start(seed=1)
    fight.do("!Tamsin: save jab cutting shredding persuasion")
    assert "jab" in [action.name for action in fight.actions("Tamsin")]


def test_the_json_of_its_commands_has_the_same_keys(run):
    def lacks(command, paths):
        return lacking(json.loads(run(f"fracas {command} --json")), paths)

    duel, few = "example:first-blood", "-n 4 --seed 1 --tactics simple"
    sim = """fights seed exact stopped wins.*.rate draws.low party_down.high rounds.mean difficulty
        verdict combatants.*.side combatants.*.dealt.mean combatants.*.taken.low combatants.*.used
        combatants.*.down.rate combatants.*.fled.rate lengths downs notable.typical notable.worst
        notable.best title tactics rulings choose"""
    assert lacks(f"sim {duel} {few}", sim) == []
    tried = "value win.rate reached was verdict tried.*.value tried.*.fights tried.*.win.rate"
    assert lacks(f"balance {duel} --vary Rival.hp=1..4 --win 80% {few}", tried) == []
    both = """labels first.wins second.wins difference.win.mean difference.party_down.low
        difference.rounds.high verdict"""
    assert lacks(f"compare {duel} {duel} {few}", both) == []
    cells = [
        "values",
        "fights",
        "win.rate",
        "draws.rate",
        "party_down.rate",
        "rounds.mean",
        "difficulty",
    ]
    swept = " ".join(["axes", *(f"cells.*.{key}" for key in cells)])
    assert lacks(f"sweep {duel} --vary Rival.hp=3,4 {few}", swept) == []
    assert lacks("odds 2d6", "expression distribution.2 mean") == []
    odds = "after.*.tracks after.*.effects after.*.down chances rulings tactics"
    assert lacks(f"odds {duel} Pell rapier Dame", odds) == []
    assert lacks(f"odds {duel} Pell all Dame", "attacks.*.after best.action best.after") == []
    played = run(f"fracas play {duel} --seed 1 --json", "note Dawn\nodds 2d6\nfrobnicate\n")
    replies = map(json.loads, played.splitlines()[-3:])
    assert list(map(lacking, replies, ["log view", "odds", "error"])) == [[], [], []]


def test_its_routes_and_todays_are_there(gm):
    def plain(route):
        return re.sub(r"\{\w+\}", "{}", route.replace("/api/v1", ""))

    paths = gm.get("/openapi.json").json()["paths"]
    now = {plain(f"{method.upper()} {path}") for path in paths for method in paths[path]}
    today = (ROOT / "docs/http.md").read_text(encoding="utf-8")
    routes = promised("routes.txt") + shown_since(routes=True)
    routes += re.findall(r"`((?:GET|POST|PATCH|DELETE) /[^`?]+)", today)
    assert [route for route in routes if plain(route) not in now] == []


def test_its_bot_runs_a_fight(gm):
    path = f"/fights/{gm.post('/fights', json={'example': 'first-blood', 'seed': 1}).json()['id']}"
    picture = gm.get(path).json()
    assert lacking(picture, "version view.prompt view.actor view.outcome hand log") == []
    while not picture["view"]["outcome"]:
        line = "" if picture["view"]["prompt"] else "next"
        if line and (attack := picture["hand"]["actions"][0])["targets"]:
            line = "next" if attack["objection"] else f"{attack['name']} {attack['targets'][0]}"
        command = {"line": line, "version": picture["version"]}
        reply = gm.post(f"{path}/commands", json=command).json()
        assert lacking(reply, "told picture") == []
        picture = reply["picture"]
    repeated = gm.post(f"{path}/commands", json=command)
    assert (repeated.status_code, repeated.json()["error"]) == (409, "stale")


def test_its_seat_plays(gm):
    fight = fracas.load("example:duel-on-the-bridge").start(seed=7, save="bridge")
    for line in ("auto Raiders", "dice typed Party", "ask overexert for Party"):
        fight.do(line)
    links = gm.get(f"/fights/{fracas.fights()[0].id}/links").json()
    token = {"token": next(link["token"] for link in links if link["seat"])}
    del gm.headers["Authorization"]
    assert gm.get("/me", params=token).json()["role"] == "seat"
    picture, sent = gm.get("/table", params=token).json(), set()
    while not picture["view"]["outcome"]:
        if prompt := picture["view"]["prompt"]:
            command = {"answer": prompt["options"][0]} if prompt["options"] else {"dice": ""}
        elif picture["hand"]["actions"][0]["objection"]:
            command = {"end_turn": True}
        else:
            command = {"action": "axe", "targets": ["Captain"], "settings": {}}
        sent.add(next(iter(command)))
        body = command | {"version": picture["version"]}
        picture = gm.post("/table/commands", params=token, json=body).raise_for_status().json()
    assert sent >= {"action", "answer", "dice"}


PLUG_IN = """
import fracas
from fracas.testing import check_ruleset

check_ruleset("plain20", seeds=[1])
orcs = fracas.load("plain20/starter.yaml")
print(orcs.odds("Knight", "sword", "Orc 1").chances["hits"], orcs.simulate(4, seed=1).fights)
"""


def test_its_plug_in_game_works(tmp_path):
    """In a process of its own, since installed games are looked up once."""
    installed = tmp_path / "plain20-1.0.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Name: plain20\nVersion: 1.0\n")
    (installed / "entry_points.txt").write_text("[fracas.rulesets]\nplain20 = plain20:Plain20\n")
    paths = [str(tmp_path), str(RELEASE), *filter(None, [os.environ.get("PYTHONPATH")])]
    done = subprocess.run(
        [sys.executable, "-B", "-c", PLUG_IN],
        cwd=RELEASE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(paths)},
        capture_output=True,
        text=True,
    )
    assert (done.stderr, done.stdout.split()) == ("", ["13/20", "4"])
