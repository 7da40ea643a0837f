"""The database among other programs, processes and accounts."""

import os
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

import fracas
from fracas.store import recovery
from fracas.store.database import Database

SAVED = Path(__file__).parent.parent / "saved"
posix = pytest.mark.skipif(os.name == "nt", reason="It needs POSIX's limits and permissions.")


def started(name="duel"):
    return fracas.load("example:first-blood").start(save=name, seed=1)


def last_line(name="duel"):
    return fracas.resume(name).log()[-1].text


@contextmanager
def reader(home, *, busy=True):
    """As a viewer of databases, which may be in the middle of a query."""
    with closing(sqlite3.connect(home / "fights.sqlite3")) as connection:
        if busy:
            connection.execute("BEGIN")
        connection.execute("SELECT * FROM entries").fetchall()
        yield


def install(name, home):
    home.mkdir(exist_ok=True)
    shutil.copyfile(SAVED / name, home / "fights.sqlite3")


def test_a_program_that_is_reading_holds_up_no_save(home):
    fight = started()
    with reader(home):
        fight.do("note one")
        assert last_line() == "Note: one"


def test_nor_in_a_database_of_release_1_0_once_it_has_been_opened(home):
    install("format-2-axiom.sqlite3", home)
    with reader(home):
        assert [fight.name for fight in fracas.fights()] == ["old"]
    fracas.fights()
    with reader(home):
        started().do("note one")
    assert last_line() == "Note: one"


def test_the_one_file_is_a_whole_backup_though_a_viewer_has_it_open(home, tmp_path, monkeypatch):
    fight = started()
    assert not list(home.glob("fights.sqlite3-*"))
    (backup := tmp_path / "backup").mkdir()
    with reader(home, busy=False):
        fight.do("note one")
        shutil.copy(home / "fights.sqlite3", backup)
    monkeypatch.setenv("FRACAS_HOME", str(backup))
    assert last_line() == "Note: one"


def left_by_a_crash(home, folder, monkeypatch):
    """A database whose last save is in the log alone."""
    fight = started()
    with reader(home):
        fight.do("note one")
        shutil.copytree(home, folder)
    monkeypatch.setenv("FRACAS_HOME", str(folder))
    return folder / "fights.sqlite3"


@pytest.mark.parametrize(
    "damage", [lambda raw: raw, lambda raw: bytes(100) + raw[100:]], ids=["whole", "header"]
)
def test_a_save_that_is_only_in_the_log_is_kept(damage, home, tmp_path, monkeypatch):
    file = left_by_a_crash(home, tmp_path / "crashed", monkeypatch)
    file.write_bytes(damage(file.read_bytes()))
    assert last_line() == "Note: one"


def test_the_log_of_an_emptied_database_is_set_aside_with_it(home, tmp_path, monkeypatch):
    file = left_by_a_crash(home, tmp_path / "crashed", monkeypatch)
    log = Path(f"{file}-wal").read_bytes()
    file.write_bytes(b"")
    started("new")
    (aside,) = recovery.set_aside(file)
    assert Path(f"{aside}-wal").read_bytes() == log


def test_the_log_of_a_deleted_database_is_not_played_into_a_new_one(home, tmp_path, monkeypatch):
    file = left_by_a_crash(home, tmp_path / "crashed", monkeypatch)
    file.unlink()
    started("new")
    assert ([fight.name for fight in fracas.fights()], recovery.set_aside(file)) == (["new"], [])


@posix
def test_a_folder_that_cannot_hold_the_logs_index_still_saves(home):
    fights = [started(f"duel {number}") for number in range(4)]
    (home / "fights.sqlite3-shm").symlink_to("nowhere/index")

    def play(fight):
        for number in range(10):
            fight.do(f"note mark {number}")
        return last_line(fight.name)

    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(play, fights)) == {"Note: mark 9"}


