"""All that release 1.0 stored opens whole. `saved/release-1.0/README.md` says what is there."""

import gzip
import json
import re
import shutil
import sqlite3
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from releases import assert_as_saved, assert_stands_at, bearer, facts, recorded_part

import fracas
from fracas.api import links
from fracas.api.campaigns.drafts import draft
from fracas.api.campaigns.parts import source_of
from fracas.web.state import ServerState

RELEASE = Path(__file__).parent.parent / "saved" / "release-1.0"
SHOWN = json.loads(gzip.decompress((RELEASE / "shown.json.gz").read_bytes()))
FIGHTS = SHOWN["fights"]
KEPT = [name for name, saved in FIGHTS.items() if not saved["deleted"]]
OVER = [name for name in KEPT if FIGHTS[name]["listed"]["over"]]


@pytest.fixture
def folder(home):
    shutil.copytree(RELEASE / "home", home)


@pytest.fixture
def web(folder, app_for):
    state = ServerState(*[lambda: ThreadPoolExecutor(1)] * 2, None)
    (gm,) = (link["token"] for link in SHOWN["links"] if link["role"] == "gm")
    return TestClient(app_for(state), base_url="http://127.0.0.1/api/v1", headers=bearer(gm))


def test_the_fights_are_listed_as_they_were(web):
    for deleted in (False, True):
        then = {n: saved["listed"] for n, saved in FIGHTS.items() if saved["deleted"] == deleted}
        now = web.get("/fights", params={"deleted": deleted}).json()
        assert {row["name"]: recorded_part(row, then[row["name"]]) for row in now} == then


@pytest.mark.parametrize("name", KEPT)
def test_a_fight_opens_as_it_was_saved_and_undoes_and_redoes_through_every_state(name, folder):
    fight, saved = fracas.resume(name), FIGHTS[name]
    assert_as_saved(fight, saved)
    for moment in saved["undo"]:
        fight.do("undo")
        assert_stands_at(fight, moment)
    for moment in [*reversed(saved["undo"][:-1]), saved, *saved["redo"]]:
        fight.do("redo")
        assert_stands_at(fight, moment)
    with pytest.raises(fracas.IllegalError):
        fight.do("redo")


@pytest.mark.parametrize("name", [name for name in KEPT if FIGHTS[name]["redo"]])
def test_a_redo_that_was_left_open_still_is(name, folder):
    fight = fracas.resume(name)
    for moment in FIGHTS[name]["redo"]:
        fight.do("redo")
        assert_stands_at(fight, moment)


@pytest.mark.parametrize("name", FIGHTS)
def test_an_export_opens_as_it_was_saved(name):
    saved = FIGHTS[name]
    text = gzip.decompress((RELEASE / "exports" / saved["export"]).read_bytes()).decode()
    fight = fracas.import_fight(text)
    assert fight.name == name
    assert_as_saved(fight, saved)
    fight.do("undo")
    assert_stands_at(fight, saved["undo"][0])


def test_a_deleted_fight_can_be_brought_back(web):
    (name,) = FIGHTS.keys() - KEPT
    web.post(f"/fights/{FIGHTS[name]['listed']['id']}/restore").raise_for_status()
    assert_as_saved(fracas.resume(name), FIGHTS[name])


@pytest.mark.parametrize("name", [name for name in KEPT if FIGHTS[name]["given"]])
def test_a_half_done_step_goes_on_with_the_dice_and_answers_that_it_had(name, folder):
    fight, then = fracas.resume(name), FIGHTS[name]["next"]
    told = [line.kind for line in fight.do(then["reply"])]
    assert told.count("Rolled") == [kind for kind, _ in then["told"]].count("Rolled")
    assert facts(fight.view()) == facts(then["view"])


def test_a_roll_that_has_since_gained_an_aside_takes_its_dice(folder):
    fight, then = fracas.resume("pathwalker-old-heal"), FIGHTS["pathwalker-old-heal"]["next"]
    fight.do(then["reply"])
    assert facts(fight.view()) == facts(then["view"])


