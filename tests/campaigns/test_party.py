"""One party, through fights and the times between them."""

from random import Random

import pytest
from campaigning import (
    PARTY,
    WOLF,
    attendance,
    begun,
    encounter,
    lives,
    on_the_field,
    play,
    text,
    won,
)

import fracas
from fracas import IllegalError, MalformedError, StaleError
from fracas.api import links
from fracas.api.campaigns import parts
from fracas.files.examples import examples


def test_wounds_items_and_lasting_conditions_go_from_fight_to_fight():
    campaign = begun()
    lasting = "tag Bo cursed", "tag Bo dazzled for 3 rounds"
    won(campaign, "One", "damage Asha 7", "!Asha: potion", *lasting)
    cast = campaign.start(encounter("Two")).view().combatants
    assert (cast["Asha"].tracks, cast["Asha"].items["potion"].uses) == ({"life": 6}, 1)
    assert [name for name, _ in cast["Bo"].effects] == ["cursed"]
    assert [fight.title for fight in campaign.view().fights] == ["One", "Two"]
    assert [(own.title, own.campaign) for own in fracas.fights()] == [
        (title, campaign.id) for title in ("Two", "One")
    ]


@pytest.mark.parametrize("name", sorted(examples()))
def test_every_examples_party_plays_it_twice_with_a_rest_between(name):
    loaded = fracas.load(f"example:{name}")
    campaign = fracas.new_campaign(loaded)
    first = campaign.start(loaded, seed=1, auto=True, tactics="simple")
    left = {who.name: who.tracks for who in campaign.view().characters}
    between = campaign.go_on().view()
    assert {name: who.tracks for name, who in between.combatants.items()} == left
    assert (between.between, between.outcome, between.actor) == (True, None, None)
    campaign.do("rest")
    while campaign.now().view().prompt:
        campaign.do("")
    second = campaign.start(loaded, seed=2, auto=True, tactics="simple")
    assert (first.campaign, second.campaign) == (campaign.id, campaign.id)
    assert fracas.import_campaign(campaign.export()).view().characters == campaign.view().characters


def test_the_campaigns_sheet_holds_and_the_encounter_says_where_and_how_each_starts():
    campaign = begun()
    for line in ("set Asha might=6", "set Asha max.life=12", "rename Asha Ash", "rename Bo Asha"):
        campaign.do(line)
    party = "[{name: Asha, life: 1, at: bank}, {name: Cy, at: ford}]"
    more = "places: {ford: {bank: near}}\ngoals: {Party: {protect: Asha}}"
    fight = campaign.start(encounter("Ford", party=party, more=more))
    assert on_the_field(fight) == {"Ash": 12, "Asha": 8, "Wolf": 6}
    assert fight.view().combatants["Asha"].place == "bank"
    assert fight.picture().goals == {"Party": {"protect": ["Asha"]}}


def test_a_goal_follows_a_character_who_was_renamed_after_it_was_written():
    campaign = begun()
    campaign.do("rename Bo Bolger")
    fight = campaign.start(encounter("Escort", more="goals: {Party: {protect: Bo}}"))
    assert fight.picture().goals == {"Party": {"protect": ["Bolger"]}}


def test_a_rename_never_makes_two_of_a_character():
    campaign = begun()
    ids = [who.id for who in campaign.view().characters]
    won(campaign, "One", "rename Asha Ash")
    won(campaign, "Two", "rename Ash Ashe")
    campaign.do("rename Ashe Asha the Red")
    won(campaign, "Three")
    assert [(who.id, who.name) for who in campaign.view().characters] == [
        (ids[0], "Asha the Red"),
        (ids[1], "Bo"),
    ]


