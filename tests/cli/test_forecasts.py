"""sim, balance, compare and sweep, and the files that they write."""

import csv
import io
import json
import os
import re
import signal
import subprocess
import sys
from html.parser import HTMLParser

import pytest
from games import fighter

import fracas
from fracas.engine import is_compiled

DUEL, FEW = "example:first-blood", ("-n", "60", "--seed", "1")
HOSTILE = "=1+1 <script>[red]"


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attrs)

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def hostile(tmp_path):
    sides = {HOSTILE: [fighter(f"{HOSTILE} ë")], "Foes": [fighter("Foe")]}
    file = tmp_path / "hostile.json"
    file.write_text(json.dumps({"ruleset": "aspect", "title": HOSTILE, "sides": sides}))
    return str(file)


def test_version_says_which_is_running(run):
    assert run("--version").out.endswith("(compiled)\n" if is_compiled() else "(pure Python)\n")
    assert is_compiled() == (os.environ.get("FRACAS_COMPILE") == "yes")


def test_sim_names_what_it_assumed(run):
    flags = ("--tactics", "flee=25%", "--tactics", "Rival=simple", "--choose", "risk=all")
    out = run("sim", DUEL, *FEW, *flags, "--ruling", "move_cost=2").out
    assert "The party wins about" in out
    assert "Tactics: smart, flee 25% (Party); simple (Rival), risk=all." in out
    assert "move_cost=2" in out


def test_sim_says_what_it_hangs_on_in_every_format(run, tmp_path):
    sides = {"Party": [fighter("Ann")], "Foes": [{"name": "Sack", "hp": 1, "evasion": 1}]}
    (tmp_path / "sack.json").write_text(json.dumps({"ruleset": "aspect", "sides": sides}))
    flags = ("sim", "sack.json", "-n", "30", "--enemies", "careless")
    out = run(*flags, "--try-rulings", "--csv", "out.csv", "--html", "out.html").out
    page = Page((tmp_path / "out.html").read_text(encoding="utf-8")).text
    for said in ("played carelessly", "smart, no plan", "the losers are all down", "No ruling"):
        assert said in out and said in page
    assert "its enemies are careless" in out
    rows = csv.reader(io.StringIO((tmp_path / "out.csv").read_text(encoding="utf-8-sig")))
    assert {"ending", "plan", "wins if played", "rulings tried"} <= {row[0] for row in rows}
    solved = json.loads(run(*flags, "--exact", "--json").out)
    assert solved["play"]["simple"]["win"] == solved["endings"][0]["share"]
    assert solved["play"]["smart"]["win"] == solved["wins"]["Party"]


def test_sim_takes_a_saved_fight_from_where_it_stands(run, tmp_path):
    fight = fracas.load(DUEL).start(save="duel", seed=1, choose={"risk": "none"}, tactics="simple")
    fight.do("damage Dame 5")
    version, few = fight.version, ("-n", "20", "--seed", "1")
    data = run("sim", "duel", *few, "--json").json
    assert data["wins"]["Party"]["rate"] == fight.simulate(20, seed=1).win.rate
    assert data["title"].endswith("from round 1") and "in all." in data["verdict"]
    assert data["combatants"]["Pell"]["dealt"]["mean"] <= 2
    solved = run("sim", "duel", "--exact", "--ruling", "move_cost=2", "--json").json
    assert solved["rulings"]["move_cost"] == 2
    assert data["rounds"]["low"] - 0.3 < solved["rounds"]["mean"] < data["rounds"]["high"] + 0.3
    assert "Winner: Party" in run("sim", "duel", *few, "--log", "best").out
    assert not fight.refresh() and fight.version == version

    for flags, why in [
        (("duel", "--set", "Pell.hp=3"), "--set changes a file"),
        (("duel", "--after", "duel"), "are for a file"),
        (("duel", "--ruling", "Pell.hp=3"), "is not a ruling"),
        (("dual",), "There is no file 'dual'. No saved fight is called 'dual'. Did you mean"),
    ]:
        code, out, err = run("sim", *flags)
        assert code and not out and why in err
    fight.do("end")
    assert "The fight is over" in run("sim", "duel").err

    sides = {"Party": [fighter("Ann")], "Foes": [fighter("Foe")]}
    (tmp_path / "duel").write_text(json.dumps({"ruleset": "aspect", "sides": sides}))
    _, out, err = run("sim", "duel", "-n", "1")
    assert "Ann" in out and "not the saved fight" in err


def test_sim_opens_a_fight_as_a_log(run):
    number = run("sim", DUEL, *FEW, "--json").json["notable"]["worst"]
    worst = run("sim", DUEL, *FEW, "--log", "worst", "--json").json
    assert worst == run("sim", DUEL, "--seed", "1", "--log", str(number), "--json").json
    assert "Winner: Rival" in run("sim", DUEL, *FEW, "--log", "worst").out


def test_the_csv_holds_the_figures_of_the_json(run):
    data = run("sim", DUEL, *FEW, "--json").json
    rows = list(csv.DictReader(io.StringIO(run("sim", DUEL, *FEW, "--csv", "-").out)))
    figures = {(row["measure"], row["who"], row["what"]): row for row in rows}
    assert float(figures["wins", "Party", ""]["low"]) == data["wins"]["Party"]["low"]
    rapier = data["combatants"]["Pell"]["used"]["rapier"]
    assert float(figures["used", "Pell", "rapier"]["value"]) == rapier["mean"]


