"""All that a release from 1.1 on stored opens whole. `scripts/keep_release.py` made the data."""

import gzip
import json
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest
from releases import assert_as_saved, assert_stands_at, recorded_part

import fracas
from fracas.api import links
from fracas.api.kept import conditions, deleted, encounters, house_rules, shelves

SAVED = Path(__file__).parent.parent / "saved"


def unpacked(release, name):
    return gzip.decompress((SAVED / release / f"{name}.json.gz").read_bytes()).decode()


RELEASES = sorted({folder.name for folder in SAVED.glob("release-*")} - {"release-1.0"})
SHOWN = {release: json.loads(unpacked(release, "shown")) for release in RELEASES}
each_release = pytest.mark.parametrize("release", RELEASES)


def each(kind):
    cases = [(release, name) for release in RELEASES for name in SHOWN[release][kind]]
    return pytest.mark.parametrize(("release", "name"), cases)


@pytest.fixture
def shown(release, home):
    """What the release showed, with a copy of its data folder in place."""
    shutil.copytree(SAVED / release / "home", home)
    return SHOWN[release]


def as_json(value):
    return json.loads(json.dumps(asdict(value)))


def assert_goes_on_and_back(fight, saved):
    assert_as_saved(fight, saved)
    if "next" in saved:
        fight.do(saved["next"]["reply"])
        assert_stands_at(fight, saved["next"])
        fight.do("undo")
    for moment in saved["undo"]:
        fight.do("undo")
        assert_stands_at(fight, moment)


def party_of(campaign):
    keys = ("name", "attendance", "tracks")
    view = campaign if isinstance(campaign, dict) else as_json(campaign.view())
    return [recorded_part(who, keys) for who in view["characters"]]


def assert_is_whole(campaign, saved):
    view, then = as_json(campaign.view()), saved["view"]
    assert party_of(view) == party_of(then)
    assert view["house_rules"] == then["house_rules"] != ""
    for kind in ("fights", "prepared"):
        assert [own["title"] for own in view[kind]] == [own["title"] for own in then[kind]]
    for players, key in ((False, "journal"), (True, "players_journal")):
        journal = campaign.journal(players=players)
        assert [note in journal for note in ("They parley.", "It is a trick.")] == [
            note in saved[key] for note in ("They parley.", "It is a trick.")
        ]


def test_this_release_is_among_them():
    assert f"release-{fracas.__version__.rpartition('.')[0]}" in RELEASES


@each("fights")
def test_a_fight_opens_as_it_was_saved(release, name, shown):
    saved = shown["fights"][name]
    (listed,) = (as_json(own) for own in fracas.fights() if own.name == name)
    assert recorded_part(listed, saved["listed"]) == saved["listed"]
    assert_goes_on_and_back(fracas.resume(name), saved)


@each("fights")
def test_an_exported_fight_opens_without_the_data_folder(release, name):
    saved = SHOWN[release]["fights"][name]
    fight = fracas.import_fight(unpacked(release, f"exports/{saved['listed']['id']}"))
    assert_goes_on_and_back(fight, saved)


@each("campaigns")
def test_a_campaign_opens_and_goes_on(release, name, shown):
    campaign = fracas.open_campaign(name)
    assert_is_whole(campaign, shown["campaigns"][name])
    campaign.now().do("redo")
    assert "This is undone." in campaign.journal()
    campaign.now().do("end")
    fight = campaign.start(campaign.view().prepared[0].name, seed=1)
    assert "Zoë" in fight.view().combatants


@each("campaigns")
def test_an_exported_campaign_opens_without_the_data_folder(release, name):
    saved = SHOWN[release]["campaigns"][name]
    campaign = fracas.import_campaign(unpacked(release, f"campaigns/{saved['view']['id']}"))
    assert_is_whole(campaign, saved)
    assert all(campaign.prepared(own.name).sides for own in campaign.view().prepared)


@each_release
def test_each_link_opens_what_it_did(shown):
    for token, then in shown["links"].items():
        link = links.find(token)
        assert {"role": link.role, "fight": link.fight, "seats": list(link.seats)} == then


@each_release
def test_the_kept_files_are_read_as_they_were(shown):
    assert {own["name"] for own in encounters.listing()} == set(shown["encounters"])
    for name, text in shown["encounters"].items():
        assert encounters.read(name).text == text
        assert fracas.loads(text).sides
    for name, text in shown["house_rules"].items():
        assert house_rules.read(name).text == text
    for game, sheets in shown["shelves"].items():
        assert shelves.sheets(game, "bestiary") == sheets != []
    for game, kept in shown["conditions"].items():
        assert {own.name: own.rules for own in conditions.listing(game)} == kept != {}


@each_release
def test_what_was_deleted_or_copied_can_be_brought_back(shown):
    assert [as_json(copy) for copy in fracas.dated_copies()] == shown["copies"] != []
    for copy in shown["copies"]:
        restored = {who["name"] for who in party_of(fracas.restore_copy(copy["id"]))}
        assert "Old Rival" in restored
    for saved in shown["deleted_fights"]:
        assert fracas.restore_fight(saved["id"]).title == saved["title"]
    for name in shown["deleted_files"]:
        deleted.restore(name)
    assert (fracas.fights(deleted=True), deleted.listing()) == ([], [])
