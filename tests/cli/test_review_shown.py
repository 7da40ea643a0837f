import json

import pytest

from fracas.analysis.review import reviewing

DUEL = ("play", "example:first-blood", "--name", "duel", "--seed", "1", "--tactics", "simple")


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(reviewing, "WORK", 2000)
    monkeypatch.setattr("fracas.analysis.simulation.workers.cores", lambda: 1)


def test_it_is_offered_at_the_end_and_goes_into_the_notes(run, tmp_path):
    table = run(*DUEL, typed=["auto all", "review now", "review"])
    assert "`review` shows how much was luck" in table.out and "takes nothing" in table.err
    verdict = run("review", "duel", "--json").json["verdict"]
    assert verdict in table.out and "export duel notes.md --review" in table.out
    assert json.loads(run("resume", "--json", typed=["review"]).out.splitlines()[1])["review"]
    run("export", "duel", "notes.md", "--review")
    assert verdict in (tmp_path / "notes.md").read_text("utf-8")
    assert "only into the GM's notes" in run("export", "duel", "--review", "--players").err


def test_one_who_plays_alone_gets_none(run):
    table = run(*DUEL, "--as", "Pell", typed=["help", "review"])
    assert "review" not in table.out.replace("> review", "") and "GM" in table.err
