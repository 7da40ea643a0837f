"""Exports, dated copies, deletion and damage."""

import json
import os
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import pytest
from campaigning import attendance, begun, encounter, lives, play, text, won

import fracas
from fracas import MalformedError, NotFoundError
from fracas.api import files, links
from fracas.api.campaigns import addresses, copies, exports
from fracas.api.campaigns import campaign as steps
from fracas.api.kept import encounters
from fracas.api.opening import import_any
from fracas.web.state import OpenFight

SAVED = Path(__file__).parent.parent / "saved" / "campaigns"


def played():
    campaign = begun()
    campaign.prepare(text("Cave"))
    won(campaign, "One", "damage Asha 4")
    campaign.keep_foe("Wolf", name="Fang")
    campaign.do("absent Bo")
    won(campaign, "Mistake")
    campaign.take_back()
    links.seat_link(campaign.now(), ["Asha", "Bo"])
    campaign.start("cave", seed=1).do("damage Asha 1")
    return campaign


def is_as_played(campaign):
    view = campaign.view()
    assert lives(campaign) == {"Asha": 5, "Bo": 8, "Fang": 0}
    assert attendance(campaign) == {"Asha": "present", "Bo": "absent", "Fang": "foe"}
    assert [fight.title for fight in view.fights] == ["One", "Cave"]
    assert [(own.title, own.played, own.missing) for own in view.prepared] == [
        ("Cave", True, False)
    ]
    assert any(link.seats[1:] for link in links.of_fight(campaign.now()))
    while campaign.view().undoes:
        campaign.undo()
    assert lives(campaign) == {"Asha": 10, "Bo": 8}
    return True


def test_an_export_opens_whole_in_an_empty_folder_and_holds_no_token(tmp_path, monkeypatch):
    campaign = played()
    exported, tokens = campaign.export(), [link.token for link in links.of_fight(campaign.now())]
    assert not any(token in exported for token in tokens)
    monkeypatch.setenv("FRACAS_HOME", str(tmp_path / "other"))
    again = fracas.import_campaign(exported.encode("utf-16"))
    assert again.view().fights[0].saved == json.loads(exported)["parts"][1]["saved"]
    assert is_as_played(again)


@pytest.mark.parametrize("format", range(1, exports.FORMAT + 1))
def test_an_export_of_each_format_opens_whole(format):
    assert is_as_played(fracas.import_campaign((SAVED / f"format-{format}.json").read_bytes()))


def test_an_import_leaves_what_is_here_alone():
    campaign = played()
    exported, link = campaign.export(), links.players_link(campaign.view().now)
    changed = encounters.keep(text("Deeper cave"), "cave", encounters.read("cave").stamp)
    again = fracas.import_campaign(exported)
    assert (again.name, again.view().prepared[0].name) == ("Vale-2", "cave-2")
    assert (encounters.read("cave"), links.find(link.token)) == (changed, link)


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda data: data.update(format=99), "newer Fracas"),
        (lambda data: data.update(parts=[]), "no party"),
        (lambda data: data.update(more=1), "more: Extra"),
        (lambda data: data["parts"][1].update(follows=1), "Part 2, .*not before it"),
        (lambda data: data["parts"][-1]["entries"][0].pop("setup"), "damaged near entry"),
        (lambda data: data["parts"][-1]["entries"][1].update(format=99), "newer Fracas"),
        (lambda data: data.update(name=" "), "name"),
        (lambda data: data["parts"][1].update(saved="\ud800"), "saved"),
    ],
)
def test_a_damaged_export_is_refused_whole(spoil, said, tmp_path, monkeypatch):
    data = json.loads((SAVED / "format-1.json").read_text(encoding="utf-8"))
    spoil(data)
    with pytest.raises(MalformedError, match=said):
        fracas.import_campaign(json.dumps(data))
    assert (fracas.campaigns(), fracas.fights(), encounters.listing()) == ([], [], [])