def test_answers_that_were_said_with_an_action_still_count(folder):
    fight = fracas.resume("pathwalker-for-now")  # `damage=1 defense=dodge`
    fight.do("=3")
    assert (fight.view().prompt.who, fight.view().prompt.name) == ("Raider 1", "dodge")
    fight.do("=0")
    fight.do("no")
    assert fight.view().combatants["Raider 1"].tracks["life"] == 5 - 1


def test_an_aside_that_was_passed_over_can_still_be_answered(folder):
    fight = fracas.resume("pathwalker-defense")  # A hit for 2.
    fight.do("damage=1")
    fight.do("take")
    assert fight.view().combatants["Raider 1"].tracks["life"] == 5 - 1


@pytest.mark.parametrize("name", [name for name in KEPT if name not in OVER])
def test_a_fight_can_be_played_to_its_end(name, folder):
    fight = fracas.resume(name)
    fight.do("auto all")
    assert fight.view().outcome


@pytest.mark.parametrize("name", OVER)
def test_the_party_of_a_finished_fight_goes_on_with_its_wounds(name, web):
    saved = FIGHTS[name]
    earlier = saved["listed"]["id"]
    text = draft(source_of(fracas.resume(earlier)).party)
    started = web.post("/fights", json={"text": text, "after": earlier, "name": "next", "seed": 1})
    started.raise_for_status()
    later = fracas.resume("next")
    party = next(iter(fracas.loads(text).sides.values()))
    assert party
    for who in party:
        assert later.view().combatants[who].tracks == saved["view"]["combatants"][who]["tracks"]


def test_each_link_opens_its_fight_and_a_revoked_one_nothing(web):
    for link in SHOWN["links"]:
        own = bearer(link["token"])
        me = web.get("/me", headers=own).json()
        assert (me["role"], me["seat"]) == (link["role"], link["seat"])
        if saved := FIGHTS.get(link["fight"]):
            theirs = web.get("/table", headers=own).json()
            assert facts(theirs["view"]) == facts(saved["players_view"])
            whole = web.get(f"/fights/{saved['listed']['id']}").json()
            assert facts(whole["view"]) == facts(saved["view"])
    assert web.get("/me", headers=bearer(SHOWN["revoked"])).status_code == 401


def test_each_seat_has_the_id_that_its_fight_gives_the_character(folder):
    seats = [link for link in SHOWN["links"] if link["seat"]]
    assert seats
    for link in seats:
        setup = fracas.resume(link["fight"])._session.live.state.setup
        ids = {member.name: uid for member, uid in zip(setup.members, setup.uids, strict=True)}
        assert links.find(link["token"]).seats == (ids[link["seat"]],)


def test_a_seat_that_was_carried_through_three_fights_rolls_its_dice(web):
    name = "pathwalker-chain-3"
    (token,) = (k["token"] for k in SHOWN["links"] if (k["fight"], k["seat"]) == (name, "Brann"))
    version = web.get("/table", headers=bearer(token)).json()["version"]
    command = {"version": version, "dice": FIGHTS[name]["next"]["reply"]}
    web.post("/table/commands", headers=bearer(token), json=command).raise_for_status()
    assert facts(fracas.resume(name).view()) == facts(FIGHTS[name]["next"]["view"])


def test_each_chain_is_a_campaign_whose_links_go_on_working(web):
    found = {
        tuple(fight["name"] for fight in web.get(f"/campaigns/{own['id']}").json()["fights"]): own
        for own in web.get("/campaigns").json()
    }
    chains = [
        [name for name in FIGHTS if f"{game}-chain" in name] for game in ("axiom", "pathwalker")
    ]
    assert sorted(found) == [tuple(sorted(chain)) for chain in chains]
    campaign = fracas.open_campaign(found[max(found)]["id"])
    (token,) = (
        k["token"] for k in SHOWN["links"] if (k["fight"], k["seat"]) == (max(found)[-1], "Brann")
    )
    life = campaign.now().view().combatants["Brann"].tracks
    campaign.now().do("end")
    campaign.go_on()
    view = web.get("/table", headers=bearer(token)).json()["view"]
    assert (view["between"], view["combatants"]["Brann"]["tracks"]) == (True, life)
    assert fracas.import_campaign(campaign.export()).journal(players=True).count("\n## ") == 4


