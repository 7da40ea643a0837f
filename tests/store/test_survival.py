"""Kills, full disks, read-only folders and damage."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from random import Random

import kills
import pytest
from serving import Server

import fracas

posix = pytest.mark.skipif(os.name == "nt", reason="It needs POSIX's limits and permissions.")


def saved(name="ford", notes=3):
    fight = fracas.load("example:toll-at-the-ford").start(save=name, seed=1)
    for number in range(notes):
        fight.do(f"note mark {number}")
    return fight


def notes(fight):
    return [
        line.text.removeprefix("Note: ")
        for line in fight.log()
        if line.kind in ("Noted", "Damaged")
    ]


def sql(home, statement, *values):
    with closing(sqlite3.connect(home / "fights.sqlite3")) as connection, connection:
        return connection.execute(statement, values).fetchall()


@pytest.mark.parametrize("how", [kills.in_the_terminal, kills.in_the_server])
def test_what_was_shown_survives_a_kill(how, home):
    assert kills.kill(how, home, 3)["inputs"] > 0


def test_a_kill_between_fights_leaves_the_party_as_before_the_step_or_after_it(home):
    assert kills.kill_between_fights(home, 3)["kills"] == 3


def test_the_terminal_and_the_browser_share_a_fight(home):
    fight, server = saved(notes=0), Server(home)
    try:
        server.do(1, "damage Brann 2")
        with pytest.raises(fracas.StaleError):
            fight.do("damage Brann 2")
        fight.do("damage Brann 1")
        assert server.picture(1)["view"]["combatants"]["Brann"]["tracks"] == {"life": 7}
    finally:
        server.stop()


@contextmanager
def no_room():
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@posix
def test_a_full_disk_applies_nothing_and_play_goes_on(home):
    fight = saved()
    before = fight.view(), fight.version
    for line in ("damage Brann 3", "undo"):
        with (
            pytest.raises(fracas.StorageError, match=r"Nothing was changed\. .*Free some"),
            no_room(),
        ):
            fight.do(line)
    with no_room():
        assert fracas.resume("ford").version == fight.version
    assert (fight.view(), fight.version) == before
    fight.do("damage Brann 1")
    assert fracas.resume("ford").view().combatants["Brann"].tracks == {"life": 9}


@posix
def test_a_full_disk_leaves_an_encounter_file_as_it_was(tmp_path):
    from fracas.files.writing import write_file

    (file := tmp_path / "kept" / "a.yaml").parent.mkdir()
    file.write_text("old")
    with pytest.raises(fracas.StorageError, match="Nothing was changed"), no_room():
        write_file(file, "new" * 1000, replace=True)
    assert [(own.name, own.read_text()) for own in file.parent.iterdir()] == [("a.yaml", "old")]


READ_ONLY = """
import os, sys, tempfile, fracas, fracas.api.fight
with tempfile.TemporaryDirectory() as home:
    os.environ["FRACAS_HOME"] = home
    fight = fracas.load("example:first-blood").start(save="duel")
    fight.do("note one")
    user = os.geteuid()
    for own in (home, f"{home}/fights.sqlite3"):
        os.chown(own, user or 65534, -1)
    os.chmod(locked := os.path.join(home, sys.argv[1]), 0o500)
    os.seteuid(user or 65534)  # Root may write anywhere.
    try:
        fight.do("note two")
    except fracas.StorageError as error:
        print(error)
    print(fracas.resume("duel").log()[-1].text)
    os.chmod(locked, 0o700)
    fight.do("note three")
    print(*(line.text for line in fracas.resume("duel").log()[-2:]))
    os.seteuid(user)
"""


@posix
@pytest.mark.parametrize("locked", [".", "fights.sqlite3"])
def test_what_is_read_only_can_be_read_and_play_goes_on_once_it_is_mended(locked):
    done = subprocess.run([sys.executable, "-c", READ_ONLY, locked], capture_output=True, text=True)
    refusal, *rest = done.stdout.splitlines() or [done.stderr]
    assert "Nothing was changed. Make it and its folder writable" in refusal
    assert rest == ["Note: one", "Note: one Note: three"]


@pytest.mark.parametrize(
    ("damage", "left"),
    [
        (lambda raw: bytes(100) + raw[100:], ["other", "ford"]),
        (lambda raw: raw[:-3000], None),
        (lambda raw: raw[:-4096], None),
        (lambda raw: raw[:1], []),
        (lambda raw: b"", []),
        (lambda raw: Random(1).randbytes(len(raw)), []),
        (lambda raw: b"Dear diary,\n" * 50, []),
    ],
    ids=[
        "header",
        "cut in a page",
        "cut at a page",
        "cut to a byte",
        "cut to nothing",
        "noise",
        "text",
    ],
)
def test_a_damaged_database_is_set_aside_and_what_can_be_read_is_kept(damage, left, home, caplog):
    saved(), saved("other", 9)
    file = home / "fights.sqlite3"
    file.write_bytes(damaged := damage(file.read_bytes()))
    names = [fight.name for fight in fracas.fights()]
    assert names == left or (left is None and "ford" in names)
    if "ford" in names:
        assert notes(fracas.resume("ford")) == ["mark 0", "mark 1", "mark 2"]
    saved("new")
    assert [aside.read_bytes() for aside in home.glob("*damaged*")] == [damaged]
    assert "is kept as" in caplog.text


def test_a_second_damaged_database_does_not_take_the_place_of_the_first(home):
    for text in (b"first" * 50, b"second" * 50):
        saved()
        (home / "fights.sqlite3").write_bytes(text)
        assert fracas.fights() == []
    assert {aside.read_bytes()[:5] for aside in home.glob("*damaged*")} == {b"first", b"secon"}


@pytest.mark.parametrize("seed", range(25))
def test_damage_anywhere_is_never_a_crash_or_a_wrong_figure(seed, home):
    whole = saved(notes=12).view().combatants
    file, random = home / "fights.sqlite3", Random(seed)
    raw = bytearray(file.read_bytes())
    size = random.choice([1, 30, 4096])
    start = random.randrange(100, len(raw) - size)
    raw[start : start + size] = random.randbytes(size)
    file.write_bytes(raw)
    for _ in range(2):
        try:
            for listed in fracas.fights():
                fight = fracas.resume(listed.name)
                assert fight.view().combatants == whole
                fight.do("note more")
                assert notes(fight)[-1] == "more"
        except fracas.FracasError:
            continue
    assert saved("new").view().round == 1


def test_a_damaged_entry_costs_only_itself(home):
    saved(notes=4)
    sql(home, "UPDATE entries SET entry = ? WHERE number = 4", b"junk")
    sql(home, "DELETE FROM entries WHERE number = 2")
    fight, lost = fracas.resume("ford"), "The record of 1 input is damaged here."
    fight.do("note on")
    assert notes(fight) == ["mark 0", lost, "mark 2", lost, "on"]
    assert notes(fracas.import_fight(fight.export("json"))) == notes(fight)


def test_a_damaged_fight_is_reported_and_hides_no_other(home):
    saved(), saved("other")
    sql(home, "UPDATE entries SET entry = '{' WHERE fight = 1")
    sql(home, "UPDATE fights SET summary = '[', saved = x'ff', name = x'fe' WHERE id = 1")
    assert [fight.title for fight in fracas.fights() if fight.name == "other"] == [
        "Toll at the ford"
    ]
    with pytest.raises(fracas.StorageError, match="damaged"):
        fracas.resume("ford")
    assert fracas.resume("other").view().round == 1
