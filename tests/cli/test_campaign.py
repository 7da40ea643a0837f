"""A campaign from the terminal."""

import pytest
from campaigning import text


@pytest.fixture
def vale(run, tmp_path):
    for title in ("One", "Two"):
        (tmp_path / f"{title.lower()}.yaml").write_text(text(title))
    assert run("campaign", "new", "Vale", "one.yaml").code == 0

    def campaign(command, *words, typed=()):
        done = run("campaign", command, "Vale", *words, typed=typed)
        assert (done.code, done.err) == (0, "")
        return done

    return campaign


def lives(vale):
    return {who["name"]: who["tracks"]["life"] for who in vale("show", "--json").json["characters"]}


def test_two_evenings(vale, run):
    vale("prepare", "two.yaml")
    assert "toll-at-the-ford" in vale("prepare", "example:toll-at-the-ford").out
    ended = vale("play", "one.yaml", typed=["damage Asha 7", "damage Wolf 2", "flee Wolf"])
    assert "fracas campaign play Vale" in ended.out
    between = vale("play", typed=["Asha: potion", "absent Bo"]).out
    assert "Vale - between fights" in between
    assert "kept foe" in vale("keep", "Wolf").out
    assert "One left" not in vale("play", "two", typed=["damage Asha 1"]).out
    assert lives(vale) == {"Asha": 5, "Bo": 8, "Wolf": 4}
    assert "Undone: starting Two" in vale("undo", "--fight").out
    assert lives(vale)["Asha"] == 6
    vale("redo")
    assert "Prepared: Two (played)" in vale("show").out
    assert "## Two" in vale("journal", "--players").out
    vale("export", "vale.json")
    assert run("import", "vale.json").out == "Imported as Vale-2.\n"
    assert "Restored as Vale (" in run("campaign", "copies", "1").out
    assert len(run("campaign", "list", "--json").json) == 3


def test_forecasts_and_play_take_a_campaign_after_after(vale, run):
    vale("play", typed=["absent Bo"])
    result = run("sim", "two.yaml", "--after", "vale", "-n", "5", "--json").json
    assert list(result["combatants"]) == ["Asha", "Wolf"]
    run("play", "two.yaml", "--after", "vale", "--name", "Vale")
    assert [fight["title"] for fight in vale("show", "--json").json["fights"]] == ["Two"]
    assert "Both a campaign and a fight" in run("sim", "two.yaml", "--after", "vale").err


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["new", "Other"], "Say where the party is"),
        (["new", "vale", "one.yaml"], "already saved"),
        (["show", "Vael"], "Did you mean"),
        (["play", "Vale", "--seed", "1"], "name its ENCOUNTER"),
        (["play", "Vale", "cave"], "prepared encounter"),
        (["play", "Vale", "example:first-blood"], "Vale is Pathwalker One"),
        (["add", "Vale", "one.yaml"], "someone called Asha already"),
        (["keep", "Vale", "Wolf"], "no fight yet"),
        (["undo", "Vale"], "nothing to undo"),
        (["copies", "9"], "no copy 9"),
    ],
)
def test_refusals(words, said, vale, run):
    done = run("campaign", *words)
    assert (done.code, said in done.err) == (2, True), done.err


def test_a_fight_that_is_over_is_resumed_while_it_waits_for_dice(vale):
    lines = ["damage Asha 7", "end", "item Asha salve heal=1d6", "dice typed", "Asha: salve"]
    vale("play", "one.yaml", typed=lines)
    vale("play", typed=["4"])
    assert lives(vale)["Asha"] == 7
