"""The bestiary that comes with each game: its foes, and the ways to get at them."""

import json
import re
from dataclasses import replace

import pytest

import fracas
from fracas import rulesets
from fracas.analysis.sampled import SampledTable
from fracas.analysis.tactics.assigned import AssignedTactics
from fracas.analysis.tactics.assigning import assign
from fracas.api import bestiaries
from fracas.api.games import example_text
from fracas.api.kept import shelves
from fracas.engine.actions import Move, act, objection
from fracas.engine.state import State
from fracas.engine.turns import begin
from fracas.errors import EncounterError, MalformedError
from fracas.files.bestiaries import foe_of, shipped_foes
from fracas.files.documents import parse_document
from fracas.testing import check_ruleset

EXAMPLES = {
    "pathwalker": "mill-yard",
    "aspect": "smugglers-quay",
    "greytavern": "guildhall",
    "axiom": "docking-ring",
}
DATA = {game: parse_document(example_text(name), name).data for game, name in EXAMPLES.items()}
NAMED = ("weapons", "powers", "spells", "perks", "strings", "items", "maneuvers")
ANN = {"name": "Ann", "weapons": {"axe": {"trait": "might"}}}
each_game = pytest.mark.parametrize("game", EXAMPLES)


def against(game, *foes, **more):
    """The example's party and these, all in one place."""
    party = [sheet | {"at": None} for sheet in next(iter(DATA[game]["sides"].values()))]
    data = {key: value for key, value in DATA[game].items() if key != "places"}
    sides = {"Party": party, "Foes": list(foes)}
    return fracas.loads(json.dumps(data | {"include": "bestiary", "sides": sides} | more))


def file_with(folder, include, *foes):
    data = {"ruleset": "pathwalker", "include": include, "sides": {"Party": [ANN], "Foes": foes}}
    (file := folder / "fight.json").write_text(json.dumps(data))
    return file


def enemies(source):
    return [member for member in source.members if member.side != source.sides[0]]


def setup_of(fight):
    return fight._session.live.state.setup


@each_game
def test_every_foe_has_its_notes_and_loads_alone_with_no_warning(game):
    foes = bestiaries.foes(game)
    assert len(foes) >= 20
    assert {foe.rank for foe in foes} == set(range(1, 8))
    assert len({foe.role for foe in foes}) >= 7
    for foe in foes:
        assert foe.about.endswith("."), foe.name
        assert (foe.role == "boss") == (foe.rank == 7), foe.name
        assert against(game, foe.name).warnings == (), foe.name
        assert len(bestiaries.numbers(game, foe.name)) > 2


@each_game
def test_every_action_on_every_sheet_can_be_played(game):
    for foe in bestiaries.foes(game):
        setup = against(game, f"{foe.name} x2")._setup
        # Something for a cure to end.
        ill = (replace(member, conditions=("poisoned",)) for member in setup.members)
        state = State(replace(setup, members=tuple(ill)))
        table = SampledTable(state, AssignedTactics(assign(state.setup, "simple")[0], {}))
        state.agenda.append((begin, ()))
        table.finish()
        enemy, (who, ally) = state.sides[0][0], state.sides[1]
        ally[state.rules.healths[0]] -= ally[state.rules.healths[0]] > 1
        state.active = (who,)
        start = state.key()
        for name in (name for key in NAMED for name in foe.sheet.get(key, ())):
            state.restore(start)
            if "absorption" in str(foe.sheet.get("powers", {}).get(name)):
                continue  # A Reaction is a question, as the test of the notes shows.
            aims = [()] if who.actions[name].aim == "nobody" else [(enemy,), (ally,)]
            moves = [Move(who, name, targets) for targets in aims]
            legal = [move for move in moves if objection(move) is None]
            assert legal, (foe.name, name, [objection(move) for move in moves])
            state.agenda.append((act, (legal[0],)))
            table.finish()
            assert state.key() != start, (foe.name, name)


