import json

import pytest

import fracas

CLUB = "weapons: {club: {trait: might}}"
PARTY = f"ruleset: pathwalker\ntactics: simple\nsides:\n  Us: [{{name: Ann, life: 3, {CLUB}}}]\n"
ASKED = ("build", "party.yaml", "--from", "foes.yaml", "-n", "100", "--seed", "1", "--jobs", "1")


@pytest.fixture(autouse=True)
def files(tmp_path):
    (tmp_path / "party.yaml").write_text(PARTY)
    (tmp_path / "foes.yaml").write_text(f"- {{name: '[red]Twin', life: 3, {CLUB}}}")


@pytest.mark.parametrize("name", ["new.yaml", "new.json"])
def test_it_writes_the_encounter_and_gives_its_foes(run, tmp_path, name):
    result = run(*ASKED, "--win", "50%", "--cap", "1", "--out", name, "--json")
    built = json.loads(result.out)
    assert built["foes"] == {"[red]Twin": 1}
    exact = fracas.load(tmp_path / name).solve().win.rate
    assert built["win"]["rate"] == pytest.approx(exact, abs=0.15)
    assert fracas.load(tmp_path / name).sides["Enemies"] == ("[red]Twin",)
    assert (tmp_path / name).read_text().startswith("{") == name.endswith("json")


def test_it_says_so_if_it_falls_short(run):
    asked = (*ASKED, "--difficulty", "easy", "--cap", "2", "--out", "new.yaml", "--force")
    assert "is easy. The nearest is [red]Twin" in run(*asked).out
    result = run(*asked, "--json")
    assert (result.code, json.loads(result.out)["reached"]) == (0, False)
    assert "The nearest is" in result.err


def test_a_campaign_needs_no_file(run, tmp_path):
    fracas.new_campaign(fracas.load("example:duel-on-the-bridge"), "Vale")
    asked = ("--after", "Vale", "--win", "0.9", "--cap", "1", "--tactics", "simple")
    assert "--after 'Vale'" in run("build", *ASKED[2:], *asked, "--out", "new.yaml").out
    assert fracas.open_campaign("Vale").bring(fracas.load(tmp_path / "new.yaml")).sides["Enemies"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--out new.yaml", "one of --win and --difficulty"),
        ("--win 50%", "--out takes"),
        ("--win 50% --out new.csv", "--out takes"),
        ("--win lots --out new.yaml", "--win takes a rate"),
        ("--win 50% --out party.yaml --force", "is read by this command"),
        ("--win 50% --out foes.yaml --force", "is read by this command"),
        ("--win 50% --out old.yaml", "--force"),
        ("--win 50% --out nowhere/new.yaml", "there is no folder"),
    ],
)
def test_refusals_come_before_anything_is_written(run, tmp_path, words, message):
    (tmp_path / "old.yaml").write_text("mine")
    before = {file: file.read_text() for file in tmp_path.glob("*.*")}
    result = run(*ASKED, *words.split())
    assert result.code == 2
    assert message in result.err
    assert {file: file.read_text() for file in tmp_path.glob("*.*")} == before
