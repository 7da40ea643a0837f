"""What users have stored. The files under `saved` stand for it: never write them again."""

import json
import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from games import aspect, fighter, pathwalker, sixes

import fracas
from fracas.api import links
from fracas.engine import is_compiled
from fracas.play.record import upgrades
from fracas.rulesets.aspect import attacks
from fracas.store import packing, schema

SAVED = Path(__file__).parent.parent / "saved"
QUESTIONS = {
    "aspect": ("risk", ["highest", "1", "20"], "3 damage, DC 17"),
    "axiom": ("save", ["speed", "0"], "Prelate loses 3 Health"),
    "greytavern": ("critical", ["exhaust", "1"], "Magistrate loses 4 Might"),
    "pathwalker": ("defense", ["take"], "Brann loses 2 Life"),
}


def installed(name, home):
    home.mkdir()
    return Path(shutil.copy(SAVED / name, home / "fights.sqlite3"))


def version(file, new=None):
    with closing(sqlite3.connect(file)) as connection:
        if new is not None:
            connection.execute(f"PRAGMA user_version = {new}")
        return schema.format_of(connection)


@pytest.mark.parametrize(
    ("ending", "latest"), [("sqlite3", schema.FORMAT), ("json", upgrades.FORMAT)]
)
def test_there_is_a_file_of_every_format_for_every_game(ending, latest):
    assert {file.name for file in SAVED.glob(f"*.{ending}")} == {
        f"format-{number}-{game}.{ending}" for number in range(1, latest + 1) for game in QUESTIONS
    }


@pytest.mark.parametrize("name", sorted(file.name for file in SAVED.glob("format-*")))
def test_a_stored_fight_goes_on_from_its_question_and_undoes_to_its_start(name, home):
    if name.endswith(".json"):
        fight = fracas.import_fight((SAVED / name).read_text(), name="old")
    else:
        installed(name, home)
        fight = fracas.resume("old")
    question, script, told = QUESTIONS[fracas.fights()[0].ruleset]
    assert fight.view().prompt.name == question
    assert told in " ".join(line.text for reply in script for line in fight.do(reply))
    assert "Damaged" not in [line.kind for line in fight.log()]
    while fight.undoes:
        fight.do("undo")
    assert fight.view().round == 0


def rows(file):
    with closing(sqlite3.connect(file)) as connection:
        found = connection.execute("SELECT number, entry FROM entries").fetchall()
    return [(number, packing.unpacked(entry)) for number, entry in found]


def test_a_migration_backs_up_first(home):
    file = installed("format-1-axiom.sqlite3", home)
    before = rows(file)
    fracas.rename_fight("old", "older")
    (backup,) = home.glob("fights.format-1-*.sqlite3")
    assert (version(backup), version(file)) == (1, schema.FORMAT)
    assert rows(backup) == rows(file) == before


def test_a_migration_that_fails_changes_nothing(home, monkeypatch):
    def failing(connection):
        connection.execute("DELETE FROM entries")
        raise sqlite3.OperationalError("disk I/O error")

    file = installed("format-1-axiom.sqlite3", home)
    monkeypatch.setitem(schema._MIGRATIONS, 1, failing)
    with pytest.raises(fracas.StorageError, match="Nothing was changed"):
        fracas.rename_fight("old", "older")
    assert (version(file), rows(file)) == (
        1,
        rows(installed("format-1-axiom.sqlite3", home / "twin")),
    )
    assert not list(home.glob("fights.format-*"))


def test_an_old_file_is_read_without_a_migration(home):
    file = installed("format-2-axiom.sqlite3", home)
    assert fracas.resume(fracas.fights()[0].id).log()
    assert (version(file), list(home.glob("fights.format-*"))) == (2, [])


def test_those_who_migrate_at_once_do_it_once(home):
    installed("format-2-axiom.sqlite3", home)
    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(lambda _: links.gm_link(), range(4)))) == 1
    assert len(list(home.glob("fights.format-*"))) == 1


@pytest.mark.skipif(os.name == "nt", reason="It needs a symbolic link.")
def test_a_folder_that_cannot_hold_the_logs_index_is_migrated(home):
    file = installed("format-2-axiom.sqlite3", home)
    fracas.fights()  # This starts the log.
    (index := home / "fights.sqlite3-shm").symlink_to("nowhere/index")
    fracas.rename_fight("old", "older")
    index.unlink(missing_ok=True)
    assert version(file) == schema.FORMAT


