"""What is read from a bestiary, and what is written around the foes."""

from dataclasses import replace

import pytest

import fracas
from fracas.api.building.building import Builder
from fracas.api.building.parties import load_party, party_in_text, party_of
from fracas.api.kept import shelves
from fracas.files import examples
from fracas.files.composing import encounter_data
from fracas.files.rewriting import rewritten
from fracas.play.record.snapshots import setup_to

CLUB = "weapons: {club: {trait: might}}"
FOES = f"- {{name: Ogre, life: 9, {CLUB}}}\n- {{name: Rat, life: 1, count: 5, at: hole, {CLUB}}}\n"
AMBUSH = f"""
ruleset: pathwalker
places: {{road: {{ridge: far}}, cave: {{}}}}
surprised: Bandits
tactics: {{Bandits: simple, Wolves: random}}
goals:
  Party: {{defeat: [Chief, Wolf], protect: [Prince, Spy]}}
  Bandits: {{defeat: [Prince], protect: [Chief], flees_at: 50%}}
  Wolves: {{hold: 9}}
sides:
  Party:
    - {{name: Ann, at: road, {CLUB}}}
    - {{name: Prince, npc: true, at: road, {CLUB}}}
  Bandits:
    - {{name: Spy, at: cave, arrives: 2, {CLUB}}}
    - {{name: Chief, at: ridge, {CLUB}}}
  Wolves: [{{name: Wolf, at: cave, {CLUB}}}]
"""
ALONE = f"ruleset: pathwalker\nsides:\n  Party: [{{name: Ann, life: 8, {CLUB}}}]\n"


@pytest.fixture
def staged(tmp_path):
    """The builder, and the text with so many of each foe, of whom the first is the strongest."""

    def staged(party, counts, foes=FOES, name="foes.yaml", **asked):
        file = foes and tmp_path / name
        if foes:
            file.write_text(foes)
        usual = dict.fromkeys(("difficulty", "shape", "cap")) | {"require": (), "bar": ()}
        usual |= {"win": 0.5, "kept": False, "offers": 1, "fights": 10, "seed": 1}
        party = party_in_text(party) if isinstance(party, str) else party
        builder = Builder(party, file, **usual | asked)
        names = [foe.name for foe in builder.staging.foes]
        mix = tuple((names.index(name), count) for name, count in counts.items())
        text = builder.staging.text_for(mix)
        played = setup_to(builder.staging.trial_for(mix).setup)
        assert party._source or played == setup_to(fracas.loads(text)._setup)
        return builder, text

    return staged


@pytest.mark.parametrize("name", examples.examples())
def test_an_encounter_is_written_again_as_it_was(name):
    setup = fracas.load(f"example:{name}")._setup
    again = fracas.loads(rewritten("", encounter_data(setup)))._setup
    assert setup_to(again) == setup_to(replace(setup, bestiary={}))


def test_the_side_its_place_and_its_goal_stay_and_the_strongest_takes_over(staged):
    builder, text = staged(AMBUSH, {"Ogre": 1, "Rat": 2})
    built = fracas.loads(text)
    setup = built._setup
    assert built.sides == {"Party": ("Ann", "Prince"), "Bandits": ("Ogre", "Rat 1", "Rat 2")}
    assert {(m.at, m.surprised, m.arrives) for m in setup.members[2:]} == {("ridge", True, 1)}
    assert setup.tactics == {"Bandits": "simple"}
    assert {side: goal.data() for side, goal in setup.goals.items()} == {
        "Party": {"defeat": ["Ogre"], "protect": ["Prince"]},
        "Bandits": {"defeat": ["Prince"], "protect": ["Ogre"], "flees_at": 50},
    }
    assert builder.warnings[0] == "The side Wolves is left out."
    assert sum("Chief" in warning for warning in builder.warnings) == 2


@pytest.mark.parametrize(("more", "side"), [("", "Enemies"), ("  Ghouls:\n", "Ghouls")])
def test_a_party_needs_no_enemies_yet(staged, more, side):
    built = fracas.loads(staged(f"tactics: simple\n{ALONE}{more}", {"Ogre": 1})[1])
    assert (built.sides[side], built._setup.tactics[side]) == (("Ogre",), "simple")
    with pytest.raises(fracas.EncounterError):
        fracas.loads(ALONE + more)


def test_a_foe_named_like_a_character_gets_another_name(staged):
    text = staged(ALONE, {"ann": 2}, FOES.replace("Ogre", "ann"))[1]
    assert fracas.loads(text).sides["Enemies"] == ("ann (foe) 1", "ann (foe) 2")


def test_tactics_are_written_in(staged):
    text = staged(ALONE, {"Ogre": 1, "Rat": 1}, tactics={"*": "simple", "Rat": "random"})[1]
    assert fracas.loads(text)._trial("", None).styles() == ["simple", "simple", "random"]


