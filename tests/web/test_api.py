"""The JSON API: running fights, keeping them, and who may do what."""

import json
import re

import pytest
from games import fighter, walker
from scene import ENCOUNTERS

import fracas
from fracas import rulesets
from fracas.api.kept import encounters
from fracas.engine import is_compiled
from fracas.web.app import STATIC
from fracas.web.guard import MAX_BODY
from fracas.web.server import listen

FORD = (ENCOUNTERS / "pathwalker.yaml").read_text()


def text_of(ruleset, party, foes, **keys):
    return json.dumps({"ruleset": ruleset, "sides": {"Party": party, "Foes": foes}, **keys})


def ford(gm):
    """Brann's turn, on typed dice."""
    fight = gm.start(text=FORD, typed_dice=True)
    gm.do(fight, "6", "1")
    return fight


@pytest.mark.parametrize("game", rulesets.names())
def test_a_bot_runs_a_whole_fight(gm, game):
    picture = gm.picture(fight := gm.start(text=(ENCOUNTERS / f"{game}.yaml").read_text(), seed=1))
    while not picture["view"]["outcome"]:
        usable = (
            a for a in picture["hand"]["actions"] if a["purpose"] == "attack" and a["targets"]
        )
        line = next((f"{action['name']} {action['targets'][0]}" for action in usable), "next")
        command = {"line": "" if picture["view"]["prompt"] else line, "version": picture["version"]}
        picture = (
            gm.post(f"/fights/{fight}/commands", json=command).raise_for_status().json()["picture"]
        )
    assert picture["view"]["winner"] in picture["sides"]
    assert [line["kind"] for line in gm.get(f"/fights/{fight}/log").json()].count("Ended") == 1


def routes(gm):
    paths = gm.get("/openapi.json").json()["paths"]
    fill = {"id": "1", "ruleset": "axiom", "shelf": "party"}
    return [
        (method, re.sub(r"\{(\w+)\}", lambda m: fill.get(m[1], "x"), path).removeprefix("/api/v1"))
        for path, methods in paths.items()
        for method in methods
    ]


def test_every_route_needs_a_token_and_the_gms_need_the_gms(gm):
    seat = gm.as_seat(ford(gm), "Brann")
    assert len(routes(gm)) > 30
    for method, path in routes(gm):
        for wrong in ("", "Bearer nonsense"):
            assert gm.request(method, path, headers={"Authorization": wrong}).status_code == 401, (
                path
            )
        if not path.startswith(("/table", "/me")):
            assert gm.request(method, path, headers=seat).status_code == 403, path
    for page in ("/", "/t/nonsense"):
        closed = gm.get(f"http://127.0.0.1{page}")
        assert (closed.status_code, "script" in closed.text) == (401, False)


def test_a_token_survives_a_restart_and_can_be_revoked(gm, new_client):
    fight = ford(gm)
    seat, token = gm.as_seat(fight, "Brann"), gm.link(fight, "Brann")["token"]
    later = new_client()
    assert later.headers["Authorization"] == gm.headers["Authorization"]
    assert later.get("/table", headers=seat).json()["seat"] == "Brann"
    assert later.get(f"/links/{token}/qr").text.count("<svg") == 1
    assert later.delete(f"/links/{token}").json()["token"] != token
    assert later.get("/table", headers=seat).status_code == 401
    assert later.get("/table", headers=later.as_seat(fight, "Brann")).status_code == 200


@pytest.mark.parametrize(
    ("headers", "loopback", "lan"),
    [
        ({"Host": "localhost:8420"}, 200, 200),
        ({"Host": "[::1]:8420"}, 200, 200),
        ({"Host": "192.168.1.9:8420"}, 403, 200),
        ({"Host": "rebound.example"}, 403, 403),
        ({"Host": "127.0.0.1.rebound.example"}, 403, 403),
        ({"Origin": "http://127.0.0.1"}, 200, 200),
        ({"Origin": "http://127.0.0.1:9"}, 403, 403),
        ({"Origin": "null"}, 403, 403),
    ],
)
def test_host_and_origin(new_client, headers, loopback, lan):
    clients = new_client(), new_client("http://192.168.1.9:8420")
    assert [client.get("/me", headers=headers).status_code for client in clients] == [loopback, lan]


def test_the_gm_alone_is_told_of_the_slow_build(gm, monkeypatch):
    monkeypatch.setenv("FRACAS_SLOW_BUILD", "Wait for it.")
    told = "" if is_compiled() else "This is the slow build of Fracas. Wait for it."
    assert gm.get("/me").json()["slow_build"] == told
    players = gm.as_seat(gm.start(example="first-blood"))
    assert gm.get("/me", headers=players).json()["slow_build"] == ""


