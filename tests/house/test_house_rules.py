"""Sets of house rules: what wins, what is refused, and what stays whole without them."""

import json
import re
from itertools import product
from pathlib import Path

import campaigning
import pytest
from campaigning import text

import fracas
from fracas.api.bestiaries import bestiary
from fracas.api.building.staging import Staging
from fracas.api.campaigns.saved import import_campaign
from fracas.api.house import sets
from fracas.api.house.sets import delete_house_rules, house_rules, keep_house_rules
from fracas.api.kept import deleted, encounters
from fracas.api.ongoing import Ongoing
from fracas.files.documents import parse_document

ACTIONS = "actions_per_turn"
KEEN = {"keen": {"rolls": {"attack": 1}}}
NAMING = "house_rules: gritty"


def gritty(actions=3, conditions=KEEN, name="Gritty"):
    return keep_house_rules(name, "pathwalker", {ACTIONS: actions}, conditions, replace=True)


def actions(subject):
    setup = getattr(subject, "_setup", None) or subject._session.live.state.setup
    return setup.ruling_values()[ACTIONS]


def data_of(text):
    return parse_document(text, "").data


def test_a_ruling_stands_over_given_rules_over_the_file_over_its_set_over_the_game():
    gritty(3), gritty(5, name="other")
    for named, own, given, flag in product((None, 3), (None, 4), (None, 5), (None, 1)):
        more = f"{NAMING}\n" * bool(named) + f"rulings: {{{ACTIONS}: 4}}" * bool(own)
        read = fracas.loads(
            text("T", more=more), house_rules=given and "other", rulings=flag and {ACTIONS: flag}
        )
        assert actions(read) == (flag or given or own or named or 2)
        assert read.house_rules == ("other" if given else "gritty" if named else "")
        overridden = [("house_rules",)] * bool(named and given)
        overridden += [("rulings", ACTIONS)] * bool(own and (named or given))
        assert [warning.path for warning in read.warnings] == overridden


def test_conditions_win_in_the_same_order_and_one_that_the_game_lacks_outlasts_its_set():
    gritty(conditions=KEEN | {"cover": {"against": {"attack": -3}}})
    gritty(conditions={"keen": {"rolls": {"attack": 3}}}, name="other")
    own = f"{NAMING}\nconditions: {{keen: {{rolls: {{attack: 2}}}}}}"

    def keen(more, given=None):
        read = fracas.loads(text("T", more=more), house_rules=given)
        return read._setup.conditions["keen"].rolls["attack"], len(read.warnings)

    assert [keen(NAMING), keen(own), keen(own, "other")] == [(1, 0), (2, 1), (3, 2)]
    written = fracas.loads(text("T", more=NAMING), house_rules="none")
    assert (actions(written), list(written._setup.conditions)) == (2, ["keen"])


def test_a_folder_carries_its_set_and_a_change_reaches_all_that_name_it(tmp_path):
    (tmp_path / "fights").mkdir()
    file = tmp_path / "fights" / "a.yaml"
    file.write_text(text("Ford", more="house_rules: ../Ours.yaml"))
    for number in (3, 1):
        rules = f"ruleset: pathwalker\nrulings: {{{ACTIONS}: {number}}}"
        (tmp_path / "ours.yaml").write_text(rules)
        assert actions(fracas.load(file)) == number
    assert actions(fracas.loads(text("T"), house_rules=tmp_path / "ours.yaml")) == 1
    title = fracas.load(file).simulate(1, tactics="simple").title
    assert title.lower() == "ford (house rules: ours.yaml)"
    with pytest.raises(fracas.EncounterError, match=r"line 3: The file .* Keep those"):
        fracas.loads(file.read_text())


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("grity", "", "No house rules called 'grity' are kept on this computer. Did you mean"),
        ("gone.yaml", "", "gone.yaml: Cannot read it"),
        ("x.yaml", "ruleset: axiom", "are for Axiom"),
        ("x.yaml", f"ruleset: pathwalker\nrulings:\n  {ACTIONS}: 99", "x.yaml, line 3: rulings."),
        ("x.yaml", "ruleset: pathwalker\nruling: {}", "x.yaml, line 2: ruling"),
        ("x.yaml", "ruleset: pathwalker\nconditions:\n  a: {rolls: {atack: 1}}", "x.yaml, line 3"),
        ("x.yaml", "rulings: {}", "x.yaml, line 1: ruleset"),
        ("x.yaml", "ruleset: pathwalker\nhouse_rules: x.yaml", "x.yaml, line 2: house_rules"),
        ("a.yaml", "", "These are no house rules"),
        ("[a, b]", "", "house_rules:"),
    ],
)
def test_a_bad_set_is_refused_with_both_places(tmp_path, name, content, said):
    gritty()
    (tmp_path / "x.yaml").write_text(content)
    (file := tmp_path / "a.yaml").write_text(text("T", more=f"house_rules: {name}"))
    with pytest.raises(fracas.EncounterError) as caught:
        fracas.load(file)
    (problem,) = caught.value.problems
    assert (problem.file, problem.line) == (str(file), 3)
    assert said in problem.message


def test_a_fight_keeps_the_rules_that_it_began_with():
    gritty()
    fight = campaigning.encounter("T", more=NAMING).start(save="one", seed=1)
    gritty(1, {})
    assert actions(Ongoing(fight, house_rules="gritty")) == 1
    assert actions(Ongoing(fight, house_rules="none")) == 2
    delete_house_rules("gritty")
    for again in (fracas.resume("one"), fracas.import_fight(fight.export("json"), name="two")):
        assert actions(again) == 3
        assert again._session.live.state.setup.conditions["keen"].data() == KEEN["keen"]


