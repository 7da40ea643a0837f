"""Undo, saved fights, and carrying the party on."""

import pytest
from games import aspect, fighter, pathwalker, sixes, walker
from scene import ENCOUNTERS, Scene, encounter

import fracas
from fracas.store.database import SavedJournal


def saved(name="ford", **options):
    cast = [walker("Ann"), walker("Bo")], [walker("Foe"), walker("Spy", hidden=True)]
    return Scene(encounter("pathwalker", *cast), [4], [4], save=name, **options)


def reopened(scene):
    scene.fight = fracas.resume(scene.fight.name)
    return scene


def whole(fight):
    return fight.view(), fight.log(), fight._session.live.data()


def test_undo_brings_back_an_expired_effect_and_a_spent_die_after_a_restart():
    scene = saved().do("tag Ann blessed until Foe")
    before = whole(scene.fight)
    scene.do("axe Foe spare_die=use", sixes(0, 5)).do("next")
    assert scene.effects("Ann") == []
    for _ in range(3):
        reopened(scene).fight.do("undo")
    assert whole(reopened(scene).fight) == before


def test_undo_names_what_it_undoes_and_redo_brings_it_back():
    scene = pathwalker().do("damage Foe 1").do("damage Foe 2")
    after = whole(scene.fight)
    assert scene.fight.undoes == "damage Foe 2"
    assert scene.do("undo").do("u").text == "Undone: damage Foe 1"
    assert whole(scene.do("redo").do("redo").fight) == after
    scene.refuses("redo", "nothing to redo")


def test_a_new_input_ends_redo():
    pathwalker().do("damage Foe 1").do("undo").do("damage Foe 2").refuses("redo", "nothing to redo")


def test_there_is_no_undo_before_the_start():
    with pytest.raises(fracas.IllegalError, match="nothing to undo"):
        fracas.load(ENCOUNTERS / "aspect.yaml").start().do("undo")


def test_undo_is_no_free_reroll():
    scene = aspect([fighter("Ann")], [fighter("Foe", count=2)]).do("dice rolled")
    first = scene.do("sword Foe 1").told[0]
    scene.do("undo").do("roll 3d6").do("note hm")
    assert scene.do("sword Foe 2").told[0] == first
    assert scene.do("set Ann load -1").do("sword Foe 2").told[0] != first


def test_undoing_a_choice_keeps_the_attack():
    scene = pathwalker().open("axe Foe", sixes(2), "dodge").open("undo")
    assert scene.answer("take")["Foe"].tracks["life"] == 8


def test_undoing_a_revision_brings_back_what_it_revised():
    scene = pathwalker().do("axe Foe", sixes(0))
    before = whole(scene.fight)
    assert whole(scene.open("overexert").do("undo").fight) == before


def test_a_fight_resumes_in_the_middle_of_a_question():
    scene = saved().open("axe Foe spare_die=use", sixes(2, 5), "counter", sixes(3))
    before = whole(scene.fight)
    assert whole(reopened(scene).fight) == before
    assert (scene.prompt.who, scene["Spy"].hidden) == ("Ann", True)
    scene.answer("dodge spare_die=use", sixes(3), "no")
    assert scene["Ann"].tracks["life"] == 8


def test_a_resumed_fight_needs_no_file_and_leaves_its_sheets_alone(tmp_path):
    (tmp_path / "beasts.yaml").write_text(
        "- {name: Wolf, life: 6, weapons: {bite: {trait: might}}}"
    )
    file = tmp_path / "den.yaml"
    file.write_text(
        "ruleset: pathwalker\ninclude: beasts.yaml\nsides: {A: [{name: Ann}], B: [{use: Wolf}]}"
    )
    loaded = fracas.load(file)
    first = loaded.start(save=True)
    first.do("set Wolf max.life 3")
    second = loaded.start(save=True)
    assert (second.name, second.view().combatants["Wolf"].tracks) == ("den-2", {"life": 6})
    assert "life: 6" in (tmp_path / "beasts.yaml").read_text()
    file.unlink()
    assert fracas.resume("den").view().combatants["Wolf"].tracks == {"life": 3}