def test_a_fight_and_a_campaign_are_not_taken_for_each_other():
    campaign = begun()
    with pytest.raises(MalformedError, match="whole campaign"):
        fracas.import_fight(campaign.export())
    with pytest.raises(MalformedError, match="whole campaign"):
        fracas.import_fight(campaign.now().export("json"))
    with pytest.raises(MalformedError, match="not a campaign"):
        fracas.import_campaign(won(campaign, "One").export("json"))


@pytest.fixture
def next_day(monkeypatch):
    class Later(date):
        days = 0

        @classmethod
        def today(cls):
            return date(2030, 1, 1) + timedelta(cls.days)

    monkeypatch.setattr(copies, "date", Later)
    return lambda: setattr(Later, "days", Later.days + 1)


def test_the_last_five_evenings_have_a_private_copy_each(next_day, home):
    campaign = begun()
    for _ in range(6):
        next_day()
        for _ in range(2):
            won(campaign, "Fight")
            campaign.go_on()
    assert [own.date for own in fracas.dated_copies()] == [f"2030-01-0{n}" for n in (7, 6, 5, 4, 3)]
    assert os.name == "nt" or not (home / "copies").stat().st_mode & 0o077


def test_a_copy_is_restored_beside_the_present_and_the_links_open_the_latest_played(next_day):
    campaign = begun()
    link = links.seat_link(campaign.now(), ["Asha"])
    won(campaign, "One", "damage Asha 4")
    campaign.go_on()
    next_day()
    won(campaign, "Two", "damage Asha 5")
    campaign.go_on()
    restored = fracas.restore_copy(fracas.dated_copies()[-1].id)
    assert (restored.name, lives(restored)["Asha"]) == ("Vale (2030-01-01)", 6)
    assert (campaign.name, lives(campaign)["Asha"]) == ("Vale", 1)
    assert links.find(link.token).fight == restored.view().now
    assert [own.view().links_open for own in (campaign, restored)] == [restored.name, ""]
    campaign.take_links()
    assert [own.view().links_open for own in (campaign, restored)] == ["", "Vale"]
    restored.do("note Here again.")
    restored.delete()
    assert links.find(link.token).fight == campaign.view().now


def test_a_copy_outlasts_the_database(home):
    won(begun(), "One", "damage Asha 4")
    fracas.open_campaign("vale").go_on()
    for file in home.glob("fights.*"):
        file.unlink()
    restored = fracas.restore_copy(fracas.dated_copies()[0].id)
    assert (restored.name, lives(restored)["Asha"]) == ("Vale", 6)


def test_a_copy_that_cannot_be_made_or_read_stops_nothing(home, caplog):
    campaign = begun()
    (file,) = (home / "copies").iterdir()
    file.write_bytes(file.read_bytes()[:40])
    with pytest.raises(fracas.StorageError, match="Try another"):
        fracas.restore_copy(fracas.dated_copies()[0].id)
    with pytest.raises(NotFoundError):
        fracas.restore_copy("../fights")
    file.unlink()
    file.mkdir()
    won(campaign, "One")
    assert campaign.go_on().view().between
    assert "No dated copy of Vale" in caplog.text


def test_a_deleted_campaign_takes_its_fights_and_links_along_and_brings_them_back():
    campaign = played()
    link, fights = links.players_link(campaign.view().now), fracas.fights()
    campaign.delete()
    assert (fracas.campaigns(), fracas.fights(), links.find(link.token)) == ([], [], None)
    begun()
    assert fracas.restore_campaign(fracas.campaigns(deleted=True)[0].id).name == "Vale-2"
    assert (fracas.fights(), links.find(link.token)) == (fights, link)


def test_deleting_a_fight_in_the_middle_loses_nobody():
    campaign = play(begun(), "damage Bo 2", "retire Bo")
    won(campaign, "One", "damage Asha 3")
    won(campaign, "Two")
    fracas.delete_fight("one")
    assert lives(campaign) == {"Asha": 7, "Bo": 6}
    assert [fight.title for fight in campaign.view().fights] == ["Two"]


@pytest.mark.parametrize("change", [fracas.delete_fight, fracas.copy_fight])
def test_the_time_between_fights_is_not_handled_as_a_fight(change):
    with pytest.raises(fracas.IllegalError, match="no fight"):
        change(begun().view().now)