@pytest.mark.parametrize("how", ["absent Bo", "retire Bo", "in the fight"])
@pytest.mark.parametrize("way", ["campaign", "after"])
def test_one_who_is_away_does_not_come_back_with_a_prepared_encounter(how, way):
    campaign = begun()
    prepared = campaign.prepare(text("Prepared"))
    if how != "in the fight":
        campaign.do(how)
    last = won(campaign, "One", *["remove Bo"] * (how == "in the fight"))
    if way == "campaign":
        fight = campaign.start(prepared)
    else:
        fight = campaign.prepared(prepared).start(after=last, save=True)
    assert set(on_the_field(fight)) == {"Asha", "Wolf"}
    assert attendance(campaign)["Bo"] == ("retired" if how == "retire Bo" else "absent")


def test_one_who_is_absent_keeps_their_wounds_and_can_turn_up_in_the_middle_of_a_fight():
    campaign = begun()
    play(campaign, "damage Bo 3", "absent Bo")
    won(campaign, "One")
    assert (lives(campaign)["Bo"], attendance(campaign)["Bo"]) == (5, "absent")
    assert "Bo" not in campaign.bring(encounter("Two")).sides["Party"]
    fight = play(campaign.start(encounter("Two")), "enter Bo")
    assert (on_the_field(fight)["Bo"], attendance(campaign)["Bo"]) == (5, "present")


def test_one_who_retired_can_return_after_many_fights():
    campaign = play(begun(), "damage Bo 3", "retire Bo")
    won(campaign, "One")
    campaign.go_on()
    won(campaign, "Two")
    campaign.do("present Bo")
    assert on_the_field(campaign.start(encounter("Three")))["Bo"] == 5


def test_who_joins_and_leaves_in_a_fight():
    campaign = begun()
    party = PARTY + "    - {name: Prince, npc: true}\n"
    fight = campaign.start(encounter("One", f"{WOLF}, {{name: Spy}}", party))
    play(fight, "side Spy Party", "side Bo Foes", "end")
    assert attendance(campaign) == {"Asha": "present", "Bo": "absent", "Spy": "present"}


def test_a_hireling_of_the_campaigns_own_goes_on_with_it():
    campaign = play(begun(), "set Bo npc=yes", "damage Bo 2")
    won(campaign, "One")
    bo = campaign.start(encounter("Two")).view().combatants["Bo"]
    assert (bo.npc, bo.tracks) == (True, {"life": 6})


def test_characters_are_added_with_what_their_sheets_need():
    campaign = fracas.new_campaign(fracas.load("example:thorn-abbot"))
    before, ring = len(lives_of(campaign)), fracas.load("example:docking-ring")
    campaign.add(ring)
    added = next(iter(ring.sides.values()))
    assert lives_of(campaign)[before:] == list(added)
    assert set(added) < set(campaign.start(fracas.load("example:toll-bridge")).view().combatants)


def lives_of(campaign):
    return [who.name for who in campaign.view().characters]


def test_a_newcomer_between_fights_rolls_no_initiative_and_goes_on():
    campaign = play(begun(), "dice typed", "add Cy side=Party life=4")
    assert campaign.now().view().prompt is None
    assert lives(campaign)["Cy"] == 4


def test_a_kept_foe_comes_back_as_they_were_left_and_players_never_see_them_meanwhile():
    campaign = begun()
    fight = campaign.start(encounter("One", "{name: Raider, count: 2, life: 9}"))
    play(fight, "damage Raider 2 4", "tag Raider 2 scarred", "flee Foes")
    assert campaign.foes_met() == ["Raider 1", "Raider 2"]
    with pytest.raises(MalformedError, match="name of their own"):
        campaign.keep_foe("Raider 2")
    campaign.keep_foe("Raider 2", name="Grask")
    play(campaign, "restore Grask 1", "rest")
    assert "Grask" not in repr(campaign.now().seat("Asha").picture())
    assert "Grask" not in campaign.journal(players=True)
    assert "Grask" not in on_the_field(won(campaign, "Two"))
    fight = campaign.start(encounter("Three", "{name: grask, life: 1}"))
    grask = fight.view().combatants["Grask"]
    assert (grask.tracks, grask.full, grask.hidden) == ({"life": 6}, {"life": 9}, False)
    assert grask.effects == (("scarred", ""),)
    play(fight, "damage Grask 2", "flee Foes")
    assert (lives(campaign)["Grask"], attendance(campaign)["Grask"]) == (4, "foe")
    campaign.do("remove Grask")
    assert "Grask" not in lives(campaign)