def test_the_same_command_twice_applies_once():
    one = saved().fight
    two, version = fracas.resume("ford"), one.version
    one.do("damage Foe 3", version=version)
    for repeat in (lambda: one.do("damage Foe 3", version=version), lambda: two.do("damage Foe 3")):
        with pytest.raises(fracas.StaleError):
            repeat()
    assert two.view().combatants["Foe"].tracks["life"] == 7


def test_a_name_is_never_overwritten():
    saved().do("damage Foe 3")
    with pytest.raises(fracas.IllegalError, match="already saved"):
        saved("FORD")
    assert [fight.name for fight in fracas.fights()] == ["ford"]
    with pytest.raises(fracas.MalformedError, match="Did you mean 'ford'"):
        fracas.resume("fjord")


def test_a_program_renames_copies_deletes_and_restores():
    fight = saved().do("damage Foe 3").fight
    number = fracas.rename_fight("FORD", "bridge").id
    fight.do("damage Foe 1")
    copy = fracas.copy_fight(number)
    assert (fight.name, copy.name, copy.view()) == ("bridge", "bridge copy", fight.view())
    with pytest.raises(fracas.IllegalError, match="already saved"):
        fracas.rename_fight("bridge", "Bridge Copy")
    fracas.delete_fight("bridge")
    fracas.rename_fight("bridge copy", "bridge")
    assert [gone.id for gone in fracas.fights(deleted=True)] == [number]
    assert fracas.restore_fight(number).name == "bridge-2"
    assert fight.do("damage Foe 1")


@pytest.mark.parametrize("number", [2, -1, 10**30])
def test_an_id_that_no_fight_has_is_refused(number):
    saved()
    for use in (fracas.resume, fracas.copy_fight, fracas.delete_fight, fracas.restore_fight):
        with pytest.raises(fracas.NotFoundError):
            use(number)


@pytest.mark.parametrize("line", ["damage Foe 1", "undo"])
def test_a_fight_that_is_deleted_in_the_middle_of_a_command_is_not_written_to(line, monkeypatch):
    fight, write = saved().fight, SavedJournal.write
    before = fight.version

    def delete_and_write(*args):
        fracas.delete_fight("ford")
        write(*args)

    monkeypatch.setattr(SavedJournal, "write", delete_and_write)
    with pytest.raises(fracas.NotFoundError, match="deleted"):
        fight.do(line)
    assert fracas.resume(fracas.restore_fight(1).name).version == before


def test_a_name_is_only_text():
    name = "x'); DROP TABLE fights; --/../🐺"
    saved(name)
    assert fracas.resume(name).name == name


def test_the_party_carries_wounds_and_strain_into_the_next_fight():
    scene = (
        saved()
        .do("damage Bo 10")
        .do("damage Ann 4")
        .do("axe Foe overexert=yes", sixes(0), sixes(0))
    )
    scene.do("tag Ann quick until Foe").do("tag Ann cursed")
    later = encounter("pathwalker", [walker("Ann", life=12)], [walker("Foe")])
    scene = Scene(later, [6], [1], after="ford")
    assert (scene["Ann"].tracks, scene["Ann"].full) == ({"life": 6}, {"life": 12})
    assert scene.effects("Ann") == ["overexerted might -1", "cursed"]
    assert (scene["Bo"].status, len(scene.open("axe Foe").prompt.dice)) == ("down", 3)


def test_a_party_cannot_come_from_another_game():
    saved()
    with pytest.raises(fracas.IllegalError, match="Pathwalker One"):
        fracas.load(ENCOUNTERS / "aspect.yaml").start(after="ford", save="next")
    assert len(fracas.fights()) == 1
