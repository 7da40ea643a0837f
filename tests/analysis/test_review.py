"""The review of a fight, against chances that are known."""

import gzip
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import pytest
from duels import GAMES, duel
from games import walker
from markdown_it import MarkdownIt
from scene import Scene, encounter

import fracas
from fracas.analysis.review import reviewing
from fracas.analysis.review.yardstick import Yardstick

EXPORTS = Path(__file__).parent.parent / "saved" / "release-1.0" / "exports"


def even(ann=(), foe=(), **keys):
    """Two with 2 Life each, who attack twice a turn and Dodge."""
    sheets = {"life": 2, **dict(ann)}, {"life": 2, **dict(foe)}
    return duel("pathwalker", *sheets, **{"tactics": "simple"} | keys)


def scene(**keys):
    """In Ann's turn."""
    return Scene(even(**keys), [6])


def attack(fight, line, hits, answer="dodge"):
    """The attack has so many successes, and the defense none."""
    fight.do(line)
    while prompt := fight.view().prompt:
        faces = ([6] * hits * ("attack" in prompt.text) + [1] * 10)[: len(prompt.dice)]
        option = answer if answer in prompt.options else "no"
        fight.do(option if prompt.options else " ".join(map(str, faces)))


def changes(review):
    found = {cause: share.change.mean for cause, share in review.shares.items()}
    assert sum(found.values()) == pytest.approx(review.result.rate - review.opening.rate)
    return found


def edited(fight, change):
    data = json.loads(fight.export("json"))
    change(data["entries"])
    return fracas.import_fight(json.dumps(data))


@pytest.mark.parametrize(
    ("game", "tactics"), [*((game, "no plan") for game in GAMES), ("pathwalker", "random")]
)
def test_a_fight_that_the_tactics_played_in_one_input_is_all_luck_turn_by_turn(game, tactics):
    small = {"pathwalker": {"life": 2}, "greytavern": {"vitalities": {"all": 6}}}.get(game, {})
    fight = duel(game, small, small, tactics=tactics).start(seed=2, auto=True)
    review = fight.review(2)
    turns = [line.fields["members"] for line in fight.log() if line.kind == "TurnBegan"]
    assert [turn.who for turn in review.turns] == ["Initiative", *(t[0]["name"] for t in turns)]
    assert changes(review).keys() == {"luck", "party", "enemies"}
    for side in ("party", "enemies"):
        assert review.shares[side].change == fracas.Mean(0, 0, 0)
    assert review.result.rate == review.turns[-1].chance.rate == (fight.view().winner == "Party")


@pytest.mark.parametrize("game", ["pathwalker", "aspect"])
def test_a_choice_of_the_tactics_own_would_count_nothing_if_it_were_simulated(game, monkeypatch):
    """So both ends of a pair are where they should be, in the middle of a step too."""
    monkeypatch.setattr(Yardstick, "steps", lambda *_: [])
    monkeypatch.setattr(Yardstick, "answer", lambda *_: "")
    review = duel(game, tactics="simple").start(seed=2, auto=True).review(3)
    assert changes(review)["party"] == changes(review)["enemies"] == 0
    assert review.shares["party"].text.startswith("too small to tell")


def test_lucky_dice_are_luck():
    fight = scene().fight
    then = even().solve().win.rate
    attack(fight, "axe Foe", 4)
    review = fight.review(300)
    assert review.ending == "won" and review.opening.low < then < review.opening.high
    assert changes(review) == {"luck": pytest.approx(1 - then, abs=0.08), "party": 0, "enemies": 0}
    assert "Luck counted most, and went for Party" in review.verdict
    point = review.turning_points[-1]
    assert (point.cause, review.turns[point.turn].who) == ("luck", "Ann")
    assert "Ann: axe Foe. Foe loses 2 Life: 0 left. Foe is down." in point.text


@pytest.mark.parametrize(("who", "cause", "sign"), [("Ann", "party", -1), ("Foe", "enemies", 1)])
def test_a_blunder_is_choice_whatever_the_dice_then_do(who, cause, sign):
    fight = scene().fight
    if who == "Foe":
        fight.do("next")
    fight.do(f"axe {who}")
    review = fight.review(300)
    share = review.shares[cause].change
    assert review.ending == "unfinished" and sign * share.low > 0.1 < sign * share.high
    (point,) = (point for point in review.turning_points if point.cause == cause)
    other = "Foe" if who == "Ann" else "Ann"
    assert f"{who}: axe {who} (the tactics: axe {other})." in point.text
    attack(fight, "1 1 1 1", 0)
    assert fight.review(300).shares[cause].change == share


def test_an_answer_is_a_choice_of_whoever_is_asked_and_a_standing_one_too():
    asked, standing = (scene(foe={"life": 1, "traits": {"swiftness": 10}}).fight for _ in "12")
    standing.do("always defense=take")
    for fight in (asked, standing):
        attack(fight, "axe Foe", 1, "take")
    review = asked.review(200)
    assert review.shares["enemies"].change.low > 0 == changes(review)["party"]
    assert standing.review(200).shares == review.shares


def test_choices_that_change_nothing_do_not_add_up_to_something():
    fight = scene(ann={"weapons": {"axe": {"trait": "might"}, "twin": {"trait": "might"}}}).fight
    for _ in range(3):
        for line in ("twin Foe", "axe Ann"):
            attack(fight, line, 0)
            attack(fight, line, 0)
            fight.do("next")
    assert fight.review(60).shares["party"].text.startswith("too small to tell")