def test_a_mended_database_keeps_its_campaigns(home):
    played()
    with (home / "fights.sqlite3").open("r+b") as file:
        file.write(b"not a database at all")
    assert is_as_played(fracas.open_campaign("Vale"))
    assert list(home.glob("*damaged*"))


def test_a_campaign_whose_own_row_is_lost_is_recovered(home):
    played()
    with closing(sqlite3.connect(home / "fights.sqlite3")) as connection:
        connection.execute("DROP TABLE campaigns")
    with pytest.raises(fracas.StorageError, match="ask again"):
        fracas.campaigns()
    assert lives(fracas.open_campaign("recovered-1"))["Asha"] == 5


def test_a_name_that_is_taken_is_refused_and_makes_nothing():
    begun()
    first = play(encounter("One").start(save=True), "end")
    with pytest.raises(fracas.IllegalError, match="already saved"):
        fracas.new_campaign(first, "VALE")
    assert (len(fracas.campaigns()), first.campaign) == (1, None)


def test_a_restored_copy_has_encounter_files_of_its_own():
    campaign = begun()
    campaign.prepare(text("Cave"))
    won(campaign, "One")
    campaign.go_on()
    restored = fracas.restore_copy(fracas.dated_copies()[0].id)
    assert [own.view().prepared[0].name for own in (campaign, restored)] == ["cave", "cave-2"]


def test_the_links_stay_with_a_campaign_when_it_takes_a_fight_back():
    campaign = begun()
    link = links.players_link(campaign.view().now)
    fracas.restore_copy(fracas.dated_copies()[0].id)
    won(campaign, "Wrong")
    campaign.take_back()
    assert links.find(link.token).fight == campaign.view().now


def test_a_restored_copy_knows_the_address_of_the_links_that_it_shares():
    addresses.note(begun().id, "http://old")
    restored = fracas.restore_copy(fracas.dated_copies()[0].id)
    assert addresses.has_moved(restored.id, "http://new")
    addresses.note(restored.id, "http://new")
    assert addresses.moved("http://new") == []


def test_between_fights_every_screen_has_the_campaigns_present_name():
    campaign = begun()
    opened, tv = OpenFight(campaign.view().now), links.players_link(campaign.view().now)
    opened.picture(tv)
    campaign.rename("Dale")
    opened.fight.refresh()
    assert json.loads(opened.picture(tv))["view"]["title"] == "Dale"
    campaign.rename("Fell")
    assert play(opened.fight, "rest", "undo").picture().heading == "Fell"
    assert fracas.import_campaign(campaign.export()).now().title == "Fell-2"


def test_an_export_of_any_size_is_read_back_and_any_other_large_file_is_not(tmp_path, monkeypatch):
    campaign, file = begun(), tmp_path / "large.json"
    monkeypatch.setattr(files, "MAX_EXPORT", 100)
    for exported in (campaign.export(), won(campaign, "One").export("json")):
        file.write_text(exported, encoding="utf-8")
        import_any(files.export_text(file)[0])
    file.write_text("x" * 101, encoding="utf-8")
    with pytest.raises(MalformedError, match="at most 100 bytes"):
        files.export_text(file)


def test_the_longest_name_with_a_number_can_still_be_imported():
    campaign = begun("v" * 100)
    won(campaign, "One", name="o" * 100)
    for _ in range(2):
        campaign = fracas.import_campaign(campaign.export())
    assert (campaign.name[-4:], len(campaign.name), len(campaign.now().name)) == ("vv-3", 100, 100)


def test_an_encounter_is_prepared_wholly_or_not_at_all(monkeypatch):
    campaign = begun()
    encounters.discard(campaign.prepare(text("Cave")))
    campaign.prepare(text("Cave"))
    assert [(own.name, own.missing) for own in campaign.view().prepared] == [("cave", False)]
    monkeypatch.setattr(steps, "MOST_PREPARED", 1)
    with pytest.raises(fracas.IllegalError, match="at most 1"):
        campaign.prepare(text("Inn"))
    assert [file["name"] for file in encounters.listing()] == ["cave"]
