"""Fights that went on from one another before there were campaigns."""

import sqlite3
from contextlib import closing

import pytest
from campaigning import encounter, lives, play

import fracas
from fracas.api import links


@pytest.fixture
def migrated(home):
    """Takes the campaigns out, as a database of format 4 had none, and gives those that return."""

    def migrated(*sequels):
        with closing(sqlite3.connect(home / "fights.sqlite3")) as connection, connection:
            connection.executescript(
                "DROP TABLE parts; DROP TABLE campaigns; PRAGMA user_version = 4;"
                "CREATE TABLE sequels (earlier, later)"
            )
            connection.executemany("INSERT INTO sequels VALUES (?, ?)", sequels)
        views = (fracas.open_campaign(own.id).view() for own in fracas.campaigns())
        return sorted([fight.name for fight in view.fights] for view in views)

    return migrated


def fought(name, title, *lines, **options):
    return play(encounter(title).start(save=name, **options), *lines, "end")


def test_of_fights_with_one_title_it_is_the_one_that_left_those_wounds(migrated):
    fought("monday", "Ford", "damage Asha 3")
    fought("tuesday", "Ford", "damage Asha 7")
    fought("next monday", "Cave", after="monday")
    fought("next tuesday", "Cave", after="tuesday")
    fought("single", "Cave")
    assert migrated() == [["monday", "next monday"], ["tuesday", "next tuesday"]]


def test_a_pair_that_was_kept_holds(migrated):
    fought("first", "Ford")
    fought("second", "Ford")
    fought("later", "Cave", after="first")
    assert migrated((1, 3)) == [["first", "later"]]


def test_neither_a_copy_nor_a_wrong_fight_is_where_the_campaign_stands(migrated):
    fought("first", "Ford")
    fought("wrong", "Inn", after="first")
    fought("right", "Cave", after="first")
    fracas.copy_fight("right")
    assert migrated() == [["first", "right"]]


def test_one_who_was_left_behind_is_still_in_the_party_and_absent(migrated):
    fought("first", "Ford", "damage Bo 2")
    alone = encounter("Cave", party="[{name: Asha, life: 10}]")
    play(alone.start(save="second", after="first", bring_missing=False), "end")
    fracas.delete_fight("first")
    assert migrated() == [["second"]]
    campaign = fracas.open_campaign(1)
    assert lives(campaign) == {"Asha": 10, "Bo": 6}
    assert "Bo" not in campaign.start(encounter("Inn")).view().combatants


def test_the_links_stay_at_their_fight_and_never_open_a_later_trial(migrated):
    fought("first", "Ford")
    link = links.seat_link(fought("played", "Bridge", after="first"), ["Bo"])
    fought("trial", "Boss", after="played")
    assert migrated() == [["first", "played"]]
    assert links.find(link.token).fight == 2


def test_of_two_tables_that_left_a_fight_alike_it_is_not_the_one_that_still_has_links(migrated):
    fought("monday", "Mill")
    links.seat_link(fought("tuesday", "Mill"), ["Bo"])
    links.seat_link(fought("next monday", "Cave", after="monday"), ["Bo"])
    assert migrated() == [["monday", "next monday"]]


def test_one_encounter_three_times_on_one_seed_is_a_chain(migrated):
    for name, after in (("a", None), ("b", "a"), ("c", "b")):
        fought(name, "Mill", after=after, seed=1)
    assert migrated() == [["a", "b", "c"]]


def test_a_fight_of_a_chain_that_is_taken_back_can_be_redone(migrated):
    fought("first", "Ford")
    fought("second", "Cave", "damage Bo 2", after="first")
    migrated()
    campaign = fracas.open_campaign(1)
    campaign.take_back()
    assert (campaign.redo(), lives(campaign)["Bo"]) == ("starting Cave", 6)
