"""A house rule against the game as written."""

import csv
import io
from functools import partial
from random import Random
from threading import Event

import pytest
from campaigning import text

import fracas
from fracas.analysis.simulation.intervals import paired
from fracas.analysis.simulation.pooling import is_clear_of_zero, pooled, with_error
from fracas.api.house.comparing import HouseRun, compare_house_rules, rule_to_try
from fracas.api.house.gathering import Gathered
from fracas.api.house.sets import keep_house_rules

ACTIONS = "actions_per_turn"
SHEET = "life: 2, traits: {might: 3}, weapons: {axe: {trait: might}}"
QUICK = {"seed": 1, "tactics": "simple"}


def duel(title="Duel", more="", ann=""):
    return text(title, f"{{name: Bo, {SHEET}}}", f"[{{name: Ann, {SHEET}{ann}}}]", more)


@pytest.fixture
def folder(tmp_path):
    def folder(**files):
        (tmp_path / "fights").mkdir(exist_ok=True)
        for name, content in files.items():
            (tmp_path / "fights" / name.replace("_", ".")).write_text(content, encoding="utf-8")
        return tmp_path / "fights"

    return folder


def test_a_known_difference_agrees_with_the_exact_one(folder):
    keep_house_rules("walls", "pathwalker", conditions={"cover": {"against": {"attack": -4}}})
    keep_house_rules("soft", "pathwalker", conditions={"cover": {}})
    files = folder(a_yaml=duel("Wall", ann=", conditions: [cover]"), b_yaml=duel("Open"))
    result = compare_house_rules(files, "soft", 600, **QUICK)
    wall, in_the_open = (own.effects for own in result.encounters)
    written, ruled = (
        fracas.load(files / "a.yaml", house_rules=own).solve(tactics="simple")
        for own in (None, "soft")
    )
    exact = {
        "win": ruled.win.rate - written.win.rate,
        "rounds": ruled.rounds.mean - written.rounds.mean,
    }
    for measure, change in exact.items():
        own, overall = wall[measure], result.overall[measure]
        assert own.difference.low < change < own.difference.high
        assert overall.difference.low < change / 2 < overall.difference.high
        assert (own.real, overall.real, in_the_open[measure].real) == (True, True, False)
    assert "makes the party win less often" in result.verdict
    assert "It clearly hurts the party in Wall (-" in result.verdict


def test_a_rule_that_changes_nothing_raises_no_alarm(folder):
    files = folder(a_yaml=duel(), b_yaml=duel())
    result = compare_house_rules(files, fights=60, rulings={ACTIONS: 2}, seed=1)
    effects = [
        *result.overall.values(),
        *(e for r in result.encounters for e in r.effects.values()),
    ]
    assert {(own.difference.mean, own.real) for own in effects} == {(0, False)}
    assert result.verdict.startswith("The house rule changed none of these figures.")
    assert result.encounters[0].seed != result.encounters[1].seed


def test_a_rule_that_only_shifts_the_dice_raises_few_alarms(folder):
    """It rolls a die for what is always 1, so the pairs part and the chances stay."""
    keep_house_rules("idle", "pathwalker", conditions={"itch": {"heal": "max(1,1d2-1)"}})
    own = duel(more="conditions: {itch: {heal: 1}}", ann=", conditions: [itch]")
    gathered = Gathered()
    gathered.add(folder(a_yaml=own, b_yaml=own))
    run = partial(HouseRun, gathered, rule_to_try("idle", {}, None, gathered), 25, tactics="simple")
    results = [run(seed=seed).play() for seed in range(20)]
    assert all(own.overall["rounds"].difference.mean for own in results[:3])
    assert (
        sum("real" in fracas.report(own, "markdown").partition("How it")[0] for own in results) < 3
    )


def test_the_average_raises_false_alarms_no_more_often_than_its_share_of_the_risk():
    def by_luck():
        gained = random.getrandbits(100).bit_count()
        return paired(gained, 100 - gained, 300)

    random = Random(1)
    averages = [pooled([by_luck() for _ in range(5)]) for _ in range(2000)]
    assert 70 < sum(is_clear_of_zero(own, 1) for own in averages) < 130
    assert sum(is_clear_of_zero(own, 24) for own in averages) <= 9
    large = paired(60, 10, 300)
    assert is_clear_of_zero(large, 24)
    assert not is_clear_of_zero(with_error(large, large.mean), 1)