def test_an_enemy_with_the_name_of_one_who_retired_is_someone_else():
    campaign = play(begun(), "damage Bo 3", "retire Bo")
    fight = campaign.start(encounter("One", "{name: Bo, life: 20}", "[{name: Asha}]"))
    assert on_the_field(play(fight, "end"))["Bo"] == 20
    assert (lives(campaign)["Bo"], attendance(campaign)["Bo"]) == (5, "retired")


@pytest.mark.parametrize(
    ("later", "said"),
    [
        (lambda: fracas.load("example:first-blood"), "Vale is Pathwalker One, and"),
        (lambda: encounter("Two", "{name: Bo}", "[{name: Asha}]"), "here is one of Foes"),
        (
            lambda: encounter("Two", WOLF, "[{name: Cy}]", more="goals: {Party: {protect: Cy}}"),
            "A goal of Two does not fit",
        ),
    ],
)
def test_a_party_that_cannot_be_placed_is_refused_and_nothing_changes(later, said):
    campaign = begun()
    before = campaign.view()
    with pytest.raises(IllegalError, match=said):
        campaign.start(later())
    assert (campaign.view(), fracas.fights()) == (before, [])


@pytest.mark.parametrize(
    "step",
    [
        lambda campaign: campaign.start(encounter("Two")),
        lambda campaign: campaign.do("rest"),
        lambda campaign: campaign.keep_foe("Wolf"),
    ],
)
def test_nothing_follows_a_fight_that_is_under_way(step):
    campaign = begun()
    campaign.start(encounter("One"))
    with pytest.raises(IllegalError, match="One is still under way"):
        step(campaign)


@pytest.mark.parametrize("line", ["next", "end", "auto all", "flee Asha", "goal Party hold=3"])
def test_what_is_only_for_a_fight_is_refused_between_two(line):
    with pytest.raises(IllegalError, match="for a fight"):
        begun().do(line)


def test_attendance_is_refused_in_a_fight():
    with pytest.raises(IllegalError, match="between its fights"):
        encounter("One").start().do("absent Bo")


def test_a_change_to_a_fight_that_is_past_does_not_reach_the_party():
    campaign = play(begun(), "absent Bo")
    first = won(campaign, "One")
    won(campaign, "Two")
    first.do("damage Asha 5")
    assert lives(campaign) == {"Asha": 10, "Bo": 8}


def test_a_step_made_on_an_old_view_is_refused():
    campaign = begun()
    won(campaign, "One")
    seen = campaign.view()
    campaign.at(seen.now, seen.version).go_on()
    for step in ("go_on", "undo", "take_back"):
        with pytest.raises(StaleError):
            getattr(campaign.at(seen.now, seen.version), step)()


def test_of_two_fights_started_from_one_moment_the_second_is_refused():
    campaign = begun()
    one, other = (campaign.bring(encounter(title)) for title in ("One", "Other"))
    one.start(save=True)
    with pytest.raises(StaleError):
        other.start(save=True)
    assert [fight.title for fight in fracas.fights()] == ["One"]


def test_going_on_from_a_single_fight_makes_a_campaign_of_it():
    first = play(encounter("One").start(save="one"), "damage Bo 2", "damage Wolf 9")
    assert (first.campaign, fracas.campaigns()) == (None, [])
    encounter("Unsaved").start(after="one")
    assert fracas.campaigns() == []
    second = encounter("Two").start(after="one", save=True)
    (saved,) = fracas.campaigns()
    assert (saved.name, saved.fights, saved.between) == ("Asha's party", 2, False)
    assert first.campaign == second.campaign == saved.id
    with pytest.raises(IllegalError, match="already"):
        fracas.new_campaign("one")


def test_a_campaign_made_of_a_fight_under_way_stands_at_it():
    fight = encounter("One").start(save=True)
    view = fracas.new_campaign(fight, "Vale").view()
    assert (view.fighting, view.undoes, len(view.fights)) == (True, None, 1)


