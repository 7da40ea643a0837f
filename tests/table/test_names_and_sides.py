"""`rename` and `side`: a combatant stays who they are."""

import pytest
from adepts import axiom, lost, roll
from games import pathwalker, sixes, walker
from scene import Scene, encounter

import fracas
from fracas.api.rosters import roster
from fracas.engine.replay import Answer, answered, unwrap
from fracas.play.commands.identity import Rename


def ambush(**options):
    party, foes = [walker("Ann"), walker("Sister Wyn")], [walker("Goblin", count=3)]
    return Scene(encounter("pathwalker", party, foes), typed_dice=False, **options)


@pytest.mark.parametrize(
    ("line", "old", "new"),
    [
        ("rename Goblin 2 Snik", "Goblin 2", "Snik"),
        ("rename g2 to Snik the Bold", "Goblin 2", "Snik the Bold"),
        ("rename Goblin 2 Goblin Chief", "Goblin 2", "Goblin Chief"),
        ("rename Sister Wyn Mother Wyn", "Sister Wyn", "Mother Wyn"),
        ('rename wyn "Heir to Nothing"', "Sister Wyn", "Heir to Nothing"),
        ("rename Ann Heir to Nothing", "Ann", "Heir to Nothing"),
        ("rename Goblin 1 -> Snik", "Goblin 1", "Snik"),
        ("rename Goblin 1=Snik", "Goblin 1", "Snik"),
        ("rename Ann into Bob", "Ann", "Bob"),
        ("rename Ann ANN", "Ann", "ANN"),
    ],
)
def test_the_id_and_the_place_in_the_order_stay(line, old, new):
    scene = ambush()
    ids, order = {who.id for who in scene.view.combatants.values()}, scene.order
    own = scene[old].id
    assert scene.do(line).text == f"{old} is now called {new}."
    assert scene.order == [new if name == old else name for name in order]
    assert (scene[new].id, {who.id for who in scene.view.combatants.values()}) == (own, ids)
    assert scene.do("undo").order == order


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("rename Ann goblin 1", "called 'Goblin 1' already"),
        ("rename Ann Ann", "has that name already"),
        ("rename Goblins Snik", "one at a time"),
        ("rename Ann", "Say the new name"),
        (f"rename Ann {'x' * 300}", "1 to 100 characters"),
        ('rename Ann ""', "1 to 100 characters"),
        ("rename Ann foes", "whole group"),
        ("rename Ann all", "whole group"),
        ("rename", "rename NAME NEW"),
        ("side Ann Party", "on that side already"),
        ("side Ann Neutrals", "no side called 'Neutrals'"),
        ("side Ann", "Say which side"),
    ],
)
def test_what_cannot_be_is_refused(line, why):
    ambush().refuses(line, why)


def test_effects_clocks_habits_and_the_log_follow_a_new_name():
    scene = ambush(save="ambush").do("tag Goblin 1 wet until Ann").do("dice typed Ann")
    scene.do("damage Ann 2").do("rename Ann Queen")
    assert scene["Goblin 1"].effects == (("wet", "until the start of Queen's turn"),)
    assert "Ann loses 2 Life: 8 left." in [line.text for line in scene.fight.log()]
    assert scene.fight.log(by="Queen")[0].text.startswith("Ann rolls Combat Flow")
    assert scene.open("!Queen: axe Goblin 1").prompt.who == "Queen"
    assert fracas.resume("ambush").view() == scene.view


def test_a_rename_in_the_middle_of_an_action_asks_nothing_again():
    scene = pathwalker().open("axe Foe", sixes(3), "dodge")
    scene.open("rename Foe Orc").open("rename Ann Queen")
    assert (scene.prompt.who, scene.prompt.name) == ("Orc", "dodge")
    assert "Orc Dodges clear" in scene.answer(sixes(4)).text


def test_someone_new_who_takes_an_old_name_gets_another_id():
    scene = ambush()
    own = scene["Ann"].id
    scene.do("rename Ann Queen").do("rename Goblin 1 Ann").do("add Bo use=Goblin")
    scene.do("rename Bo Corm").do("add Bo use=Goblin")
    ids = [who.id for who in scene.view.combatants.values()]
    assert (scene["Queen"].id, len(set(ids))) == (own, 7)


def test_an_id_is_the_same_in_every_release():
    assert ambush()["Ann"].id == "827575a8"


@pytest.mark.parametrize("written", ["Ann", "Queen", "Bo"])
def test_one_who_was_renamed_goes_on_as_themselves_whichever_name_the_next_file_has(written):
    first = ambush().do("damage Ann 4").do("rename Ann Queen")
    later = encounter("pathwalker", [walker(written)], [walker("Troll")])
    cast = later.start(seed=1, after=first.fight).view().combatants
    (own,) = (who for who in cast.values() if who.id == first["Queen"].id)
    assert (own.name, own.tracks["life"]) == ("Ann" if written == "Ann" else "Queen", 6)
    assert len(cast) == (4 if written == "Bo" else 3)