def test_what_as_written_means_for_a_file_with_rules_of_its_own(folder):
    keen, soft = {"keen": {"rolls": {"attack": 1}}}, {"cover": {}}
    keep_house_rules("old", "pathwalker", {"heal_cost": 2, ACTIONS: 4}, keen | soft)
    keep_house_rules("new", "pathwalker", {ACTIONS: 3}, {"cover": {"against": {"attack": -3}}})
    own = f"rulings: {{{ACTIONS}: 1, dodge_margin: 0}}\nconditions: {{cover: {{heal: 1}}}}"
    gathered = Gathered()
    gathered.add(folder(a_yaml=duel(more=f"house_rules: old\n{own}", ann=", conditions: [keen]")))
    (both,) = HouseRun(gathered, rule_to_try("new", {}, None, gathered), 1).versions
    usual = dict(fracas.loads(duel()).rulings)
    assert both.written.rulings == usual | {"dodge_margin": 0}
    assert both.ruled.rulings == usual | {"dodge_margin": 0, ACTIONS: 3}
    assert list(both.written._setup.conditions) == ["keen"]
    assert both.ruled._setup.conditions["cover"].against == {"attack": -3}
    assert both.notes == (
        "Its house rules 'old' are left out of both versions.",
        f"The comparison takes the place of its own {ACTIONS}=1 and rules for cover.",
        "Both versions keep its own dodge_margin=0.",
    )


def test_every_file_that_is_not_played_is_named_in_every_format(folder):
    files = folder(
        a_yaml=duel("=1+1 | <b>"),
        bad_yaml=duel(more="rulings: {nonsense: 1}"),
        cut_yaml="ruleset: [pathwalker",
        lost_yaml=duel(more="house_rules: lost"),
        notes_md="# Tuesday\nThe party: met a wolf: again.",
        other_yaml="ruleset: axiom\nsides: {}",
        ours_yaml=f"ruleset: pathwalker\nrulings: {{{ACTIONS}: 1}}",
        party_csv="Name,Life\nAnn,3",
        sheets_yaml="- {name: Ann}",
        map_png="",
    )
    (files / "old").mkdir()
    result = compare_house_rules([files, files / "a.yaml"], files / "ours.yaml", 5, **QUICK)
    by_why = {}
    for own in result.left_out:
        by_why.setdefault(own.why, set()).add(own.name.removeprefix(str(files))[1:])
    assert by_why == {
        "broken": {"bad.yaml", "cut.yaml", "lost.yaml"},
        "another game": {"other.yaml"},
        "not an encounter": {"notes.md", "ours.yaml", "party.csv", "sheets.yaml", "map.png", "old"},
    }
    assert len(result.encounters) == 1
    rows = list(csv.DictReader(io.StringIO(fracas.report(result, "csv"))))
    assert (rows[0]["encounter"], len(rows)) == ("'=1+1 | <b>", 4 + 4 + 10)
    post = fracas.report(result, "markdown")
    assert "bad.yaml, line 3" in post.replace("\\", "")
    assert "<b>" not in post.replace("\\<", "")


def test_a_stop_keeps_what_was_played_and_names_the_rest(folder):
    stop = Event()
    files = folder(a_yaml=duel("First"), b_yaml=duel())
    whole = compare_house_rules(files, fights=20, rulings={ACTIONS: 1}, **QUICK)
    cut = compare_house_rules(
        files,
        fights=20,
        rulings={ACTIONS: 1},
        stop=stop,
        progress=lambda played, planned: played * 2 == planned and stop.set(),
        **QUICK,
    )
    assert (cut.stopped, [own.why for own in cut.left_out]) == (True, ["not played"])
    assert cut.encounters[0].effects["win"].house == whole.encounters[0].effects["win"].house


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({}, "Say what to compare"),
        ({"rulings": {"actions_per_trun": 1}}, "Did you mean"),
        ({"rulings": {"fatigue": True}, "ruleset": "axiom"}, "no encounter of Axiom"),
        ({"rulings": {ACTIONS: 1}, "tactics": {"Nobody": "simple"}}, r"a\.yaml: "),
    ],
)
def test_what_cannot_be_compared_is_refused_before_any_fight(folder, asked, said):
    with pytest.raises(fracas.MalformedError, match=said):
        compare_house_rules(folder(a_yaml=duel()), **asked)