def test_includes_and_catalog_files_are_written_in(staged, tmp_path):
    (tmp_path / "own.yaml").write_text("traditions: {rime: {attribute: wit, category: force}}")
    (tmp_path / "party.yaml").write_text(
        "- {name: Ann, body: 2, speed: 3, wit: 4, talents: {rime: 2, hearthfire: 1}, "
        "powers: [cinder dart]}"
    )
    (tmp_path / "fight.yaml").write_text(
        "ruleset: axiom\ninclude: party.yaml\ncatalog: [emberwold, own.yaml]\nsides: {Us: [Ann]}"
    )
    counts = {"Vitriol slug": 1}
    text = staged(load_party(tmp_path / "fight.yaml"), counts, None, require=list(counts))[1]
    setup = fracas.loads(text)._setup
    assert {"rime", "hearthfire", "marrowwork"} <= set(setup.catalog.traditions)
    assert "squallcraft" not in setup.catalog.traditions
    assert list(setup.conditions) == ["etched"]
    assert "- emberwold" in text


@pytest.mark.parametrize(
    ("name", "foes"),
    [
        ("foes.csv", "Name,Life,Might,Weapon name,Weapon trait\nOgre,9,4,club,might\n"),
        ("foes.md", f"# Foes\n\n```yaml\n- {{name: Ogre, life: 9, {CLUB}}}\n```\n"),
        ("foes.json", '{"Ogre": {"life": 9, "weapons": {"club": {"trait": "might"}}}}'),
    ],
)
def test_a_bestiary_is_any_file_that_include_takes(staged, name, foes):
    ogre = fracas.loads(staged(ALONE, {"Ogre": 1}, foes, name)[1])._setup.members[1]
    assert ogre.sheet.life == 9


def test_another_encounter_lends_its_enemies_with_their_catalog(staged):
    party = "ruleset: axiom\nsides: {Party: [{name: Ann, body: 3, speed: 3, wit: 3}]}"
    abbey = examples.example("thorn-abbot").read_text()
    builder, text = staged(party, {"Thorn abbot": 1}, abbey)
    assert [foe.name for foe in builder.staging.foes] == ["Husk", "Thorn abbot", "Briar hound"]
    assert "thornblood" in fracas.loads(text)._setup.catalog.traditions


@pytest.mark.parametrize(
    ("foes", "message"),
    [
        (FOES.replace("life: 1", "lfie: 1"), r"foes.yaml, line 2: Rat: .*'life'"),
        ("ruleset: axiom\nsheets: []", "line 1: These foes are for AxiomRPG"),
        ("[]", "has no foes"),
        ("- {name: Statue, life: 9}", "Statue is left out. It has no attack"),
    ],
)
def test_a_bad_bestiary_is_refused(staged, foes, message):
    with pytest.raises(fracas.FracasError, match=message):
        staged(ALONE, {}, foes)


def test_of_a_large_bestiary_some_are_drawn_with_those_that_are_required(staged):
    foes = "".join(f"- {{name: Foe {n}, {CLUB}}}\n" for n in range(60))
    builder, _ = staged(ALONE, {"Foe 59": 1}, foes, require="Foe 59")
    assert len(builder.staging.members) == 30
    assert builder.warnings[0].startswith("Of 60 foes, 30 were drawn")


def test_a_kept_sheet_takes_the_place_of_another_of_its_name(staged):
    sheet = {"name": "Ogre", "life": 30, "weapons": {"club": {"trait": "might"}}}
    shelves.keep("pathwalker", "bestiary", sheet, replacing=None)
    lives = [
        fracas.loads(staged(ALONE, {"Ogre": 1}, kept=kept)[1])._setup.members[1].sheet.life
        for kept in (False, True)
    ]
    assert lives == [9, 30]


def test_a_campaigns_party_is_as_it_is_now(staged):
    campaign = fracas.new_campaign(fracas.load("example:toll-at-the-ford"), "Vale")
    campaign.do("damage Brann 3")
    campaign.do("absent Ysolde")
    builder, text = staged(party_of(campaign), {"Ysolde": 1}, FOES.replace("Ogre", "Ysolde"))
    built = fracas.loads(text)
    assert built.sides == {"Party": ("Brann",), "Enemies": ("Ysolde (foe)",)}
    trials = [builder.staging.trial_for(((0, 1),))]
    trials += [own._trial("", None) for own in (built, campaign.bring(built))]
    life = campaign.view().characters[0].tracks["life"]
    assert life < campaign.view().characters[0].full["life"]
    assert [trial.opening().cast[0][built._setup.rules.healths[0]] for trial in trials] == [
        life
    ] * 3