@posix
@pytest.mark.parametrize("folder", ["a b?c#d%41", "Jos\udce9"])
def test_the_folder_may_have_any_name(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("FRACAS_HOME", str(tmp_path / folder))
    started().do("note one")
    assert (last_line(), os.listdir(tmp_path)) == ("Note: one", [folder])  # noqa: PTH208


@posix
def test_a_database_that_is_a_link_stays_one(home, tmp_path):
    home.mkdir()
    (home / "fights.sqlite3").symlink_to(elsewhere := tmp_path / "elsewhere.sqlite3")
    started()
    elsewhere.write_bytes(bytes(100) + elsewhere.read_bytes()[100:])
    assert [fight.name for fight in fracas.fights()] == ["duel"]
    assert (home / "fights.sqlite3").is_symlink()


#: Ends the process, with no tidying up, at the given statement or change to a file.
KILLED = """
import itertools, os, sqlite3, sys
from fracas.store.database import Database
steps, connect = itertools.count(), sqlite3.connect
def step(*_):
    if next(steps) == last:
        os._exit(9)
def traced(*args, **keys):
    connection = connect(*args, **keys)
    connection.set_trace_callback(step)
    return connection
for last in itertools.count():
    os.environ["FRACAS_HOME"] = f"{sys.argv[1]}/{last}"
    if not os.fork():
        sqlite3.connect = traced
        sys.addaudithook(lambda event, _: event in ("open", "os.rename", "os.remove") and step())
        with Database().open():
            os._exit(0)
    if not os.wait()[1]:
        break
"""


@posix
def test_a_kill_at_any_step_of_making_it_leaves_no_damage(tmp_path, monkeypatch, caplog):
    subprocess.run([sys.executable, "-c", KILLED, tmp_path], check=True)
    folders = list(tmp_path.iterdir())
    assert len(folders) > 20
    for folder in folders:
        monkeypatch.setenv("FRACAS_HOME", str(folder))
        with Database().open() as connection:
            assert connection.execute("SELECT * FROM fights").fetchall() == []
    assert (caplog.text, list(tmp_path.glob("*/*damaged*"))) == ("", [])


RACER = """
import os, sys
from fracas.store.database import Database, SavedJournal
for line in sys.stdin:
    os.environ["FRACAS_HOME"] = line.strip()
    SavedJournal(Database(), "duel", renumber=True).write(0, ["{}"], {})
    print(flush=True)
"""


def test_processes_that_make_it_at_once_all_save_in_the_same_one(tmp_path, monkeypatch):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    racers = [subprocess.Popen([sys.executable, "-c", RACER], **pipes) for _ in range(3)]
    try:
        for folder in (tmp_path / str(number) for number in range(10)):
            for racer in racers:
                racer.stdin.write(os.fsencode(folder) + b"\n")
            assert all(racer.stdout.readline() for racer in racers)
            monkeypatch.setenv("FRACAS_HOME", str(folder))
            assert (len(fracas.fights()), list(folder.glob("*damaged*"))) == (3, [])
    finally:
        for racer in racers:
            racer.communicate()


def open_to_others(home):
    return sorted(file.name for file in home.iterdir() if file.stat().st_mode & 0o077)


@posix
@pytest.mark.parametrize("found", ["nothing", "format 1", "damage"])
def test_every_file_is_private_from_the_moment_that_it_is_made(found, home, monkeypatch):
    home.mkdir()
    home.chmod(0o755)
    if found != "nothing":
        install("format-1-axiom.sqlite3", home)
    if found == "damage":
        os.truncate(home / "fights.sqlite3", 5000)
    seen, exposed, connect = set(), set(), sqlite3.connect

    def look(statement):
        if "rowid" not in statement:  # Mending asks for thousands of rows.
            seen.update(file.name for file in home.iterdir())
            exposed.update(open_to_others(home))

    def traced(*args, **keys):
        connection = connect(*args, **keys)
        connection.set_trace_callback(look)
        return connection

    monkeypatch.setattr(sqlite3, "connect", traced)
    before = os.umask(0)
    try:
        started()
    finally:
        os.umask(before)
    draft = {"nothing": "fights.new", "format 1": "fights.draft", "damage": "fights.wreck"}[found]
    assert {draft, "fights.sqlite3-wal", "fights.sqlite3-shm"} <= seen
    assert (exposed, open_to_others(home), home.stat().st_mode & 0o777) == (set(), [], 0o755)


@posix
def test_what_release_1_0_left_open_is_closed_and_no_other_file(home):
    install("format-2-axiom.sqlite3", home)
    kin = ("damaged-2026-01-02.sqlite3", "damaged-2026-01-02.sqlite3-journal", "lock", "draft")
    others = ["fights.csv", "fights.newest.txt", "notes.txt"]
    for name in (*(f"fights.{end}" for end in (*kin, "format-1-2026-01-02.sqlite3")), *others):
        (home / name).touch()
    for file in home.iterdir():
        file.chmod(0o644)
    fracas.fights()
    assert open_to_others(home) == others