@pytest.mark.parametrize(
    ("game", "foes", "used"),
    [
        ("pathwalker", ["Levy drummer", "Quarry ox x2"], ["drumroll"]),
        ("pathwalker", ["Leech seller", "Quarry ox x2"], ["fat leech", "lancet"]),
        ("pathwalker", ["Kiln hermit", "Quarry ox"], ["fire pot", "cinders"]),
        ("pathwalker", ["Oathless knight"], ["defense=counter"]),
        ("aspect", ["Fairground wrestler", "Weir pike"], ["unarmed", "grapple"]),
        ("aspect", ["Stair mourner", "Gate sergeant x2"], ["wail"]),
        ("aspect", ["Camp bonesetter x4", "Empty harness"], ["set and splint", "plum brandy"]),
        ("greytavern", ["Hanging judge"], ["summing up", "gavel"]),
        ("greytavern", ["Junior copyist", "Debt collector x2"], ["margin notes"]),
        ("axiom", ["Net caster", "Pile driver"], ["weighted net", "trident"]),
        ("axiom", ["Ossuary mother"], ["lye flood", "borrow a bone", "absorb=yes"]),
        ("axiom", ["Bone mender", "Pile driver"], ["absorb=yes", "knit", "bile"]),
    ],
)
def test_smart_does_what_the_notes_say(game, foes, used):
    result = against(game, *foes).simulate(6, seed=1, tactics="no plan")
    kind = foes[0].removesuffix(" x4")
    own = (each.used for name, each in result.combatants.items() if name.startswith(kind))
    assert set(used) <= set().union(*own)


@each_game
def test_the_weakest_is_trivial_and_two_bosses_are_not(game):
    foes = bestiaries.foes(game)
    weak, strong = against(game, foes[0].name), against(game, f"{foes[-1].name} x2")
    assert weak.simulate(5, seed=1, tactics="no plan").party_down.rate == 0
    assert strong.simulate(5, seed=1, tactics="no plan").win.rate < 0.5


@pytest.mark.parametrize("catalog", [None, "emberwold", ["farlight", "emberwold"]])
def test_an_axiom_foe_brings_only_what_it_needs_whatever_the_catalog(catalog):
    sides = {"A": ["Vitriol slug"], "B": ["Road deserter"]}
    setup = against("axiom", catalog=catalog, sides=sides)._setup
    ours = {"marrowwork", "squallcraft", "duskspeech"}
    assert ours & set(setup.catalog.traditions) == {"marrowwork"}
    assert ("hearthfire" in setup.catalog.traditions) == bool(catalog)
    assert (list(setup.conditions), setup.bestiary) == (["etched"], {})


def test_the_encounters_own_rules_stay_whole():
    catalog = ["farlight", {"traditions": {"marrowwork": {"attribute": "wit", "save": "wit"}}}]
    own = {"etched": {"damage": 9}}
    setup = against("axiom", "Vitriol slug", catalog=catalog, conditions=own)._setup
    assert setup.catalog.traditions["marrowwork"].data() == {"attribute": "wit", "save": "wit"}
    assert list(setup.conditions["etched"].data()) == ["damage"]


def test_including_it_changes_nothing_until_a_foe_is_used():
    bo = ANN | {"name": "Bo"}
    assert against("pathwalker", bo)._setup == against("pathwalker", bo, include=None)._setup


def test_shorthands_and_changes_work_and_leave_the_shipped_sheet_alone():
    changed = {"use": "quarry ox", "name": "Bess", "traits": {"might": 1}}
    rats, _, bess, ox = enemies(
        against("pathwalker", "2 Granary rats", changed, "Quarry ox")._setup
    )
    assert (rats.name, bess.name) == ("Granary rat 1", "Bess")
    assert (bess.sheet.traits.might, bess.sheet.life, ox.sheet.traits.might) == (1, 14, 9)


def test_a_file_of_that_name_keeps_its_meaning_and_a_folder_is_no_obstacle(tmp_path):
    (tmp_path / "bestiary").write_text("- {name: Granary rat, life: 50}")
    file = file_with(tmp_path, "bestiary", "Granary rat")
    assert enemies(fracas.load(file)._setup)[0].sheet.life == 50
    (tmp_path / "bestiary").unlink()
    (tmp_path / "bestiary").mkdir()
    assert enemies(fracas.load(file)._setup)[0].sheet.life == 1


