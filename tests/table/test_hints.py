"""What players are not told: enemies' numbers, and that anyone is hidden."""

import json
from dataclasses import asdict, dataclass, replace

import pytest
from adepts import ART, BURST, adept
from games import aspect, fighter, pathwalker, walker
from scene import Scene, encounter

import fracas
from fracas.authoring import Combatant, Event
from fracas.engine.setup import new_uid
from fracas.play.telling.audience import Audience
from fracas.play.telling.events import ChangedSide, Renamed
from fracas.play.telling.narration import narrate
from fracas.play.telling.pictures import as_json, hand_of, public_picture


def heard(fight, *lines):
    """The players' new lines."""
    before = len(fight.log(players=True))
    for line in lines:
        fight.do(line)
    return fight.log(players=True)[before:]


def texts(lines):
    return [line.text for line in lines]


def everything(fight):
    party = [who.uid for who in fight._session.live.state.sides[0]]
    exports = [fight.export(format, players=True) for format in ("markdown", "json", "discord")]
    return "".join([as_json(public_picture(Audience(fight._session), party)), *exports])


def test_an_enemys_total_is_not_told_nor_the_raw_damage_that_would_give_it():
    def attacked(total):
        fight = aspect([fighter("Ann")], [fighter("Foe")]).fight
        return heard(fight, "next", "sword Ann", f"={total}"), fight

    (lines, fight), (others, _) = attacked(16), attacked(18)
    assert lines == others
    assert texts(lines)[1:3] == ["Foe attacks Ann with sword.", "Ann takes a solid blow."]
    assert "Foe attacks Ann with sword: 16 against 10." in texts(fight.log())


def test_first_blood_gives_players_no_total_of_the_rivals():
    fight = fracas.load("example:first-blood").start(seed=1)
    fight.do("auto all")
    attacks = [line for line in fight.log(players=True) if line.kind in ("Attacked", "Wounded")]
    assert {line.fields["who"]["name"] for line in attacks} == {"Pell", "Dame Orsolya"}
    assert not any(letter.isdigit() for line in attacks for letter in line.text)


def test_between_two_of_the_party_nothing_is_secret():
    fight = aspect([fighter("Ann"), fighter("Bo")], [fighter("Foe")]).fight
    attack = heard(fight, "sword Bo", "=16")[1]
    assert (attack.text, attack.fields["total"]) == (
        "Ann attacks Bo with sword: 16 against 10.",
        16,
    )


def test_a_spells_dc_is_its_casters_secret():
    blast = {"aspect": "control", "damage": "1d6", "cost": 1, "area": "small", "resist": "reflex"}
    scene = aspect(
        [fighter("Ann", weapons={"blast": blast})], [fighter("Foe", weapons={"blast": blast})]
    )
    scene.do("dice rolled").do("blast Foe", "none").do("next").do("blast Ann", "none")
    own, theirs = (line for line in scene.fight.log(players=True) if line.kind == "Cast")
    assert f"DC {own.fields['dc']}" in own.text
    assert (theirs.text, list(theirs.fields)) == (
        "Foe casts blast on Ann.",
        ["who", "spell", "targets"],
    )


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (["!Husk 1: claws Corm", "=4"], "Husk 1 hits Corm with claws."),
        (["!Husk 1: claws Corm", "=0"], "Husk 1 misses Corm with claws."),
        (
            ["!Thorn abbot: bramble Corm", "5 5 5 5 5 5 5 1 1", "=0"],
            "Corm fails to Save against bramble.",
        ),
    ],
)
def test_an_enemys_successes_and_the_threshold_that_they_set_are_not_told(lines, told):
    fight = fracas.load("example:thorn-abbot").start(seed=1)
    (line,) = (line for line in heard(fight, "dice typed", *lines) if line.text == told)
    assert not {"successes", "needed"} & set(line.fields)


def test_pathwalkers_numbers_are_for_those_in_the_exchange():
    ours = heard(pathwalker().fight, "axe Foe", "=2", "counter", "=3")
    assert ours[-1].text == "Foe Counters, and turns it on Ann: 2 damage, 3 to beat."
    sides = {"Party": [walker("Ann")], "Foes": [walker("Foe")], "Wolves": [walker("Wolf")]}
    fight = Scene(fracas.loads(json.dumps({"ruleset": "pathwalker", "sides": sides})), [6]).fight
    theirs = heard(fight, "!Wolf: axe Foe", "=2", "counter", "=3", "endure", "=1")
    assert texts(theirs) == [
        "Wolf hits Foe with axe.",
        "Foe Counters, and turns it on Wolf.",
        "Wolf fails to Endure.",
        "Wolf is hurt.",
    ]


@pytest.mark.parametrize("line", ["Goblin 1: boost Goblin 2", "Goblin 2: boost Goblin 1"])
def test_a_boost_on_or_from_the_hidden_is_not_told_or_shown(line):
    fight = fracas.load("example:ogres-larder").start(seed=1)
    fight.do("hide Goblin 2")
    before = everything(fight)
    assert "now has boost" in fight.do(line)[-1].text
    assert everything(fight) == before