STEPS = [
    lambda campaign, n: campaign.do(f"damage Asha {n % 3 + 1}"),
    lambda campaign, n: campaign.do("rest"),
    lambda campaign, n: campaign.do(("absent Bo", "present Bo", "retire Bo")[n % 3]),
    lambda campaign, n: campaign.do(f"set Asha might={n % 5 + 1}"),
    lambda campaign, n: campaign.add(encounter("New", party=f"[{{name: Friend {n}x}}]")),
    lambda campaign, n: campaign.keep_foe("Wolf", name=f"Fang {n}x"),
    lambda campaign, n: won(campaign, f"Fight {n}", "damage Asha 1"),
]


@pytest.mark.parametrize("seed", range(4))
def test_every_step_is_undone_and_redone_through_every_state(seed):
    random, campaign = Random(seed), begun()
    for number in range(12):
        try:
            random.choice(STEPS)(campaign, number)
        except (IllegalError, MalformedError):
            continue

    def state():
        view = campaign.view()
        return view.now, view.characters, [fight.id for fight in view.fights], view.undoes

    states = [state()]
    while states[-1][-1]:
        assert campaign.undo() == states[-1][-1]
        states.append(state())
    assert (lives(campaign), len(states) > 8) == ({"Asha": 10, "Bo": 8}, True)
    for expected in states[-2::-1]:
        campaign.redo()
        assert state() == expected
    assert campaign.view().redoes is None


def test_prepared_encounters_keep_their_order_and_say_which_were_played():
    campaign = begun()
    names = [campaign.prepare(text(title)) for title in ("Bridge", "Cave")]
    campaign.set_prepared(names[::-1])
    campaign.start("bridge")
    assert [(own.title, own.played) for own in campaign.view().prepared] == [
        ("Cave", False),
        ("Bridge", True),
    ]
    campaign.take_back()
    assert not any(own.played for own in campaign.view().prepared)
    with pytest.raises(IllegalError):
        campaign.prepare(fracas.new_campaign(fracas.load("example:first-blood")).draft())
    with pytest.raises(MalformedError, match="kept encounter"):
        campaign.set_prepared(["nowhere"])


def test_a_forecast_starts_from_the_party_as_it_is_and_says_so():
    campaign = play(begun(), "set Asha life=1", "absent Bo")
    result = campaign.bring(encounter("Two")).simulate(40, seed=1, tactics="simple")
    assert (result.title, list(result.combatants)) == ("Two, after Vale", ["Asha", "Wolf"])
    alone = encounter("Two", party=PARTY.rpartition("    - ")[0] + "      now: {life: 1}")
    assert result.win == alone.simulate(40, seed=1, tactics="simple").win


def test_the_journal_has_the_fights_in_order_and_no_secret_for_the_players():
    campaign = begun("Vale <b>")
    won(campaign, "One", "note A brass key.", "secret The key is cursed.")
    campaign.do("note They camp.")
    won(campaign, "Mistake")
    campaign.take_back()
    won(campaign, "Two")
    gm, players = campaign.journal(), campaign.journal(players=True)
    order = ["# Vale \\<b\\>", "## One", "brass key", "## Between fights", "They camp", "## Two"]
    for edition in (gm, players):
        places = [edition.index(part) for part in order]
        assert (places, "Mistake" in edition) == (sorted(places), False)
    assert ("cursed" in gm, "cursed" in players) == (True, False)


def test_attendance_as_data_is_what_the_line_does():
    campaign = begun()
    campaign.apply({"attendance": "retired", "targets": ["Bo"]})
    assert (attendance(campaign)["Bo"], campaign.view().undoes) == ("retired", "Bo retired")
    with pytest.raises(IllegalError, match="retired already"):
        campaign.do("retire Bo")


def test_a_time_between_fights_that_another_program_has_left_takes_no_more_input():
    campaign = begun()
    between = campaign.now()
    campaign.start(encounter("One"))
    with pytest.raises(StaleError, match="campaign has moved on"):
        between.do("damage Bo 1")
    campaign.undo()
    between.do("damage Bo 1")
    assert lives(campaign)["Bo"] == 7