def test_links_for_phones_use_the_network_address(new_client):
    gm = new_client("http://192.168.1.9:8420")
    fight = ford(gm)
    assert gm.link(fight)["url"].startswith("http://192.168.1.9:8420/t/")
    gm.headers["Host"] = "10.0.0.7:8420"
    assert gm.link(fight)["url"].startswith("http://10.0.0.7:8420/t/")


def test_it_listens_on_loopback_unless_told_otherwise():
    with listen(0, lan=False) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_a_strict_policy_and_nothing_from_elsewhere(gm):
    policy = gm.get("/me").headers["Content-Security-Policy"]
    assert ("default-src 'none'" in policy, "unsafe" in policy) == (True, False)
    for file in STATIC.rglob("*.*"):
        source = file.read_text(encoding="utf-8").replace("http://www.w3.org/2000/svg", "")
        assert not re.search(r"https?://|innerHTML|" + "|".join(rulesets.names()), source), (
            file.name
        )


def test_large_requests_are_refused_with_or_without_a_length(gm):
    body = json.dumps({"text": "#" * MAX_BODY}).encode()
    kind = {"Content-Type": "application/json"}
    assert gm.post("/drafts", content=body, headers=kind).status_code == 413
    assert gm.post("/drafts", content=iter([body]), headers=kind).status_code == 413


@pytest.mark.parametrize("key", ["include", "catalog"])
def test_an_upload_cannot_read_the_servers_files(gm, key, tmp_path, monkeypatch):
    (tmp_path / "mine.yaml").write_text("private_word: 1")
    monkeypatch.chdir(tmp_path)
    base = (
        (ENCOUNTERS / "axiom.yaml")
        .read_text()
        .replace("catalog:", "terms:" if key == "catalog" else "catalog:")
    )
    for name in ("mine.yaml", tmp_path / "mine.yaml"):
        text = f"{base}\n{key}: {name}"
        assert gm.post("/fights", json={"text": text}).status_code == 400
        answers = [gm.post("/fights", json={"text": text}), gm.post("/uploads", content=text)]
        assert ["private_word" in answer.text for answer in answers] == [False, False]
    assert gm.get("/encounters/..%2Fmine").status_code in (400, 404)
    assert gm.post("/encounters", json={"text": "a: 1", "name": "../x"}).status_code == 400


def test_a_repeat_is_told_so_and_changes_nothing(gm):
    fight = ford(gm)
    command = {"line": "damage Brann 3", "version": gm.picture(fight)["version"]}
    first, second = (gm.post(f"/fights/{fight}/commands", json=command) for _ in range(2))
    assert (first.status_code, second.status_code, second.json()["error"]) == (200, 409, "stale")
    assert gm.picture(fight)["view"]["combatants"]["Brann"]["tracks"] == {"life": 7}


def test_refusals_say_what_kind_they_are(gm):
    fight = ford(gm)

    def refusal(line):
        return gm.post(f"/fights/{fight}/commands", json={"line": line, "version": 3}).json()

    kinds = [refusal(line)["error"] for line in ("axx", "axe", "Ysolde: spark Hexer", "redo", "")]
    assert kinds == ["malformed", "ambiguous", "objection", "illegal", "illegal"]
    assert len(refusal("axe")["readings"]) == 3
    assert gm.post(f"/fights/{fight}/commands", json={"lien": "x"}).status_code == 422
    assert gm.get("/fights/99").status_code == 404


def test_the_terminal_and_the_browser_share_a_fight(gm):
    fight = ford(gm)
    fracas.resume("toll-at-the-ford").do("damage Brann 2")
    assert gm.picture(fight)["view"]["combatants"]["Brann"]["tracks"] == {"life": 8}


def test_odds(gm):
    fight = ford(gm)
    good, bad = gm.post(
        f"/fights/{fight}/odds", json={"lines": ["axe Raider 1", "axx"], "exact": True}
    ).json()
    assert good["exact"]["after"]["Raider 1"]["down"] == "1/7776"
    assert "Did you mean" in bad["refusal"]
    gm.do(fight, "axe Raider 1", "2")
    assert gm.get(f"/fights/{fight}/advice").json()["best"] == "counter"
    assert gm.post("/odds/dice", json={"dice": "2d6"}).json()["mean"] == "7"
    asked = {"text": FORD, "actor": "Brann", "action": "axe", "targets": ["Hexer"]}
    assert "counter" in gm.post("/odds/action", json=asked).json()["questions"]["defense"]