@pytest.mark.parametrize("damage", [bytes, lambda raw: bytes(100) + raw[100:]], ids=["no", "yes"])
def test_a_seat_that_was_stored_by_name_keeps_its_character(damage, home):
    file = installed("format-2-pathwalker.sqlite3", home)
    with closing(sqlite3.connect(file)) as connection, connection:
        old = [("his", "seat", 1, "Brann"), ("all", "players", 1, "")]
        connection.executemany("INSERT INTO links VALUES (?, ?, ?, ?)", old)
    file.write_bytes(damage(file.read_bytes()))
    fight = fracas.resume("old")
    assert list(links.seat_names(fight, links.find("his")).values()) == ["Brann"]
    assert [link.token for link in links.of_fight(fight)][:2] == ["all", "his"]


def test_old_entries_stay_as_they_are_beside_new_ones_and_are_exported_in_todays_format(home):
    file = installed("format-2-pathwalker.sqlite3", home)
    before = rows(file)
    fight = fracas.resume("old")
    fight.do("take")
    *old, (_, new) = rows(file)
    assert (old, json.loads(new)["format"]) == (before, upgrades.FORMAT)
    export = json.loads(fight.export("json"))
    assert {each["format"] for each in (export, *export["entries"])} == {upgrades.FORMAT}


@pytest.mark.parametrize("format", [0, upgrades.FORMAT + 1, "1", True, None])
def test_an_export_or_an_entry_of_no_known_format_is_refused(format):
    export = json.loads(pathwalker().fight.export("json"))
    entries = [entry | {"format": format} for entry in export["entries"]]
    for change in ({"format": format}, {"entries": entries}):
        with pytest.raises(fracas.MalformedError, match="format"):
            fracas.import_fight(json.dumps(export | change))


def test_a_fight_with_an_empty_side_is_imported():
    export = json.loads(pathwalker().fight.export("json"))
    export["entries"][0]["setup"]["sides"].append("Deserted")
    assert fracas.import_fight(json.dumps(export)).do("damage Foe 1")


def test_a_stored_title_that_holds_half_a_character_opens_and_is_imported(home):
    """A title can come from a file's name, which need not be text."""
    file = installed("format-1-pathwalker.sqlite3", home)
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute(r"UPDATE entries SET entry = replace(entry, 'Toll', 'Caf\udce9')")
    fight = fracas.resume("old")
    fight.do("set Brann might 5")
    assert fracas.import_fight(fight.export("json")).view().title == "Caf? at the ford"


def test_a_newer_format_is_refused_and_left_alone(home):
    file = installed("format-2-axiom.sqlite3", home)
    version(file, schema.FORMAT + 1)
    before = file.read_bytes()
    for use in (fracas.fights, lambda: fracas.load("example:first-blood").start(save=True)):
        with pytest.raises(fracas.StorageError, match="newer Fracas"):
            use()
    assert (file.read_bytes(), list(home.iterdir())) == (before, [file])


@pytest.mark.skipif(is_compiled(), reason="Compiled rules cannot be patched.")
def test_a_rule_that_is_changed_leaves_the_history_and_plays_on(monkeypatch):
    scene = aspect([fighter("Ann")], [fighter("Foe")]).do("sword Foe", 20)
    scene.open("sword Foe")
    before, text = scene.fight.log(), scene.fight.export("json")
    wound = attacks.wound
    monkeypatch.setattr(attacks, "wound", lambda t, who, raw, *rest: wound(t, who, 1, *rest))
    fight = fracas.import_fight(text)
    assert fight.log() == before
    fight.do("=20")
    assert fight.view().combatants["Foe"].tracks["hp"] == 9 - 3 - 1


def test_a_sheet_that_is_changed_leaves_a_saved_fight_alone(tmp_path):
    file = tmp_path / "duel.yaml"
    file.write_text("ruleset: pathwalker\nsides: {A: [{name: Ann, life: 5}], B: [{name: Foe}]}")
    before = fracas.load(file).start(save="duel").view()
    file.write_text(file.read_text().replace("life: 5", "life: 9"))
    assert fracas.resume("duel").view() == before


def test_a_fight_saved_at_a_question_that_is_no_longer_asked_waits_to_go_on():
    export = json.loads(pathwalker().open("axe Foe", sixes(2)).fight.export("json"))
    # With nothing to defend with, there is no question.
    foe = export["entries"][0]["setup"]["members"][1]
    foe["sheet"]["traits"] = dict.fromkeys(("might", "swiftness", "endurance"), 0)
    fight = fracas.import_fight(json.dumps(export))
    assert fight.view().prompt.name == "go_on"
    assert fight.option_odds()["yes"].after["Foe"].mean_loss == 2
    with pytest.raises(fracas.FracasError, match="has yet to answer"):
        fight.do("next")
    assert fight.view().combatants["Foe"].tracks["life"] == 10
    fight.do("")
    assert (fight.view().combatants["Foe"].tracks["life"], fight.view().prompt) == (8, None)