def test_a_trial_changes_no_campaign():
    campaign = begun()
    first = won(campaign, "One")
    trials = [
        encounter("Boss").start(after=first, save=True, auto=True),
        campaign.bring(encounter("Boss")).start(save=True, auto=True),
    ]
    campaign.do("set Asha might=6")
    trials.append(encounter("Boss").start(after=first, save=True))
    assert [fight.campaign for fight in trials] == [None] * 3
    assert all(any("single fight" in line.text for line in fight.log()) for fight in trials)
    assert (campaign.view().between, len(campaign.view().fights)) == (True, 1)
    campaign.start(encounter("Two"))
    with pytest.raises(IllegalError, match="Two is still under way"):
        campaign.bring(encounter("Boss")).start(save=True)


def test_an_ally_whom_the_players_never_saw_stays_hidden_and_one_who_only_hid_does_not():
    party = PARTY + "    - {name: Mole, hidden: true}\n"
    first = play(encounter("One", party=party).start(save=True), "hide Bo", "end")
    campaign = play(fracas.new_campaign(first), "absent Mole", "present Mole")
    assert list(campaign.now().view(players=True).combatants) == ["Asha", "Bo"]
    assert "Mole" not in repr(campaign.start(encounter("Two")).seat().picture())
    assert "Mole" not in campaign.journal(players=True)


def test_what_one_encounter_says_of_who_plays_a_character_does_not_last():
    campaign = begun()
    before = campaign.view().characters
    party = "[{name: Asha, tactics: simple, notes: Bait.}, {name: Bo, npc: true}]"
    play(campaign.start(encounter("One", party=party), tactics="random"), "end")
    assert campaign.view().characters == before
    members = campaign.start(encounter("Two"))._session.live.state.setup.members
    assert {(member.tactics, member.npc) for member in members} == {("", False)}


def test_a_newcomer_with_the_name_of_a_kept_foe_or_of_one_who_retired_is_someone_else():
    campaign = begun()
    won(campaign, "One")
    campaign.keep_foe("Wolf")
    campaign.do("retire Bo")
    kept = [who.sheet["life"] for who in campaign.view().characters]
    fight = campaign.start(encounter("Two", "{name: Rat}"))
    play(fight, "add Wolf side=Foes life=3", "add Bo side=Party life=2", "end")
    assert [who.sheet["life"] for who in campaign.view().characters] == [*kept, 2]


def test_what_is_given_for_a_few_rounds_between_fights_lasts_into_the_next_and_no_further():
    campaign = play(begun(), "tag Bo blessed for 3 rounds")
    fight = campaign.start(encounter("One"))
    assert [name for name, _ in fight.view().combatants["Bo"].effects] == ["blessed"]
    play(fight, *["next"] * 12)
    assert fight.view().combatants["Bo"].effects == ()


def test_a_condition_that_was_redefined_in_a_fight_stays_so():
    campaign = play(begun(), "define hexed: attack -1")
    won(campaign, "One", "define hexed: attack -3", "tag Bo hexed")
    assert "3" in campaign.start(encounter("Two")).view().combatants["Bo"].explained["hexed"]


def test_a_fight_that_is_brought_back_never_undoes_what_was_done_since():
    campaign = begun()
    fight = won(campaign, "One", "damage Asha 4")
    link, number = links.players_link(campaign.view().now), campaign.view().now
    campaign.take_back()
    fracas.restore_fight(number)
    assert lives(campaign)["Asha"] == 6
    campaign.take_back()
    campaign.do("damage Bo 1")
    fracas.restore_fight(number)
    assert (fight.campaign, lives(campaign)) == (None, {"Asha": 10, "Bo": 7})
    assert links.find(link.token).fight == campaign.view().now


def test_a_campaign_whose_only_fight_is_deleted_frees_its_name():
    fracas.new_campaign(encounter("One").start(save="one"), "Vale")
    fracas.delete_fight("one")
    assert (begun("Vale").name, fracas.restore_fight(1).campaign) == ("Vale", None)


