"""Every command that writes a file, against the one way to write one."""

import os
import subprocess
import sys

import pytest
import typer
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output import DummyOutput

import fracas
from fracas.api.viewpoints import viewpoint_of
from fracas.cli.app import app
from fracas.cli.table.completion import prompter
from fracas.files.writing import write_file

FIGHT = """
ruleset: pathwalker
include: [party.csv]
sides:
  Party: party.csv
  Foes: [{name: Orc, life: 3, traits: {might: 2}, weapons: {axe: {trait: might}}}]
"""
PARTY = "name,life,might,axe.trait\nAnn,5,3,might\n"
FORECASTS = {
    "sim": "sim fight.yaml -n 5",
    "balance": "balance fight.yaml --vary Orc.life=2..3 --win 50% -n 5",
    "compare": "compare fight.yaml --vary Orc.life=2,3 -n 5",
    "sweep": "sweep fight.yaml --vary Orc.life=2,3 -n 5",
}
READERS = [
    "roster fight.yaml",
    *(f"{line} --jobs 1 {flag}" for line in FORECASTS.values() for flag in ("--csv", "--html")),
    "day fight.yaml -n 2 --jobs 1 --markdown",
    "odds fight.yaml Ann axe Orc --vary Orc.life=2,3 --csv",
]
WRITERS = ["new pathwalker", "export duel", "roster duel", *READERS]
posix = pytest.mark.skipif(os.name != "posix", reason="Needs links, pipes and devices.")


@pytest.fixture(autouse=True)
def files(tmp_path):
    (tmp_path / "fight.yaml").write_text(FIGHT)
    (tmp_path / "party.csv").write_text(PARTY)
    (tmp_path / "old.csv").write_text("mine")
    fracas.load(tmp_path / "fight.yaml").start(seed=1, save="duel")


def test_these_are_all_the_commands_that_take_force():
    commands = typer.main.get_command(app).commands
    forcing = {name for name, own in commands.items() if "force" in (p.name for p in own.params)}
    assert forcing == {line.split()[0] for line in WRITERS} | {"build"}


@pytest.mark.parametrize(
    "line",
    ["build fight.yaml --win 50% --out", "campaign export Vale", "campaign journal Vale"],
)
def test_nor_does_a_build_or_a_campaign_replace_one_unasked(line, run, tmp_path):
    fracas.new_campaign("duel", "Vale")
    (tmp_path / "old.yaml").write_text("mine")
    refused = run(*line.split(), "old.yaml")
    assert (refused.code, "old.yaml already exists" in refused.err) == (2, True)
    assert (tmp_path / "old.yaml").read_text() == "mine"


@pytest.mark.parametrize("line", WRITERS)
def test_a_file_is_replaced_only_when_forced(line, run, tmp_path):
    old = tmp_path / "old.csv"
    refused = run(*line.split(), "old.csv")
    assert (refused.code, refused.out, old.read_text()) == (2, "", "mine")
    assert "old.csv already exists" in refused.err
    assert "--force" in refused.err
    old.chmod(0o444)
    refused = run(*line.split(), "old.csv", "--force")
    assert (refused.code, "read-only" in refused.err, old.read_text()) == (2, True, "mine")
    old.chmod(0o600)
    mode = old.stat().st_mode
    assert run(*line.split(), "old.csv", "--force").code == 0
    assert (len(old.read_bytes()) > 20, old.stat().st_mode) == (True, mode)
    assert not list(tmp_path.glob(".*"))


@posix
@pytest.mark.parametrize("line", READERS)
def test_a_file_that_is_read_is_never_replaced(line, run, tmp_path):
    (tmp_path / "link.csv").symlink_to("party.csv")
    (tmp_path / "hard.csv").hardlink_to(tmp_path / "fight.yaml")
    for name in ("party.csv", "./link.csv", "hard.csv"):
        refused = run(*line.split(), name, "--force")
        assert (refused.code, "is read by this command" in refused.err) == (2, True)
    assert [(tmp_path / n).read_text() for n in ("party.csv", "hard.csv")] == [PARTY, FIGHT]


@posix
@pytest.mark.parametrize("line", WRITERS)
def test_nor_are_the_saved_fights_or_what_is_no_file(line, run, tmp_path):
    os.mkfifo(tmp_path / "pipe.csv")
    (tmp_path / "base.csv").symlink_to(os.path.join(os.environ["FRACAS_HOME"], "fights.sqlite3"))  # noqa: PTH118
    causes = {"pipe.csv": "not an ordinary", "base.csv": "saved fights", "no/a.csv": "no folder"}
    for name, cause in causes.items():
        refused = run(*line.split(), name, "--force")
        assert (refused.code, cause in refused.err) == (2, True)
    assert fracas.resume("duel").name == "duel"


@posix
def test_nor_is_a_database_that_the_data_folder_links_to(run, tmp_path, home):
    (home / "fights.sqlite3").rename(real := tmp_path / "synced.db")
    (home / "fights.sqlite3").symlink_to(real)
    assert "saved fights" in run("export", "duel", "synced.db", "--force").err
    assert fracas.resume("duel").name == "duel"


@posix
def test_what_was_typed_at_the_table_is_private(home):
    (home / "history").touch(0o644)
    with create_app_session(DummyInput(), DummyOutput()):
        prompter(viewpoint_of(fracas.resume("duel")))
    assert (home / "history").stat().st_mode & 0o777 == 0o600


def test_a_report_never_goes_into_a_workbook(run, tmp_path):
    refused = run(*FORECASTS["sim"].split(), "--csv", "party.xlsx", "--force")
    assert (refused.code, (tmp_path / "party.xlsx").exists()) == (2, False)


def test_a_file_that_comes_while_writing_is_left_alone(tmp_path, monkeypatch):
    file = tmp_path / "new" / "a.csv"
    file.parent.mkdir()
    monkeypatch.setattr(os, "fsync", lambda _: file.write_text("theirs"))
    with pytest.raises(fracas.IllegalError, match="already exists"):
        write_file(file, "ours", replace=False)
    assert [own.read_text() for own in file.parent.iterdir()] == ["theirs"]


def printing_to(output, line, folder):
    command = [sys.executable, "-m", "fracas", *line.split()]
    return subprocess.run(command, stdout=output, stderr=subprocess.PIPE, cwd=folder, text=True)


@posix
@pytest.mark.parametrize("more", ["", "--json", "--html -"])
def test_the_file_is_written_though_nobody_reads_what_is_printed(more, tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    done = printing_to(writing, f"{FORECASTS['sim']} --jobs 1 --csv out.csv {more}", tmp_path)
    os.close(writing)
    assert "Error" not in done.stderr
    assert "Party" in (tmp_path / "out.csv").read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="Needs a device that is always full.")
@pytest.mark.parametrize(
    "line", ["roll 1d6", "--help", "schema pathwalker", "export duel", "check fight.yaml"]
)
def test_printing_to_a_full_disk_says_so(line, tmp_path):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        done = printing_to(full, line, tmp_path)
    assert (done.returncode, done.stderr) == (2, "Cannot print it all: No space left on device.\n")


def test_discord_gets_the_players_edition_unless_the_gm_asks(run):
    fracas.resume("duel").do("secret the butler")
    line = ["export", "duel", "--format", "discord"]
    assert ["the butler" in run(*line, *more).out for more in ([], ["--gm"])] == [False, True]
    assert run(*line, "--gm", "--players").code == 2
