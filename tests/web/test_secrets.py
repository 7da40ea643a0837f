"""Two fights that differ only in secrets send the players the same."""

import json

import pytest
from adepts import ART, BURST, adept
from games import fighter

import fracas


def larder(evasion, hp, *hidden):
    goblin = fighter("Goblin", evasion=evasion, hp=hp)
    sides = {"Party": [fighter("Ann"), fighter("Bo")], "Foes": [*hidden, goblin | {"count": 2}]}
    return json.dumps({"ruleset": "aspect", "title": "Larder", "places": ["hall"], "sides": sides})


class Watcher:
    """All that one link is sent: its stream, and each route after each public event."""

    def __init__(self, server, fight, seat):
        self.server = server
        self.auth = {"Authorization": f"Bearer {server.link(fight, seat)['token']}"}
        request = server.api.build_request("GET", "/table/events", headers=self.auth)
        self.stream = server.api.send(request, stream=True)
        self.events = (line for line in self.stream.iter_lines() if line.startswith('data: {"'))
        self.streamed, self.fetched = [], []

    def get(self, path, **params):
        return self.server.api.get(path, headers=self.auth, params=params)

    def catch_up(self):
        now = f"data: {self.get('/table').text}"
        while self.streamed[-1:] != [now]:
            self.streamed.append(next(self.events))

    def try_everything(self):
        version = self.get("/table").json()["version"]
        answers = [
            self.get("/me"),
            self.get("/table"),
            self.get("/fights"),
            self.get("/fights/1/log"),
            self.server.api.post("/fights/1/chances", headers=self.auth, json={}),
        ]
        answers += [self.get("/table/export", format=f) for f in ("markdown", "json", "discord")]
        for command in (
            {"action": "sword", "targets": ["Spy"]},
            {"action": "sword", "targets": ["Goblin 3"]},
            {"action": "sword"},
            {"action": "sword", "targets": ["Goblin 1", "Goblin 2"]},
            {"action": "sword", "targets": ["Goblin 1", "Goblin 1"]},
            {"action": "exert", "targets": ["Goblin 1"]},
            {"action": "Spy"},
            {"action": "move", "place": "lair"},
            {"action": "boost", "targets": ["Goblin 1"]},
            {"answer": "yes"},
            {"line": "chances"},
        ):
            answer = self.server.api.post(
                "/table/commands", headers=self.auth, json=command | {"version": version}
            )
            assert answer.is_client_error
            answers.append(answer)
        self.fetched += [(answer.status_code, answer.text) for answer in answers]


def told(server, text, initiative, script):
    """Each step is some lines, which only one fight may need, and ends at a public moment."""
    fight = server.start(text=text, typed_dice=True)
    server.do(fight, *initiative)
    watchers = [Watcher(server, fight, seat) for seat in ("", "Ann")]
    for step in [[], *script]:
        for line in step or [None]:
            server.do(fight, *filter(None, [line]))
            for watcher in watchers:
                watcher.catch_up()
        for watcher in watchers:
            watcher.try_everything()
    for watcher in watchers:
        watcher.stream.close()
    return [(watcher.streamed, watcher.fetched) for watcher in watchers]


def test_two_fights_that_differ_only_in_secrets_look_the_same(server):
    plain = told(
        server,
        larder(10, 3),
        ["12", "10", "8", "6"],
        [
            ["sword Goblin 1", "15"],
            ["next"],
            ["tag Goblin 2 muddy"],
            ["next"],
            ["sword Ann", "12"],
            ["next", "next"],
        ],
    )
    hidden = fighter("Spy", hidden=True, at="lair"), fighter("Goblin", hidden=True)
    secret = told(
        server,
        larder(8, 20, *hidden),
        ["12", "10", "11", "3", "8", "6"],
        [
            ["secret The Spy waits", "sword Goblin 2", "15"],
            ["next", "damage Spy 1", "undo", "tag Spy ready", "next"],
            ["set Goblin 3 evasion 2", "tag Goblin 3 muddy"],
            ["roll 2d6 morale", "next"],
            ["sword Ann", "12"],
            ["next", "next", "next"],
        ],
    )
    for own, other in zip(secret, plain, strict=True):
        for ours, theirs in zip(own, other, strict=True):
            assert len(ours) == len(theirs)
            assert [(a, b) for a, b in zip(ours, theirs, strict=True) if a != b] == []
    streamed, _ = plain[1]
    assert len(streamed) == 9
    assert "Goblin 1 takes a solid blow" in streamed[-1]


