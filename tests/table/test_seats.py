"""A seat's lines and taps: the same permissions, and refusals that tell nothing."""

from random import Random

import pytest
from games import fighter, sixes, walker
from scene import ENCOUNTERS, Scene, encounter

import fracas
from fracas.files.examples import starter
from fracas.play.language.lines import VERBS


def table(*hidden, life=10, **sides):
    """Ann's turn. Those who are hidden come last, so that all others get the same dice."""
    party = [walker("Ann", at="ford"), walker("Bo", at="ford")]
    foes = [walker("Orc", life, count=2, at="ford"), *hidden]
    every = {"Party": party, "Foes": foes, **sides}
    loaded = encounter("pathwalker", party, foes, places={"ford": {"bank": "near"}}, sides=every)
    return Scene(loaded, [6], [2])


def refusal(seat, line):
    with pytest.raises(fracas.FracasError) as caught:
        seat.do(line)
    return type(caught.value), str(caught.value), getattr(caught.value, "readings", ())


def test_a_seat_plays_a_turn_in_lines():
    scene = table()
    ann = scene.fight.seat("Ann")
    assert ann.do("axe o2") == []
    told = ann.do("6 6 6 1")
    assert [line.kind for line in told] == ["Rolled", "Hit"]
    assert told == ann.log(last=2)
    assert [line.kind for line in ann.do("damage=1")] == ["Rolled", "Chose", "Hit"]
    assert "wait for the GM" in refusal(ann, "dodge")[1] + refusal(ann, "next")[1]
    scene.do("dodge", sixes(4))
    ann.do("next")
    assert scene.active == ["Bo"]
    assert refusal(ann, "next")[1] == "It is not Ann's turn."


@pytest.mark.parametrize("verb", [verb for verb in VERBS if verb not in ("next", "done", "hand")])
def test_no_verb_of_the_gms_is_read_for_a_seat(verb):
    scene = table()
    version, ann = scene.fight.version, scene.fight.seat("Ann")
    for rest in ("Orc 1 life +1", "Orc 1 3", "Ann bank"):
        why = refusal(ann, f"{verb} {rest}")[1]
        assert why == "That is for the GM to say." or "changes nothing" in why
    assert scene.fight.version == version


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("Bo: axe Orc 1", {"action": "axe", "actor": "Bo", "targets": ["Orc 1"]}),
        ("Orc 1: bite", {"action": "bite", "actor": "Orc 1"}),
        ("done Bo", {"end_turn": True, "actor": "Bo"}),
        ("!axe Orc 1", {"action": "axe", "targets": ["Orc 1"], "overrule": True}),
        ("!next", {"line": "next", "overrule": True}),
        (
            "axe Orc 1 defense=take",
            {"action": "axe", "targets": ["Orc 1"], "settings": {"defense": "take"}},
        ),
        ("Ann: flee", {"leave": "flee", "targets": ["Ann"]}),
        ("undo", {"undo": "input"}),
    ],
)
def test_a_line_is_refused_as_its_tap_is(line, command):
    ann = table().fight.seat("Ann")
    with pytest.raises(fracas.IllegalError) as tapped:
        ann.apply(command)
    assert refusal(ann, line)[1] == str(tapped.value)


def test_a_seat_names_enemies_as_the_players_know_them():
    foes = [walker("Orc", hidden=True), walker("Orc", count=2)]
    scene = Scene(encounter("pathwalker", [walker("Ann")], foes), [6])
    ann = scene.fight.seat("Ann")
    assert refusal(ann, "axe")[2] == ("Ann: axe Orc 1", "Ann: axe Orc 2")
    with pytest.raises(fracas.IllegalError, match="takes no `actor`"):
        ann.apply({"line": "axe Orc 2", "actor": "Ann"})
    ann.do("axe Orc 2")
    assert scene.fight.undoes == "Ann: axe Orc 3"
    scene.do("undo")
    ann.apply({"action": "axe", "targets": [ann.view().combatants["Orc 1"].id]})
    assert scene.fight.undoes == "Ann: axe Orc 2"


def test_whatever_a_seat_types_its_refusal_is_the_same_with_and_without_secrets():
    lurkers = [walker("Orc", hidden=True, at="den"), walker("Wraith", arrives=4, at="den")]
    cult = [walker("Priest", hidden=True, at="ford")]
    plain, secret = table().fight, table(*lurkers, life=7, Cult=cult).fight
    ids = [who.id for who in secret.view().combatants.values()]
    words = "axe spark heal move give Ann: Orc Orcs orc* 1 2 3 o3 wr Wraith Wraiths Wraith: Priest"
    words += " Cult Foes all den de bank , and = damage=1 set show done next ! 6"
    words, random, refused = [*words.split(), *ids], Random(1), 0
    for _ in range(400):
        line = " ".join(
            [random.choice(words[:5] + words), *random.sample(words, random.randint(0, 2))]
        )
        results = []
        for fight in (plain, secret):
            try:
                fight.seat("Ann").do(line)
                results.append(fight.seat("Ann").picture())
                fight.do("undo")
            except fracas.FracasError as error:
                results.append((type(error), str(error), getattr(error, "readings", ())))
                refused += 1
        assert results[0] == results[1], line
    assert 400 < refused < 790


