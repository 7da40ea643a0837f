"""Tactics that target a name which no enemy has."""

import pytest
from games import walker
from scene import Scene, encounter

import fracas

MEND = "The tactics target 'Orge', but no enemy is called so. Did you mean 'Ogre'?"


def against(*foes, **keys):
    return encounter("pathwalker", [walker("Ann")], list(foes), **keys)


OGRE = against(walker("Rat", count=2), walker("Ogre"), walker("Lurker", hidden=True))


@pytest.mark.parametrize(
    "use",
    [
        lambda tactics: OGRE.simulate(1, tactics=tactics),
        lambda tactics: OGRE.start(tactics=tactics),
        lambda tactics: OGRE.odds("Ann", "axe", "Ogre", tactics=tactics),
        lambda tactics: fracas.day([OGRE], 1, tactics=tactics),
    ],
)
@pytest.mark.parametrize("whose", ["*", "Party", "Ann"])
def test_it_is_refused_as_an_argument(use, whose):
    with pytest.raises(fracas.MalformedError) as refused:
        use({whose: "simple, target Rat then Orge"})
    assert str(refused.value) == MEND


def test_an_ally_is_no_target_and_nobody_hidden_is_suggested():
    with pytest.raises(fracas.MalformedError, match=r"'Ann'.*Rat, Rat 1, Rat 2 or Ogre\.$"):
        OGRE.start(tactics={"Party": "target Ann"})


@pytest.mark.parametrize("whose", ["*", "Party"])
def test_a_name_a_kind_and_one_who_is_hidden_are_targets(whose):
    tactics = {whose: "simple, target rat 2 then Lurker then Rat"}
    assert OGRE.simulate(1, tactics=tactics).warnings == ()


def test_in_a_day_the_target_need_be_in_one_fight_only():
    fights = [against(walker("Wolf")), OGRE]
    assert fracas.day(fights, 1, tactics="simple, target Ogre then Wolf", rest="none").days == 1


def test_it_is_refused_at_the_table():
    scene = Scene(OGRE, [6])
    scene.refuses("set Ann tactics target Orge", MEND[:-1])
    scene.refuses('add Ann tactics="target Orge"', MEND[:-1])
    with pytest.raises(fracas.MalformedError, match=MEND[:-1]):
        scene.fight.apply({"set": {"tactics": "target Orge"}, "targets": ["Ann"]})
    scene.do("set Ann tactics target Ogre")
    assert "target Ogre" in scene.text
    scene.do("set Ann tactics none")


def test_between_fights_the_enemies_are_not_known_yet():
    campaign = fracas.new_campaign(OGRE)
    assert "target Dragon" in campaign.do("set Ann tactics target Dragon")[0].text


def test_a_file_with_it_opens_and_its_forecast_warns():
    written = against(walker("Ogre"), tactics={"Party": "simple, target Orge"})
    assert written.simulate(1, seed=1).warnings == (MEND,)
    assert written.start(seed=1).do("set Ann life 5")


def test_a_file_is_warned_of_it_where_it_is_written():
    by_side = against(walker("Ogre"), tactics={"Party": "target Orge"})
    own = encounter("pathwalker", [walker("Ann", tactics="target Orge")], [walker("Ogre")])
    assert [(warning.path, warning.message) for warning in by_side.warnings + own.warnings] == [
        (("tactics", "party"), MEND),
        (("sides", "party", 0, "tactics"), MEND),
    ]