def test_kept_encounters_are_listed_and_open_whole_in_the_editor(web):
    listed = {row["name"]: row["ruleset"] for row in web.get("/encounters").json()}
    assert listed == {kept["name"]: kept["ruleset"] for kept in SHOWN["encounters"]}
    for kept in SHOWN["encounters"]:
        assert web.get(f"/encounters/{kept['name']}").json()["text"] == kept["text"]
        draft = web.post("/drafts", json={"text": kept["text"]}).json()
        assert (draft["text"], draft["data"]["ruleset"]) == (kept["text"], kept["ruleset"])
        assert draft["cast"] or draft["problems"]


def test_the_shelves_hold_their_sheets(web):
    for shelf, sheets in SHOWN["shelves"].items():
        assert web.get(f"/sheets/{shelf}").json() == sheets


@pytest.mark.parametrize("name", SHOWN["rosters"])
def test_a_roster_gives_the_same_sheets(name, web):
    content = (RELEASE / "rosters" / name).read_bytes()
    game = name.partition("-")[0]
    assert web.post(f"/rosters/{game}", content=content).json() == SHOWN["rosters"][name]


STEPS_AND_RECORDS = {
    "aspect": "Blast go parting_attack resistance_check",
    "axiom": "Cast Spell Zone bane deliver_condition endure_zone land mend offer_absorption "
    "offer_condition shake_off spend_excess suffer suffer_backlash walk widen",
    "engine": "Answer Clock Effect Move act arrive begin_sweep join next_turn open_round resume "
    "sweep_on swept",
    "greytavern": "go_on",
    "pathwalker": "Blow after_failed_dodge defend",
}
EFFECTS = (
    "advantage, barrier, bonus_dice, boost, combo, condition, dice_penalty, disadvantage, "
    "distract, impaired, named condition, overexerted, perk used, protective_zone, resistance, "
    "save_bonus, tag, threshold_increase, threshold_reduction, ward, ward_field"
)
MOMENTS = "long rest, rest, scene, short rest, turn end, turn start"
QUESTIONS = {
    "aspect": "parting_attack risk",
    "axiom": "absorb cast condition critical excess save second target",
    "greytavern": "critical mark",
    "pathwalker": "clash damage defense endure overexert spare_die",
}


def by_game(names):
    return {f"{game}.{name}" for game, own in names.items() for name in own.split()}


def test_the_fights_hold_every_step_record_effect_clock_and_question(folder, home):
    with closing(sqlite3.connect(home / "fights.sqlite3")) as connection:
        rows = connection.execute("SELECT entry FROM entries").fetchall()
    snapshots = (json.loads(zlib.decompress(entry))["snapshot"] for (entry,) in rows)
    states = [snapshot["state"] for snapshot in snapshots if snapshot]
    held = re.findall(r'"(?:step|record)": "([\w.]+)"', json.dumps(states))
    assert set(held) == by_game(STEPS_AND_RECORDS)
    effects = [effect["fields"] for state in states for effect in state["effects"]]
    assert {effect["kind"] for effect in effects} == set(EFFECTS.split(", "))
    clocks = [effect["clock"]["fields"] for effect in effects if effect["clock"]]
    assert {clock["moment"] for clock in clocks} == set(MOMENTS.split(", "))
    prompts = [(saved["listed"]["ruleset"], saved["view"]["prompt"]) for saved in FIGHTS.values()]
    asked = {f"{game}.{prompt['name']}" for game, prompt in prompts if prompt and prompt["options"]}
    assert asked == by_game(QUESTIONS)


@pytest.mark.parametrize(
    ("name", "said"),
    [("aspect-misspelt-resistance", "'lightening'"), ("axiom-old-declared-duration", "duration")],
)
def test_a_fight_with_a_slip_or_an_idle_key_is_told_so(name, said, web):
    assert said in " ".join(fracas.resume(name).warnings)
    (number,) = (fight["id"] for fight in web.get("/fights").json() if fight["name"] == name)
    assert web.get(f"/fights/{number}/warnings").json() == fracas.resume(name).warnings