def test_a_seat_follows_a_new_name_and_is_idle_while_its_character_is_on_another_side():
    scene = table()
    ann = scene.fight.seat("Ann")
    scene.do("rename Ann Queen").do("side Queen Foes")
    assert (ann.picture().seat, ann.actions()) == ("Queen", [])
    assert "nobody" in refusal(ann, "axe Bo")[1]
    scene.do("side Queen Party")
    ann.do("Queen: axe Orc 1")
    assert scene.prompt.who == "Queen"


def test_only_what_a_seat_can_see_makes_its_command_stale():
    fight = fracas.import_fight(table().fight.export("json"), name="ford")
    ann, gm = fight.seat("Ann"), fracas.resume("ford")
    gm.do("secret a trap")
    ann.do("axe Orc 1")
    gm.refresh(), gm.do("note a shout")
    assert refusal(ann, "6 6 6 6")[0] is fracas.StaleError
    ann.do("6 6 6 6")


def test_a_seat_is_for_the_party():
    with pytest.raises(fracas.IllegalError, match="Orc 1 is not one of Party"):
        table().fight.seat("Ann, Orc 1")


@pytest.mark.parametrize("game", ["aspect", "axiom", "greytavern", "pathwalker"])
@pytest.mark.parametrize("whole_party", [False, True])
def test_a_solo_fight_never_waits_for_anyone_else(game, whole_party):
    loaded = (
        fracas.loads(starter(game)) if whole_party else fracas.load(ENCOUNTERS / f"{game}.yaml")
    )
    party = next(iter(loaded.sides.values()))
    loaded.start(seed=2, solo=party if whole_party else party[0], save="solo")
    seat, random = fracas.resume("solo").solo, Random(2)
    for _ in range(600):
        view = seat.view()
        if view.outcome:
            break
        attacks = [a for a in seat.actions() if a.purpose == "attack" and a.targets]
        if view.prompt:
            seat.do(random.choice(view.prompt.options))
        elif attacks:
            seat.do(f"{attacks[0].name} {attacks[0].targets[0]}")
        else:
            seat.do("next")
    assert view.outcome


SECRETS = ["secret a trap", "add Orc hidden=true", "set Orc 1 might 2", "damage Orc 3 1"]


def at_anns_aside():
    return table().open("axe Orc 2", sixes(3))


def test_secret_inputs_leave_a_seat_its_asides_and_are_not_lost_by_one():
    plain, secret = at_anns_aside(), at_anns_aside()
    for line in SECRETS:
        secret.fight.do(line)
        assert secret.fight.seat("Ann").picture() == plain.fight.seat("Ann").picture()
    before = secret.view, secret.fight.log()
    told = [scene.fight.seat("Ann").do("damage=1") for scene in (plain, secret)]
    assert told[0] == told[1] != []
    for line in SECRETS:
        plain.fight.do(line)
    assert (secret.view, secret.fight.log()) == (plain.view, plain.fight.log())
    assert fracas.import_fight(secret.fight.export("json")).view() == secret.view
    secret.fight.do("undo")
    assert (secret.view, secret.fight.log()) == before


@pytest.mark.parametrize("line", ["note a shout", "set Orc 2 life 4", "break"])
def test_any_other_input_ends_them(line):
    scene = at_anns_aside().open("secret a trap").open(line).open("secret a pit")
    assert "has passed" in refusal(scene.fight.seat("Ann"), "damage=1")[1]


def test_a_question_stays_with_a_seat_when_the_attacker_is_hidden_meanwhile():
    scene = table().do("hide Orc 2").do("next").do("next").open("Orc 1: axe Ann", sixes(3))
    scene.open("hide Orc 1").fight.seat("Ann").do("dodge")
    assert (scene.prompt.who, scene.prompt.name) == ("Ann", "dodge")


def test_one_who_came_over_is_never_called_by_the_gms_number():
    scene = table().do("add Wolf x3 use=Orc hidden=true").do("reveal Wolf 3")
    wolf = scene.open("side Wolf 3 Party").fight.seat("Wolf 3")
    for command in ({"end_turn": True}, {"dice": ""}, {"action": "fly"}, {"line": "axe o1"}):
        with pytest.raises(fracas.FracasError) as caught:
            wolf.apply(command)
        assert "Wolf 3" not in str(caught.value)


def test_the_last_enemies_come_into_sight_for_a_solo_player_and_no_sooner():
    foes = [walker("Orc", 1), walker("Imp", hidden=True)]
    fight = encounter("pathwalker", [walker("Ann")], foes).start(seed=1, solo="Ann")
    assert list(fight.solo.view().combatants) == ["Ann", "Orc"]
    fight.do("damage Orc 1")
    assert fight.solo.log(last=1)[0].text == "Now in sight: Imp."
    assert "Imp" in fight.solo.view().combatants


def test_a_solo_player_is_asked_what_a_hidden_enemys_turn_raises():
    rat, king = fighter("Rat", at="den"), fighter("King", hidden=True, at="hall")
    loaded = encounter("aspect", [fighter("Ann", at="hall")], [rat, king])
    fight = loaded.start(seed=1, solo="Ann")
    fight.do("manual King")
    while fight.view().actor != "King":
        fight.do(fight.suggestion() or "next")
    fight.do("move den")
    assert fight.solo.view().prompt.name == "parting_attack"
    fight.solo.do("no")