def test_no_version_of_a_set_is_lost_and_a_bad_one_is_not_kept(home):
    gritty(3), gritty(4)
    for wrong in (lambda: gritty(99), lambda: keep_house_rules("gritty", "pathwalker")):
        with pytest.raises(fracas.FracasError):
            wrong()
    for name in ("none", "../up", "x.yaml", "", "con", "n" * 61):
        with pytest.raises(fracas.MalformedError):
            gritty(name=name)
    encounters.keep(text("Ford", more="house_rules: GRITTY"))
    assert delete_house_rules("gritty").used_by == ("Ford",)
    assert house_rules() == []
    latest, first = deleted.listing()
    for gone, number in ((first, 3), (latest, 4)):
        deleted.restore(gone.id)
        assert [own.rulings for own in house_rules()] == [{ACTIONS: number}]
    assert len(deleted.listing()) == 1


def test_changing_a_ruling_keeps_the_comments():
    sets.save("ours", "# Since May.\nruleset: pathwalker\nrulings:\n", replacing=False)
    sets.keep_from("ours", None, None, {"Actions per turn": "3"}, replace=False)
    assert house_rules()[0].changes == ("Actions per turn: 3, not 2.",)
    assert sets.kept.read("ours").text.startswith("# Since May.")


def test_a_campaigns_new_encounters_name_its_set_and_follow_its_changes():
    gritty()
    campaign = campaigning.begun()
    campaign.use_house_rules("gritty")
    assert (campaign.view().house_rules, actions(campaign.now())) == ("gritty", 3)
    gritty(4, {"keen": {"rolls": {"attack": 2}}})
    draft = campaign.draft()
    assert data_of(draft)["house_rules"] == "gritty"
    assert not data_of(draft).get("rulings")
    assert "keen" not in (data_of(campaign.draft(draft)).get("conditions") or {})
    assert (actions(fracas.loads(draft)), fracas.loads(draft).warnings) == (4, ())

    campaign.start(campaigning.encounter("Ford", more=NAMING), seed=1).do("damage Foes 99")
    assert actions(campaign.go_on()) == 4
    delete_house_rules("gritty")
    alone = fracas.loads(campaign.draft())
    assert (alone.house_rules, actions(alone), "keen" in alone._setup.conditions) == ("", 4, True)
    campaign.use_house_rules("none")
    assert actions(fracas.loads(campaign.draft())) == 2
    assert campaign.undo() == "changing the house rules"
    assert campaign.view().house_rules == "gritty"


@pytest.mark.parametrize(("there", "name"), [(None, "gritty"), (3, "gritty"), (1, "gritty-2")])
def test_an_exported_campaign_brings_its_sets_and_overwrites_none(
    monkeypatch, tmp_path, there, name
):
    gritty(), gritty(5, name="other")
    campaign = fracas.new_campaign(campaigning.encounter("Start", more=NAMING), "Vale")
    campaign.prepare(text("Ford", more=NAMING))
    campaign.prepare(text("Gate", more="house_rules: other"))
    exported = campaign.export()
    monkeypatch.setenv("FRACAS_HOME", str(tmp_path / "elsewhere"))
    if there:
        gritty(there)
    arrived = import_campaign(exported)
    ford, gate = arrived.prepared("Ford"), arrived.prepared("Gate")
    assert (ford.house_rules, actions(ford), actions(gate)) == (name, 3, 5)
    assert fracas.loads(arrived.draft()).house_rules == name
    assert house_rules()[0].rulings == {ACTIONS: there or 3}

    monkeypatch.setenv("FRACAS_HOME", str(tmp_path / "third"))
    with pytest.raises(fracas.MalformedError, match="no party"):
        import_campaign(json.dumps(json.loads(exported) | {"parts": []}))
    assert house_rules() == []


@pytest.mark.parametrize("name", ["con", "none", "../up", "", "long " * 30])
def test_a_set_of_any_name_can_arrive(name):
    exported = json.loads(campaigning.begun().export())
    sent = {"name": name, "text": "ruleset: pathwalker"}
    import_campaign(json.dumps(exported | {"house_rules": [sent, sent]}), name="Again")
    assert [own.ruleset for own in house_rules()] == ["pathwalker"] * 2


def test_a_built_file_names_a_kept_set_and_spells_out_one_from_a_file(tmp_path):
    gritty()
    (file := tmp_path / "ours.yaml").write_text(sets.kept.read("gritty").text)
    for given, named in (("gritty", "gritty"), (file, "")):
        party = fracas.loads(text("T"), house_rules=given)
        staging = Staging(party, bestiary("pathwalker"))
        staging.admit(0, needs_attack=False)
        built = staging.text_for(((0, 1),))
        assert (fracas.loads(built).house_rules, actions(fracas.loads(built))) == (named, 3)
        assert ("rulings" in data_of(built), "keen" in built) == (not named, not named)


def test_the_manuals_two_files_work_together(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "house-rules.md").read_text(encoding="utf-8")
    rules, line = re.findall(r"(?s)```yml\n(.*?)```", page)
    (tmp_path / "our-table.yaml").write_text(rules)
    (tmp_path / "a.yaml").write_text(text("T", more=line))
    assert actions(fracas.load(tmp_path / "a.yaml")) == 3


def test_nobody_has_more_health_than_a_campaigns_new_set_allows():
    def lives(base):
        keep_house_rules("frail", "pathwalker", {"base_life": base}, replace=True)
        campaign.use_house_rules("frail")
        return [(who.tracks["life"], who.full["life"]) for who in campaign.view().characters]

    campaign = fracas.new_campaign(campaigning.encounter("T", party="[{name: A}, {name: B}]"))
    (full, _), _ = lives(9)
    campaign.do("damage A 1")
    assert lives(5) == [(full - 4, full - 4)] * 2