def test_the_hidden_abbots_barkskin_is_not_told():
    fight = fracas.load("example:thorn-abbot").start(seed=1)
    for line in ("move Thorn abbot cloister", "hide Thorn abbot", "dice typed"):
        fight.do(line)
    lines = heard(fight, "!Corm: sword Husk 1", "=5", "yes", "6 5 1 1 1 1 1 1 1")
    assert "barkskin takes 3 off the damage to Husk 1" in fight.export()
    assert [line.kind for line in lines] == ["Rolled", "Hit", "Hurt"]


def test_what_the_hidden_do_to_the_party_is_told_without_them():
    scene = aspect([fighter("Ann")], [fighter("Foe"), fighter("Spy", hidden=True)])
    lines = heard(scene.fight, "!Spy: sword Ann", "=16", "Spy: distract Ann", "reveal Spy")
    assert texts(lines)[::3] == ["Someone attacks Ann with sword.", "Ann now has distract."]
    assert [line.fields["by"] for line in lines if "by" in line.fields] == [None, None]
    assert scene.fight.log(by="Spy") and scene.fight.log(players=True, by="Spy") == []


def test_a_zone_of_the_hidden_is_not_named_beside_those_in_it():
    zone = {"tradition": "art", "effect": "protective_zone", "range": "close", "save": "wit"}
    zone |= {"applies_to": "power"}
    party, foes = [adept("Ann")], [adept("Foe"), adept("Spy", {"halo": zone}, hidden=True)]
    loaded = encounter("axiom", party, foes, catalog={"traditions": {"art": ART}}, places=["hall"])
    scene = Scene(loaded, 3, 2, 1)
    before = everything(scene.fight)
    scene.open("!Spy: halo")
    scene.answer([5] * len(scene.prompt.dice))
    assert "in halo" in scene["Ann"].remark
    assert everything(scene.fight) == before


def test_a_delay_does_not_say_that_someone_comes_next():
    scene = aspect([fighter("Ann")], [fighter("Spy", hidden=True), fighter("Foe")])
    assert texts(heard(scene.fight, "delay Spy")) == ["Ann delays."]


def test_one_who_fights_beside_the_hidden_is_not_said_to_be_in_dual_combat():
    foes = [walker("Foe"), walker("Spy", hidden=True)]
    loaded = encounter("pathwalker", [walker("Ann")], foes, {"enemy_turn": "rolled"})
    fight = Scene(loaded, [6], [2], [2]).fight
    assert "fight on in" in fight.export() and "fight on in" not in everything(fight)


@pytest.mark.parametrize("line", ["remove Wolf", "flee Foes"])
def test_a_wave_that_never_comes_is_never_heard_of(line):
    def ended(*wave):
        fight = aspect([fighter("Ann")], [fighter("Foe"), *wave]).fight
        heard(fight, *dict.fromkeys([line, "flee Foes"] if wave else ["flee Foes"]))
        return everything(fight)

    assert ended(fighter("Wolf", arrives=3)) == ended()


def test_an_answer_that_is_a_name_is_told_as_players_know_it():
    foes = [adept("Imp", count=3), adept("Spy", hidden=True)]
    loaded = encounter(
        "axiom", [adept("Ann", {"it": BURST})], foes, catalog={"traditions": {"art": ART}}
    )
    scene = Scene(loaded, 5, 4, 3, 2, 1)
    lines = heard(scene.fight, "it Imp 1", "6 5 5 1 1 1", "Spy")
    assert texts(lines)[-1] == "Ann answers target: someone."


def lurkers(**keys):
    sides = {
        "Party": [fighter("Ann")],
        "Foes": [fighter("Foe")],
        "Lurkers": [fighter("Spy", **keys)],
    }
    return fracas.loads(json.dumps({"ruleset": "aspect", "sides": sides})).start(seed=1)


@pytest.mark.parametrize("keys", [{"hidden": True}, {"arrives": 3}])
def test_the_outcome_names_no_side_that_players_never_saw(keys):
    fight = lurkers(**keys)
    heard(fight, "damage Foe 99", "damage Ann 99")
    gm, players = fight.view(), fight.view(players=True)
    assert gm.outcome == "The fight is over. Winner: Lurkers. Party: defeated. Foes: defeated."
    assert players.outcome == "The fight is over. Party: defeated. Foes: defeated."
    assert (gm.winner, players.winner) == ("Lurkers", None)
    assert (players.ended_by, players.losers) == ("rules", {"Party": ("down",), "Foes": ("down",)})
    assert "Lurkers" not in everything(fight)


def test_a_side_that_they_once_saw_is_named():
    fight = lurkers()
    heard(fight, "hide Spy", "damage Foe 99", "damage Ann 99")
    assert fight.view(players=True).winner == "Lurkers"


def known(fight):
    return {name: row.id for name, row in fight.view(players=True).combatants.items()}