@pytest.mark.parametrize(
    "command",
    [
        ("sim",),
        ("sim", "--exact", "--tactics", "simple"),
        ("balance", "--vary", "Foe.hp"),
        ("compare", "--vary", "Foe.hp=3,4"),
        ("sweep", "--vary", "Foe.hp=3,4"),
        ("sweep", "--vary", "Foe.hp=3,4", "--vary", "risk_dice=off,on"),
    ],
    ids=" ".join,
)
def test_names_stay_text_and_a_page_needs_nothing_else(command, hostile, run, tmp_path):
    done = run(command[0], hostile, *command[1:], *FEW, "--csv", "out.csv", "--html", "out.html")
    assert (done.code, done.err) == (0, "Wrote out.csv.\nWrote out.html.\n")
    page = Page((tmp_path / "out.html").read_text(encoding="utf-8"))
    assert not page.tags & {"script", "link", "img"}
    assert not page.attributes & {"src", "href"}
    assert "Tactics: " in page.text
    if command[0] != "compare":
        assert HOSTILE in page.text
        assert HOSTILE in done.out
    rows = list(csv.reader(io.StringIO((tmp_path / "out.csv").read_text(encoding="utf-8-sig"))))
    assert len({len(row) for row in rows}) == 1
    assert not [cell for row in rows for cell in row if cell.startswith("=")]


@pytest.mark.parametrize("rate", ["0.8", "80%", "80"])
def test_balance(rate, run):
    data = run("balance", DUEL, "--vary", "Rival.hp=1..9", "--win", rate, *FEW, "--json").json
    assert data["target"] == 0.8
    assert data["win"] == next(t["win"] for t in data["tried"] if t["value"] == data["value"])


def test_compare_two_files_or_two_values(run):
    files = run("compare", DUEL, "example:last-word", *FEW, "--json").json
    assert (files["labels"], files["fights"]) == ([DUEL, "example:last-word"], 60)
    rates = [files[which]["wins"]["Party"]["rate"] for which in ("first", "second")]
    assert files["difference"]["win"]["mean"] == pytest.approx(rates[1] - rates[0])
    ruled = run(
        "compare", "example:bell-and-ember", "--vary", "fatigue=off,on", *FEW, "--json"
    ).json
    assert [ruled[which]["rulings"]["fatigue"] for which in ("first", "second")] == [False, True]


@pytest.mark.parametrize(
    ("args", "why"),
    [
        (("sim", "-n", "0"), "from 1 to 100,000,000"),
        (("sim", "--jobs", "0"), "from 1 to 61"),
        (("sim", "--log", "7"), "needs the --seed"),
        (("sim", "--log", "wurst"), "Did you mean 'worst'"),
        (("sim", "--log", "worst", "--exact"), "without --exact"),
        (("sim", "--try-rulings", "--exact"), "Leave out --exact"),
        (("sim", "--enemies", "sly"), "careless"),
        (("sim", "--html", "nowhere/out.html"), "Cannot write"),
        (("sim", "--csv", "encounter.yaml"), "the file to write"),
        (("sim", "--json", "--csv", "-"), "the same place"),
        (("sim", "--tactics", "Pel=simple"), "Did you mean 'Pell'"),
        (("balance", "--vary", "Pell.hp", "--win", "most"), "as in 0.8 or 80%"),
        (("balance", "--vary", "Pell.hp", "--win", "120%"), "as in 0.8 or 80%"),
        (("compare",), "Give two files"),
        (("compare", DUEL, "--vary", "Pell.hp=1,2"), "Give two files"),
        (("compare", "--vary", "Pell.hp=1"), "two or more"),
        (("compare", "--vary", "Pell.hp=1..13"), "the most is 12"),
        (("compare", "example:last-word", "--set", "Pell.hp=3"), "example:last-word: There is no"),
        (("compare", "--vary", "Pell.hp=1,2", "--effort", "2"), "is for --exact"),
        (("sweep", "--vary", "Pell.hp=1,2", "--effort", "2"), "is for --exact"),
        (("sweep", "--vary", "Pell.hp=1..401", "--exact"), "at most 400"),
        (("sim", "--markdown", "encounter.yaml"), "as report.md"),
        (("sim", "--markdown", "-", "--csv", "-"), "the same place"),
    ],
)
def test_refusals(args, why, run):
    code, out, err = run(args[0], DUEL, *args[1:])
    assert (code, out) == (2, "")
    assert why in err


@pytest.mark.skipif(os.name == "nt", reason="It needs a terminal of its own, and a process group.")
def test_a_progress_bar_shows_and_ctrl_c_reports_what_there_is():
    screen, terminal = os.openpty()
    line = [sys.executable, "-m", "fracas", "sim", DUEL, "-n", "99999999", "--jobs", "2", "--json"]
    env = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(
        line, stdout=subprocess.PIPE, stderr=terminal, start_new_session=True, env=env
    ) as process:
        os.close(terminal)
        shown = b""
        while not re.search(rb"[1-9][0-9]* fights", shown):
            shown += os.read(screen, 4096)
        os.killpg(process.pid, signal.SIGINT)
        data = json.loads(process.communicate()[0])
    os.close(screen)
    assert (process.returncode, data["stopped"]) == (0, True)
    assert 0 < data["fights"] < 99_999_999