def test_odds_of_commands_are_those_of_their_lines(gm):
    fight = ford(gm)
    at = f"/fights/{fight}/odds"
    raider = gm.picture(fight)["view"]["combatants"]["Raider 1"]["id"]
    axe = {"action": "axe", "targets": [raider], "settings": {"defense": "take"}}
    good, bad = gm.post(at, json={"commands": [axe, {"action": "axx"}]}).json()
    assert [good] == gm.post(at, json={"lines": ["axe Raider 1 defense=take"]}).json()
    assert good["dice"] and "Did you mean" in bad["refusal"]
    for neither_or_both in ({}, {"lines": ["axe"], "commands": [axe]}):
        assert "either `lines` or `commands`" in gm.post(at, json=neither_or_both).text


def test_only_a_seat_is_given_a_preview(gm):
    fight = gm.start(example="thorn-abbot", seed=1)
    heal = {"action": "improvise", "settings": {"effect": "heal"}}
    own = gm.post("/table/preview", headers=gm.as_seat(fight, "Kessa"), json=heal).json()
    assert own["explanation"].startswith("Threshold 2") and 0 < own["chances"]["works"] < 1
    assert gm.post("/table/preview", headers=gm.as_seat(fight), json=heal).status_code == 403


def test_rename_copy_delete_and_the_way_back(gm):
    fight = ford(gm)
    players, before = gm.as_seat(fight), gm.picture(fight)
    gm.patch(f"/fights/{fight}", json={"name": "Friday"})
    copy = gm.post(f"/fights/{fight}/copies").json()
    gm.do(copy["id"], "damage Brann 1")
    assert gm.patch(f"/fights/{copy['id']}", json={"name": "friday"}).status_code == 409
    gm.delete(f"/fights/{fight}")
    assert [saved["name"] for saved in gm.get("/fights").json()] == ["Friday copy"]
    assert gm.get("/table", headers=players).status_code == 401
    gm.start(text=FORD, name="Friday")
    gm.post(f"/fights/{fight}/restore")
    assert gm.picture(fight) == before | {"name": "Friday-2", "heading": "Friday-2"}
    assert gm.get("/table", headers=players).status_code == 200


def test_the_party_and_its_links_go_on_to_the_next_fight(gm):
    fight = ford(gm)
    seat = gm.as_seat(fight, "Brann")
    gm.do(fight, "damage Brann 4", "flee Raiders")
    gm.start(example="duel-on-the-bridge", after=fight)
    view = gm.get("/table", headers=seat).json()["view"]
    assert (view["title"], view["combatants"]["Brann"]["tracks"]) == (
        "Duel on the bridge",
        {"life": 6},
    )


def test_the_party_can_take_the_place_of_an_encounters_own_with_its_real_dice(gm):
    picture = gm.picture(gm.start(example="mill-yard", after=ford(gm), replace_party=True))
    party = {
        n: w["place"] for n, w in picture["view"]["combatants"].items() if w["side"] == "Party"
    }
    assert (party, picture["view"]["prompt"]["dice"]) == ({"Brann": "yard", "Ysolde": "weir"}, [6])


def test_a_shared_turn_ends_when_each_seat_is_done(gm):
    gm.do(fight := gm.start(text=FORD, typed_dice=True), "4", "3")
    views = [
        gm.play(gm.as_seat(fight, n), end_turn=True).json()["view"] for n in ("Brann", "Ysolde")
    ]
    assert [view["actor"] for view in views] == ["Ysolde", "Raider 1"]


def test_a_place_on_the_map_is_public_whoever_hides_in_it(gm):
    foes = [walker("Foe"), walker("Spy", hidden=True, at="crypt")]
    fight = gm.start(text=text_of("pathwalker", [walker("Ann")], foes, places=["path", "crypt"]))
    assert gm.get("/table", headers=gm.as_seat(fight)).json()["places"] == ["path", "crypt"]


def test_a_kept_bestiary_can_be_called_into_any_fight(gm):
    gm.post("/sheets/pathwalker/bestiary", json={"name": "Wolf", "life": "4", "count": "3"})
    assert gm.get("/sheets/pathwalker/bestiary").json() == [{"name": "Wolf", "life": "4"}]
    gm.do(fight := ford(gm), "add Wolf side=Raiders")
    assert gm.picture(fight)["view"]["combatants"]["Wolf"]["tracks"] == {"life": 4}
    assert gm.delete("/sheets/pathwalker/bestiary", params={"name": "wolf"}).json() == []