@pytest.mark.parametrize("include", [["bestiary", "mine.yaml"], ["mine.yaml", "bestiary"]])
def test_ones_own_sheet_wins_over_a_shipped_one(tmp_path, include):
    (tmp_path / "mine.yaml").write_text("- {name: Alley razor, life: 50}")
    setup = fracas.load(file_with(tmp_path, include, "Alley razor"))._setup
    assert (enemies(setup)[0].sheet.life, setup.conditions) == (50, {})


@each_game
def test_the_file_can_be_included_by_its_path_too(game, tmp_path):
    shipped = rulesets.folder(rulesets.find(game)) / "bestiary.yaml"
    (tmp_path / "copy.yaml").write_bytes(shipped.read_bytes())
    foes = [foe.name for foe in bestiaries.foes(game)]
    data = {"ruleset": game, "include": "copy.yaml", "sides": {"A": foes[:9], "B": foes[9:]}}
    (file := tmp_path / "fight.json").write_text(json.dumps(data))
    by_path, by_name = fracas.load(file), fracas.loads(json.dumps(data | {"include": "bestiary"}))
    assert by_path.warnings == ()
    assert by_path._setup.members == by_name._setup.members
    assert by_path._setup.conditions == by_name._setup.conditions


@pytest.mark.parametrize(
    ("beside", "said"),
    [
        ("conditions: {sore: {rolls: {atack: -1}}}", "mine.yaml, line 2.*Did you mean 'attack'"),
        ("conditions: [sore]", "mine.yaml, line 2.*each with its keys"),
        ("catalog: {traditions: {}}", "mine.yaml, line 2.*has no catalogs"),
    ],
)
def test_a_mistake_in_what_a_file_of_sheets_brings_is_placed(tmp_path, beside, said):
    (tmp_path / "mine.yaml").write_text(f"sheets: [{{name: Newt}}]\n{beside}")
    with pytest.raises(EncounterError, match=said):
        fracas.load(file_with(tmp_path, "mine.yaml", "Newt"))


def test_an_included_condition_that_would_not_count_is_told_of(tmp_path):
    (tmp_path / "mine.yaml").write_text("sheets: [{name: Newt}]\nconditions: {cover: {heal: 1}}")
    loaded = fracas.load(file_with(tmp_path, "mine.yaml", "Newt"))
    assert "'cover' has rules already" in loaded.warnings[0].message
    assert loaded._setup.conditions == {}


def test_a_foe_that_is_misspelt_or_not_included_gets_its_mend():
    with pytest.raises(EncounterError, match="Did you mean 'Quarry ox'"):
        against("pathwalker", "Quary ox")
    with pytest.raises(EncounterError, match="add `include: bestiary`"):
        against("pathwalker", "Quarry ox", include=None)


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("add quarry ox side=Foes", ["Quarry ox"]),
        ("add Quarry ox x2 side=Foes", ["Quarry ox 1", "Quarry ox 2"]),
        ("add 2 Granary rats side=Foes", ["Granary rat 1", "Granary rat 2"]),
        ('add Bess use="Quarry ox" side=Foes', ["Bess"]),
        ("add Soot crow", ["Soot crow king 2"]),
        ("add bestiary:Soot crow life=9 side=Foes", ["Soot crow"]),
    ],
)
def test_any_fight_can_call_them_in_and_its_own_names_come_first(line, names):
    fight = against("pathwalker", ANN | {"name": "Soot crow king"}, include=None).start(seed=1)
    fight.do(line)
    assert [member.name for member in enemies(setup_of(fight))[1:]] == names
    assert setup_of(fight).bestiary == {}


def test_a_name_with_numbers_is_still_someone_new_and_part_of_a_name_is_not_guessed():
    fight = against("pathwalker", "Ditch robber").start(seed=1)
    fight.do("add Quarry ox life=3 side=Foes")
    assert enemies(setup_of(fight))[-1].sheet.data() == {"life": 3}
    with pytest.raises(MalformedError, match="Peat troll"):
        fight.do("add troll side=Foes")
    with pytest.raises(MalformedError, match="only once"):
        fight.do("add 2 Peat trolls count=3 side=Foes")