def test_notes_reach_no_player_not_even_those_of_their_own_character(server):
    def watched(notes, *edits):
        data = json.loads(larder(10, 3))
        for sheet in (*data["sides"]["Party"], *data["sides"]["Foes"]):
            sheet["notes"] = notes
        script = [[*edits, "sword Goblin 1", "15"], ["next"]]
        return told(server, json.dumps(data), ["12", "10", "8", "6"], script)

    assert watched("A spy\nfor the Duke", 'set Ann notes="Cursed"') == watched("")


def test_a_hidden_count_does_not_show_whether_rolled_at_the_start_or_later(server):
    def watched(dice, first, later):
        spies = fighter("Goblin", hidden=True, count=dice, at="lair")
        added = [f"add {dice} Goblins hidden=true", str(later), *["3"] * later]
        script = [[*added, "sword Bo", "15"], ["next"]]
        opening = [str(first), "12", "10", *["3"] * first, "8", "6"]
        return told(server, larder(10, 3, spies), opening, script)

    assert watched("1d2", 1, 2) == watched("1d6", 3, 1)


def players_get(fight):
    return str(fight.view(players=True)) + fight.export(players=True)


def test_what_is_public_in_a_hidden_turn_comes_under_the_turn_before():
    fight = fracas.loads(larder(10, 3, fighter("Spy", hidden=True))).start(typed_dice=True)
    for line in ("12", "9", "11", "5", "4", "next", "sword Bo"):
        fight.do(line)
    for line in ("note Thunder", "15"):
        fight.do(line)
        assert (fight.view().actor, fight.view(players=True).actor) == ("Spy", "Ann")
    assert "Someone attacks Bo" in players_get(fight)


def test_a_hidden_first_turn_does_not_show():
    def start(hidden, *initiative):
        fight = fracas.loads(larder(10, 3, *hidden)).start(typed_dice=True)
        for line in initiative:
            fight.do(line)
        return players_get(fight)

    assert start([fighter("Spy", hidden=True)], "9", "8", "12", "5", "4") == start(
        [], "9", "8", "5", "4"
    )


@pytest.mark.parametrize(
    "line", ["tag Ann marked until Spy", "add Spy hidden=true", "order Spy before Ann"]
)
def test_no_line_names_the_hidden(line):
    fight = fracas.loads(larder(10, 3, fighter("Spy", hidden=True))).start(seed=1)
    fight.do(line)
    assert "Spy" in fight.export()
    assert "Spy" not in players_get(fight)


def test_options_that_are_names_leave_the_hidden_out():
    foes = [adept("Foe"), adept("Spy", hidden=True), adept("Imp")]
    data = {"ruleset": "axiom", "catalog": {"traditions": {"art": ART}}}
    fight = fracas.loads(
        json.dumps(data | {"sides": {"A": [adept("Ann", {"it": BURST}), adept("Bo")], "B": foes}})
    ).start(typed_dice=True)
    for line in ("4", "3", "2", "1", "0", "it Foe", "6 5 5 1 1 1"):
        fight.do(line)
    assert fight.view().prompt.options == ("nobody", "Spy", "Imp", "Bo")
    assert fight.view(players=True).prompt.options == ("nobody", "Imp", "Bo")


def test_winning_chances_are_the_gms_alone_and_change_nothing_that_players_get(gm):
    fight = gm.start(text=larder(10, 3), seed=1)
    links = [gm.as_seat(fight, seat) for seat in ("", "Ann")]
    before = [gm.get("/table", headers=link).text for link in links]
    assert gm.post(f"/fights/{fight}/chances", json={}).is_success
    for link, seen in zip(links, before, strict=True):
        assert gm.post(f"/fights/{fight}/chances", headers=link, json={}).status_code == 403
        assert gm.get("/table", headers=link).text == seen
    assert gm.play(links[1], line="chances").json()["message"] == "That is for the GM to say."


def test_a_seat_is_not_offered_the_gms_aside_and_cannot_say_it(gm):
    fight = gm.start(example="guildhall", seed=1)
    seat = gm.as_seat(fight, "Tamsin")
    assert list(gm.picture(fight)["hand"]["asides"]) == ["mark"]
    assert gm.get("/table", headers=seat).json()["hand"]["asides"] == {}
    said = gm.play(seat, action="battering assault", targets=["Warden"], settings={"mark": "yes"})
    assert said.json()["message"] == "That is for the GM to say."