@pytest.mark.parametrize(
    ("title", "name"), [("Con", "con-2"), ("LPT1", "lpt1-2"), ("Cons", "cons")]
)
def test_no_encounter_gets_a_name_that_windows_keeps_for_a_device(title, name):
    assert encounters.keep(f"title: {title}").name == name


def test_an_encounter_changed_elsewhere_is_not_written_over(gm, home):
    kept = gm.post("/encounters", json={"text": FORD}).json()
    (home / "encounters" / "toll-at-the-ford.yaml").write_text(FORD + "# theirs\n")
    assert gm.post("/encounters", json=kept | {"text": FORD + "# mine\n"}).status_code == 409
    assert gm.get("/encounters/toll-at-the-ford").json()["text"].endswith("# theirs\n")


def test_a_seat_acts_answers_and_rolls_for_its_own_character_alone(gm):
    fight = ford(gm)
    brann, ysolde, screen = (gm.as_seat(fight, name) for name in ("Brann", "Ysolde", ""))
    for seat, command in [
        (screen, {"end_turn": True}),
        (ysolde, {"end_turn": True}),
        (ysolde, {"action": "spark", "targets": ["Hexer"]}),
        (ysolde, {"action": "Brann: axe", "targets": ["Hexer"]}),
        (brann, {"action": "damage", "targets": ["Hexer"]}),
        (brann, {"action": "!axe", "targets": ["Hexer"]}),
        (brann, {"action": "axe", "targets": ["Hexer"], "settings": {"dice": "5"}}),
        (brann, {"action": "axe", "targets": ["Hexer"], "settings": {"defense": "take"}}),
        (
            brann,
            {"action": "axe", "targets": ["Hexer"], "settings": {"damage": '1" defense="take'}},
        ),
        (brann, {"answer": "undo"}),
        (brann, {"dice": "flee"}),
    ]:
        assert gm.play(seat, **command).is_client_error, command
    assert gm.picture(fight)["version"] == 3

    gm.play(brann, action="axe", targets=["Hexer"]).raise_for_status()
    assert gm.play(ysolde, dice="5").is_client_error
    gm.play(brann, dice="1 1 1 1 1").raise_for_status()
    assert gm.play(ysolde, aside=["overexert", "yes"]).is_client_error
    gm.play(brann, aside=["overexert", "yes"]).raise_for_status()
    gm.play(brann, dice="6 1 1 1 1").raise_for_status()
    assert gm.play(brann, answer="take").is_client_error
    gm.do(fight, "counter", "=1")
    gm.play(brann, answer="take").raise_for_status()
    view = gm.play(brann, end_turn=True).json()["view"]
    assert (view["actor"], view["combatants"]["Brann"]["tracks"]) == ("Ysolde", {"life": 9})


def test_a_seats_repeat_applies_once(gm):
    fight = gm.start(text=text_of("pathwalker", [walker("Ann", now={"life": 1})], [walker("Foe")]))
    seat = gm.as_seat(fight, "Ann")
    command = {"action": "heal", "version": gm.get("/table", headers=seat).json()["version"]}
    assert [
        gm.post("/table/commands", headers=seat, json=command).status_code for _ in range(2)
    ] == [200, 409]


def test_a_seat_acts_off_its_turn_where_the_game_allows(gm):
    fight = gm.start(
        text=text_of("aspect", [fighter("Ann"), fighter("Bo")], [fighter("Foe")]), typed_dice=True
    )
    gm.do(fight, "12", "3", "4", "sword Foe")
    gm.play(gm.as_seat(fight, "Bo"), action="boost", targets=["Ann"]).raise_for_status()
    assert len(gm.picture(fight)["view"]["prompt"]["dice"]) == 7


def test_a_seat_is_not_told_the_traditions_that_it_lacks(gm):
    fight = gm.start(example="thorn-abbot", seed=1)
    asked = {"action": "improvise", "settings": {"effect": "heal", "tradition": "zz"}}
    told = gm.post("/table/preview", headers=gm.as_seat(fight, "Kessa"), json=asked).text
    assert ("hearthfire" in told, "thornblood" in told) == (True, False)


def test_the_odds_of_an_encounters_action_give_its_cost(gm):
    text = gm.get("/examples/last-word").json()["text"]
    actor, target = (side[0] for side in fracas.loads(text).sides.values())
    asked = {"text": text, "actor": actor, "action": "cutting reason", "targets": [target]}
    after = gm.post("/odds/action", json=asked).json()["odds"]["exact"]["after"]
    assert after[actor]["paid"] == {"strength": {"4": "1"}}