def test_what_a_reinforcement_brings_is_saved_and_undone_with_it():
    fight = against("axiom", "Road deserter").start(seed=1, save="slugs")
    before = setup_of(fight)
    fight.do("add Vitriol slug x2 side=Foes")
    fight = fracas.resume("slugs")
    assert "marrowwork" in setup_of(fight).catalog.traditions
    fight.do("auto all")
    assert any("Vitriol slug" in line.text and "spray" in line.text for line in fight.log())
    fight.do("undo")
    fight.do("undo")
    assert (setup_of(fight).conditions, setup_of(fight).catalog) == ({}, before.catalog)


@pytest.mark.parametrize(
    ("notes", "read"),
    [
        ("Rank 3 Brute. Big.", (3, "brute", "Big.")),
        ("rank 12\nBig.", (12, "", "Big.")),
        ("Rank 2, healer", (2, "healer", "")),
        ("Rank 3 of the guard.", (None, "", "Rank 3 of the guard.")),
        ("Rank 2.5 brute.", (None, "", "Rank 2.5 brute.")),
    ],
)
def test_rank_and_role_are_read_from_the_start_of_the_notes(notes, read):
    foe = foe_of({"name": "Newt", "notes": notes})
    assert (foe.rank, foe.role, foe.about) == read


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("BOSS", ["Tithe wyrm", "Midwinter queen"]),
        ("rank 5-6 brute", ["Éel 9", "Quarry ox", "Peat troll"]),
        ("6 brute", ["Peat troll"]),
        ("froz contr", ["Sleet walker"]),
        ("eel 9", ["Éel 9"]),
        ("ox", ["Quarry ox"]),
        ("(", []),
    ],
)
def test_searching(words, names):
    own = {"name": "Éel 9", "notes": "Rank 5 brute. It follows a boss."}
    shelves.keep("pathwalker", "bestiary", own, replacing=None)
    assert [foe.name for foe in bestiaries.bestiary("pathwalker", words)] == names


def test_a_kept_sheet_that_needs_its_catalog_still_shows_its_numbers():
    own = {"name": "Nun", "body": "2", "speed": "3", "wit": "4", "powers": {"peal": None}}
    shelves.keep("axiom", "bestiary", own, replacing=None)
    assert bestiaries.numbers("axiom", "Nun", kept=True) == [
        "Body 2, speed 3, wit 4",
        "Powers: peal",
    ]


def test_a_changed_copy_that_is_kept_still_has_all_that_it_needs():
    own = {"use": "Vitriol slug", "name": "Big slug", "health": "40"}
    shelves.keep("axiom", "bestiary", own, replacing=None)
    kept, ours = bestiaries.bestiary("axiom", "slug")
    assert kept.sheet == ours.sheet | {"name": "Big slug", "health": "40"}
    assert (kept.kept, kept.conditions, kept.catalog) == (True, ours.conditions, ours.catalog)
    fight = shelves.with_bestiary(against("axiom", "Rust mite")).start(seed=1)
    fight.do("add Big slug side=Foes")
    assert enemies(setup_of(fight))[-1].sheet.health == 40


@pytest.fixture
def ships(tmp_path, monkeypatch):
    """Pathwalker with another bestiary, or none."""
    monkeypatch.setattr(rulesets, "_package_of", lambda game: tmp_path)
    shipped_foes.cache_clear()
    yield (tmp_path / "bestiary.yaml").write_text
    shipped_foes.cache_clear()


def test_a_game_need_not_have_one(ships):
    assert bestiaries.bestiary("pathwalker") == []
    with pytest.raises(EncounterError, match="comes with no bestiary"):
        against("pathwalker", "Newt")


@pytest.mark.parametrize(
    ("text", "said"),
    [("- {name: Newt, lief: 3}", "pathwalker, line 1"), ("- {name: Newt}", "Newt has no attack")],
)
def test_the_conformance_suite_checks_it(ships, text, said):
    ships(text)
    with pytest.raises((EncounterError, AssertionError), match=re.escape(said)):
        check_ruleset("pathwalker", [])


def test_a_broken_one_leaves_a_fights_own_sheets_to_be_called_in(ships):
    ships("- [")
    fight = against("pathwalker", ANN | {"name": "Bo"}, include=None).start(seed=1)
    fight.do("add Bo")
    assert len(enemies(setup_of(fight))) == 2