@pytest.mark.parametrize(
    "lines",
    [
        ["damage Ann 1"],
        ["add Foe x2"],
        ["set Foe might 12"],
        ["!Foe: axe Ann"],
        ["next", "axe Ann", "1 1 1 1", "overrule roll 6 6 6 6"],
    ],
    ids=lambda lines: lines[-1],
)
def test_the_gms_own_changes_are_neither(lines):
    fight = scene().fight
    for line in lines:
        fight.do(line)
    review = fight.review(300)
    assert review.shares["gm"].change.high < 0 == changes(review)["enemies"]


def test_what_is_undone_or_changes_no_chance_is_left_out():
    plain, fussed = scene().fight, scene().fight
    for line in ("damage Ann 1", "undo", "note hm", "roll 3d6", "hide Foe", "reveal Foe"):
        fussed.do(line)
    for fight in (plain, fussed):
        attack(fight, "axe Foe", 4)
    review = fussed.review(20)
    assert review == plain.review(20)
    fussed.do("rest")
    assert fussed.review(20) is review


def test_a_fight_that_the_gm_ends_stops_at_its_chance_and_one_that_goes_on_goes_on():
    fight = scene().fight
    attack(fight, "axe Foe", 1)
    unfinished = fight.review(50)
    fight.do("end")
    ended = fight.review(50)
    assert (ended.ending, ended.shares) == ("ended", unfinished.shares)
    assert 0 < ended.result.rate == unfinished.result.rate < 1

    fight.do("undo")
    attack(fight, "axe Foe", 4)
    fight.do("add Foe x2")
    review = fight.review(100)
    assert review.ending == "unfinished" and changes(review)["gm"] < -0.5
    assert review.verdict.endswith("counted most, and went against Party. Luck went the other way.")


def test_a_party_that_comes_in_hurt_opens_hurt():
    earlier = scene().fight
    earlier.do("damage Ann 1")
    hurt = even().after(earlier)
    review = hurt.start(seed=1, auto=True).review(300)
    assert review.opening.low < hurt.solve().win.rate < review.opening.high
    assert not any("input" in note for note in review.notes)


def test_an_input_that_does_not_repeat_is_taken_as_it_was_stored():
    def other_dice(entries):
        for entry in entries:
            entry["snapshot"]["seed"] += 1

    fight = even({"life": 6}, {"life": 6}).start(seed=1)
    fight.do("damage Foe 1")
    fight.do("auto all")
    review = edited(fight, other_dice).review(20)
    assert changes(review).keys() == {"luck", "party", "enemies", "gm", "mixed"}
    assert review.result.rate == (fight.view().winner == "Party")
    assert "would not come out the same today" in review.notes[-1]
    with pytest.raises(fracas.IllegalError, match="cannot be reviewed"):
        edited(even({"life": 6}, {"life": 6}).start(seed=1, auto=True), other_dice).review(20)


@pytest.mark.parametrize(
    "name", ["pathwalker-chain-2", "aspect-old-delay", "axiom-shake-off", "greytavern-finished"]
)
def test_fights_of_release_1_0(name):
    fight = fracas.import_fight(gzip.decompress((EXPORTS / f"{name}.json.gz").read_bytes()))
    review = fight.review(1)
    assert changes(review) and review.turns[-1].round == fight.view().round


def test_a_long_fight_gets_fewer_points_and_fewer_fights(monkeypatch):
    monkeypatch.setattr(reviewing, "WORK", 2000)
    fight = even().start(seed=1)
    for _ in range(40):
        fight.do("next")
    review = fight.review()
    assert len(review.turns) == 3 and review.turns[-1].round == 21
    assert 20 <= review.fights < 200 and "mixed" in changes(review)
    assert "3 of the 42 turns" in review.notes[-1]


def test_it_repeats_on_any_workers_and_goes_on_after_a_stop():
    alone, shared = (even().start(seed=4, auto=True) for _ in range(2))
    stop = Event()

    def progress(played, planned):
        if played >= 20:
            stop.set()

    with ThreadPoolExecutor(2) as pool:
        part = shared.review(400, progress=progress, stop=stop)
        assert part.stopped and 20 <= part.fights < 400
        assert shared.review(400, executor=pool) == alone.review(400)
    with pytest.raises(fracas.IllegalError, match="stopped before"):
        alone.review(30, stop=stop)


def test_the_notes_hold_it_only_when_asked_and_names_stay_text():
    name = "<b>```|[x](y)"
    sides = [walker(name, life=2)], [walker("Foe", life=2)]
    fight = encounter("pathwalker", *sides, tactics="simple").start(seed=1, auto=True)
    plain = fight.export()
    notes = fight.export(review=fight.review(100))
    assert notes.startswith(plain) and fight.export() == plain
    page = MarkdownIt("commonmark").enable("table").render(notes.removeprefix(plain))
    assert "<b>" not in page and "<a " not in page and page.count("<pre>") == 1
    assert "%  &lt;b&gt;```|[x](y)" in page and "<td>Luck</td>" in page
    for other in ({"players": True}, {"format": "discord"}, {"format": "json"}):
        with pytest.raises(fracas.MalformedError, match="only into the GM's notes"):
            fight.export(**other, review=True)