def test_a_roster_keeps_a_new_name_among_those_who_are_alike():
    scene = ambush().do("rename Goblin 2 Snik")
    assert b"Snik" in roster(scene.fight, "Foes", "csv")


def test_a_turncoat_is_an_enemy_of_those_they_left():
    scene = ambush().do("side Goblin 2 to Party")
    assert scene.text == "Goblin 2 goes over to Party."
    assert scene.fight.actions("Goblin 2")[0].targets == ("Goblin 1", "Goblin 3")
    assert scene.fight.view(players=True).combatants["Goblin 2"].tracks == {"life": 10}
    assert scene.do("add Goblin")["Goblin 4"].side == "Foes"
    assert scene.do("undo").do("undo")["Goblin 2"].side == "Foes"


def test_a_fight_ends_when_the_last_enemy_comes_over_and_goes_on_if_they_turn_back():
    scene = ambush(save="ambush").do("side Goblins Party")
    assert scene.view.winner == "Party"
    assert fracas.import_fight(scene.fight.export("json")).view() == scene.view
    assert scene.do("side Goblin 1 Foes").view.outcome is None
    assert scene.do("side Party Foes").view.winner == "Foes"


def test_one_who_is_charmed_out_of_a_shared_turn_has_the_rest_of_it_alone():
    party = [walker("Ann"), walker("Bo")]
    scene = Scene(encounter("pathwalker", party, [walker("Foe")]), [6], [6])
    assert scene.active == ["Ann", "Bo"]
    assert scene.do("side Bo Foes").active == ["Ann"]
    assert [scene.do("next").active for _ in range(4)] == [["Bo"], ["Foe"], ["Ann"], ["Bo"]]


@pytest.mark.parametrize(("before", "said"), [("note -", "target=Imp"), ("always target=Imp", "")])
def test_an_answer_that_was_given_ahead_as_a_name_follows_it(before, said):
    scene = axiom().do(before).open(f"it Foe excess=target {said}")
    scene.open("rename Imp Pip").answer(roll(3))
    assert lost(scene, "Pip") == 2


def test_so_does_one_that_a_half_done_step_has_had():
    live = axiom().open("it Foe").fight._session.live
    live.state.agenda[-1] = answered(live.state.agenda[-1], Answer(None, "target", False, "Imp"))
    Rename(rename="Imp", to="Pip").apply(live)
    assert unwrap(live.state.agenda[-1]).given[-1].value == "Pip"


def test_everyone_can_go_over_at_once():
    assert ambush().do("side all Party").view.winner == "Party"


def test_a_number_that_a_new_name_has_freed_is_not_given_to_players_again():
    scene = ambush().do("rename Goblin 2 Snik").do("add Goblin")
    assert list(scene.fight.view(players=True).combatants) == scene.order


def next_fight(first, *party):
    later = encounter("pathwalker", list(map(walker, party)), [walker("Goblin", count=3)])
    cast = later.start(seed=1, after=first.fight).view().combatants
    return {name: (who.id, who.tracks["life"]) for name, who in cast.items() if who.side == "Party"}


def test_a_name_that_has_passed_to_another_is_read_as_the_whole_file_has_it():
    first = ambush().do("damage Ann 4").do("rename Ann Bob").do("rename Wyn Ann")
    ann, wyn = (first["Bob"].id, 6), (first["Ann"].id, 10)
    assert next_fight(first, "Ann", "Sister Wyn") == {"Ann": ann, "Sister Wyn": wyn}
    assert next_fight(first, "Bob", "Ann") == {"Bob": ann, "Ann": wyn}


def test_one_who_was_charmed_away_keeps_their_wounds_if_the_next_file_has_them():
    first = ambush().do("damage Ann 4").do("side Ann Foes")
    assert next_fight(first, "Ann")["Ann"] == (first["Ann"].id, 6)
    assert list(next_fight(first, "Sister Wyn")) == ["Sister Wyn"]


def test_a_turncoat_who_meets_a_namesake_goes_on_under_another_number():
    first = ambush().do("damage Goblin 2 4").do("side Goblin 2 Party")
    assert next_fight(first, "Ann")["Goblin 4"] == (first["Goblin 2"].id, 6)


def test_a_new_side_neither_gives_nor_takes_a_path_die():
    fight = ambush().do("side Ann Foes").do("side Goblin 1 Party").fight
    heals = [any(a.name == "heal" for a in fight.actions(who)) for who in ("Ann", "Goblin 1")]
    assert heals == [True, False]