def test_names_and_ids_count_nobody_who_is_hidden():
    fight = aspect([fighter("Ann")], [fighter("Foe"), fighter("Imp", count=3, hidden=True)]).fight
    fight.do("reveal Imp 3")
    assert list(known(fight)) == ["Ann", "Foe", "Imp"]
    fight.do("reveal Imp 1")
    assert known(fight) == {name: new_uid(name) for name in ("Ann", "Foe", "Imp", "Imp 2")}
    gm = fight.view().combatants
    assert (gm["Ann"].id, gm["Imp 3"].id) == (new_uid("Ann"), new_uid("Imp 3"))


def test_a_wave_is_numbered_as_one_that_was_there_from_the_start():
    fight = aspect([fighter("Ann")], [fighter("Foe"), fighter("Imp", count=2, arrives=2)]).fight
    lines = heard(fight, "dice rolled", "next", "next")
    assert [line.text for line in lines if line.kind == "Arrived"] == [
        "Imp 1 joins the fight.",
        "Imp 2 joins the fight.",
    ]


def changed(live, position, **changes):
    members = list(live.state.setup.members)
    members[position] = replace(members[position], uid=live.state.cast[position].uid, **changes)
    live.change_setup(replace(live.state.setup, members=tuple(members)))
    return live.state.cast[position]


def imps():
    """The GM's Imp 2 and Imp 3 are the players' Imp 1 and Imp 2."""
    foes = [fighter("Imp", count=3, hidden=True), fighter("Foe")]
    session = aspect([fighter("Ann")], foes).do("dice rolled").fight._session
    live = session.at(session.last.head)
    changed(live, 2, hidden=False), changed(live, 3, hidden=False)
    live.aliases.learn(live.state)
    return live


def test_a_rename_is_told_from_the_name_that_they_knew_and_keeps_the_id():
    live = imps()
    who = changed(live, 2, name="Grik")
    live.aliases.rename(who)
    live.tell(Renamed(who, "Imp 2"))
    who = changed(live, 2, side="Party")
    live.tell(ChangedSide(who, "Party"))
    renamed, turned = live.lines
    assert (renamed.text, renamed.public) == (
        "Imp 2 is now called Grik.",
        "Imp 1 is now called Grik.",
    )
    assert turned.public_fields == {
        "who": {"id": new_uid("Imp 1"), "name": "Grik"},
        "side": "Party",
    }
    assert turned.fields["who"]["id"] == new_uid("Imp 2")


def test_one_who_joins_the_party_is_played_under_the_name_that_they_know():
    live = imps()
    hand = hand_of(changed(live, 2, side="Party"), live.aliases)
    assert (hand.actor, hand.actor_id) == ("Imp 1", new_uid("Imp 1"))


def test_one_who_is_renamed_unseen_is_known_by_that_name_and_as_no_kind():
    live = imps()
    live.aliases.rename(changed(live, 1, name="Stranger"))
    who = changed(live, 1, hidden=False)
    live.aliases.learn(live.state)
    assert (live.aliases.of(who), live.aliases.kind_of(who)) == ("Stranger", "Stranger")
    assert live.aliases.id_of(who) == new_uid("Stranger")


def test_a_rename_never_leaves_two_with_one_name():
    live = imps()
    changed(live, 1, name="Spy")
    live.aliases.rename(changed(live, 4, name="Imp 1"))
    assert [live.aliases.of(who) for who in live.state.cast[2:]] == ["Imp 3", "Imp 2", "Imp 1"]


@dataclass
class Blade:
    name: str
    poison: int


@dataclass
class Stabbed(Event):
    who: Combatant
    by: Combatant
    blade: Blade
    damage: int
    margin: int
    says = "{by} stabs {who} with {blade.name} for {damage}."
    hints = "{by} stabs {who} with {blade.name}."


def test_a_plug_ins_event_sends_players_only_what_their_template_shows():
    live = aspect([fighter("Ann")], [fighter("Foe")]).fight._session.live
    ann, foe = live.state.cast
    ours, theirs = (
        narrate(Stabbed(who, by, Blade("a dirk", 3), 4, 7), {}, live.aliases)
        for who, by in ((ann, foe), (foe, ann))
    )
    assert ours.public == "Foe stabs Ann with a dirk for 4."
    assert list(ours.public_fields) == ["who", "by", "damage"]
    assert list(theirs.public_fields) == ["who", "by"]
    assert json.loads(json.dumps(asdict(theirs)))["fields"]["margin"] == 7


def test_what_is_asked_of_a_hidden_member_of_the_party_is_for_their_seat_alone():
    scene = aspect([fighter("Ann"), fighter("Bo", hidden=True)], [fighter("Foe")])
    fight = scene.open("!Bo: sword Foe").fight
    audience = Audience(fight._session)
    assert fight.view(players=True).prompt is None and "Bo" not in fight.export(
        "json", players=True
    )
    assert public_picture(audience, [new_uid("Ann")]).view.prompt is None
    assert public_picture(audience, [new_uid("Bo")]).view.prompt.who == "Bo"
