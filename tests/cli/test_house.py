"""`fracas house`, and `--house` on the other commands."""

import typer.main
from campaigning import text

from fracas.cli.app import app

THREE = ("--ruling", "actions_per_turn=3")
QUICK = ("-n", "2", "--tactics", "simple", "--jobs", "1")


def commands(group):
    for command in group.commands.values():
        yield from commands(command) if hasattr(command, "commands") else [command]


def test_whatever_takes_a_ruling_takes_house_rules():
    for command in commands(typer.main.get_command(app)):
        flags = {flag for param in command.params for flag in param.opts}
        assert "--house" in flags or "--ruling" not in flags or command.name == "keep", command.name


def test_no_command_accepts_house_rules_and_ignores_them(run, tmp_path):
    (tmp_path / "a.yaml").write_text(text("Ford"))
    run("campaign", "new", "Vale", "a.yaml")
    run("play", "a.yaml", "--name", "saved")
    for line in (
        *("check a.yaml", "play a.yaml", "serve a.yaml", "sim a.yaml", "sim saved", "day a.yaml"),
        *("odds a.yaml Asha axe Wolf", "odds a.yaml Asha axe Wolf --vary Wolf.life=1,2"),
        *("sweep a.yaml --vary Wolf.life=1,2", "compare a.yaml --vary Wolf.life=1,2"),
        *("balance a.yaml --vary Wolf.life", "build a.yaml --win 0.5 --out b.yaml"),
        *("campaign play Vale a.yaml", "house compare a.yaml"),
    ):
        refused = run(*line.split(), "--house", "lost")
        assert (refused.code, refused.err[:28]) == (2, "No house rules called 'lost'"), line
    assert run("odds", "2d6", "--house", "lost").code == 2


def test_a_set_is_kept_used_compared_deleted_and_restored(run, tmp_path):
    (tmp_path / "a.yaml").write_text(text("Ford"))
    assert "--game" in run("house", "keep", "Our Table", *THREE).err
    assert "3, not 2" in run("house", "keep", "Our Table", "--game", "pathwalker", *THREE).out
    assert "House rules: our-table" in run("check", "a.yaml", "--house", "our table").out
    for command in ("sim", "day"):
        assert "our-table" in run(command, "a.yaml", "--house", "our-table", *QUICK).out

    for _ in range(2):
        files = ("--markdown", "report.md", "--force")
        shown = run("house", "compare", ".", "--house", "our-table", *QUICK, *files)
        assert (shown.code, "Ford" in shown.out, "Left out: home" in shown.out) == (0, True, True)
    result = run("house", "compare", "--examples", "--ruling", "spill=true", *QUICK, "--json").json
    assert (result["ruleset"], len(result["encounters"])) == ("greytavern", 4)

    (tmp_path / "b.yaml").write_text("ruleset: axiom\nrulings: {fatigue: true}")
    assert "--force" in run("house", "keep", "our-table", "b.yaml").err
    run("house", "delete", "our-table")
    assert run("house", "list", "--json").json == []
    assert "3, not 2" in run("house", "restore", "our-table").out


def test_a_kept_set_is_changed_and_replaced_and_each_version_comes_back(run, tmp_path):
    run("house", "keep", "ours", "--game", "pathwalker", *THREE)
    changed = run("house", "keep", "ours", "--ruling", "success_face=5").out
    assert ("3, not 2" in changed, "5, not 6" in changed) == (True, True)
    (tmp_path / "b.yaml").write_text("ruleset: axiom\nrulings: {fatigue: true}")
    assert "Fatigue: yes" in run("house", "keep", "ours", "b.yaml", "--force").out
    assert run("house", "restore", "ours").out == changed


def test_a_ruling_that_is_refused_says_where_and_is_never_an_addition(run):
    files = "example:duel-on-the-bridge", "example:first-blood"
    for command in ("compare", "day"):
        refused = run(command, *files, "--ruling", "success_face=5")
        assert refused.code == 2
        assert refused.err.startswith("example:first-blood: Ruling success_face")
    assert "cannot add" in run("check", files[0], "--ruling", "actions_per_turn=+1").err


def test_a_campaign_says_when_its_set_has_changed(run):
    run("house", "keep", "ours", "--game", "pathwalker", *THREE)
    run("campaign", "new", "Vale", "example:duel-on-the-bridge")
    assert "has changed" not in run("campaign", "house", "Vale", "ours").out
    run("house", "keep", "ours", "--ruling", "overexert_returns=evening")
    assert "`fracas campaign house Vale ours`" in run("campaign", "show", "Vale").out
    assert "has changed" in run("campaign", "play", "Vale").err
    assert "has changed" not in run("campaign", "house", "Vale", "ours").out