@pytest.mark.parametrize("line", ["damage Nobody 1", "next", "present Bo", "undo"])
def test_a_refused_line_does_not_go_on_from_the_fight(line, home):
    campaign = begun()
    won(campaign, "One")
    (copy,) = (home / "copies").iterdir()
    before = campaign.view(), campaign.export(), copy.read_bytes()
    with pytest.raises((MalformedError, IllegalError)):
        campaign.do(line)
    assert (campaign.view(), campaign.export(), copy.read_bytes()) == before


def test_players_are_not_told_of_a_kept_foes_rest():
    campaign = begun()
    play(campaign.start(encounter("One")), "rename Wolf Fang", "damage Fang 2", "end")
    campaign.keep_foe("Fang")
    campaign.do("rest Fang")
    assert (lives(campaign)["Fang"], campaign.now().log(players=True)) == (6, [])


def test_a_kept_foe_can_turn_up_in_any_fight_and_players_know_nothing_until_then():
    plain, campaign = begun("Plain"), begun()
    for each in (plain, campaign):
        play(each.start(encounter("One")), "damage Wolf 2", "end")
    campaign.keep_foe("Wolf", name="Fang")
    twins = [each.start(encounter("Two"), seed=1) for each in (plain, campaign)]
    assert twins[0].seat("Bo").picture() == twins[1].seat("Bo").picture()
    play(twins[1], "enter Fang", "reveal Fang", "damage Fang 1", "end")
    assert (lives(campaign)["Fang"], attendance(campaign)["Fang"]) == (3, "foe")


def test_a_renamed_character_is_not_known_by_the_old_name_later():
    fight = play(begun(), "rename Bo Bolger").start(encounter("One"))
    assert fight.picture().kinds == ["Asha", "Bolger", "Wolf"]


def test_redo_brings_back_whichever_was_undone_last():
    campaign = play(begun(), "damage Bo 1", "undo")
    campaign.start(encounter("One"))
    campaign.undo()
    assert (campaign.view().redoes, campaign.redo()) == ("starting One", "starting One")
    campaign.undo()
    play(campaign, "damage Bo 2", "undo")
    assert (campaign.view().redoes, campaign.redo()) == ("damage Bo 2", "damage Bo 2")


def test_a_fight_that_is_brought_back_beside_a_later_one_is_single_too():
    campaign = begun()
    wrong, number = won(campaign, "Wrong"), campaign.view().now
    campaign.take_back()
    won(play(campaign, "damage Bo 1"), "Right")
    fracas.restore_fight(number)
    campaign.take_back()
    assert (wrong.campaign, lives(campaign)["Bo"]) == (None, 7)


def test_a_hidden_newcomer_between_fights_is_a_secret():
    campaign = play(begun(), "add Mole side=Party life=4 hidden=yes")
    assert "Mole" not in repr(campaign.now().seat().picture())
    assert "Mole" in lives(campaign)


def test_an_encounter_with_nobody_to_add_is_refused():
    with pytest.raises(IllegalError, match="has no party"):
        begun().add(encounter("Escort", party="[{name: Prince, npc: true}]"))


def test_of_two_kept_foes_an_encounter_means_the_one_who_has_the_name_now():
    campaign = begun()
    play(campaign.start(encounter("One", f"{{name: Rat, life: 2}}, {WOLF}")), "end")
    campaign.keep_foe("Rat")
    campaign.keep_foe("Wolf")
    play(campaign, "rename Wolf Fang", "rename Rat Wolf")
    assert on_the_field(campaign.start(encounter("Two"))) == {"Asha": 10, "Bo": 8, "Wolf": 2}


def test_a_look_at_a_campaign_does_not_read_its_earlier_fights_again(monkeypatch):
    campaign = begun()
    for title in ("One", "Two"):
        won(campaign, title, "damage Bo 1")
    campaign.view()
    monkeypatch.setattr(parts, "session_of", None)
    assert lives(campaign)["Bo"] == 6
