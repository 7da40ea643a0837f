"""A shipped game can be subclassed, and a fight of the original never notices."""

import sys
from dataclasses import replace
from functools import cache
from importlib.metadata import EntryPoint
from types import ModuleType

import pytest
from scene import ENCOUNTERS

import fracas
from fracas import rulesets
from fracas.authoring import Action, Counter, Health, Saved, Track, total
from fracas.engine.state import State
from fracas.rulesets.aspect import Aspect
from fracas.rulesets.axiom import Axiom
from fracas.rulesets.greytavern import GreyTavern
from fracas.rulesets.pathwalker import Pathwalker
from fracas.testing import check_ruleset

GAMES = {game.name: game for game in (Aspect, Axiom, GreyTavern, Pathwalker)}
ATTACKS = {
    "aspect": ("Mira", "longsword", "Ogre"),
    "axiom": ("Kessa", "firebolt", "Prelate"),
    "greytavern": ("Tamsin", "shaming", "Magistrate"),
    "pathwalker": ("Brann", "axe", "Hexer"),
}
#: Every variant has these very objects, each in a cell of its own choosing.
LUCK = Track("luck", "Luck", lambda who: getattr(who.sheet, "luck", 7))
TURNS = Counter("turns")
saved = Saved("variants")


@pytest.fixture
def install(monkeypatch):
    """Give a class an entry point, as installing its package would."""
    points, module = dict(rulesets._entry_points()), ModuleType("house_rules")
    monkeypatch.setitem(sys.modules, "house_rules", module)
    monkeypatch.setattr(rulesets, "_entry_points", lambda: points)
    monkeypatch.setattr(rulesets, "_load", cache(rulesets._load.__wrapped__))

    def install(game, name=None):
        name = name or game.name
        setattr(module, name, game)
        points[name] = EntryPoint(name, f"house_rules:{name}", "fracas.rulesets")
        return rulesets.find(name)

    return install


def text_of(game, ruleset):
    return (ENCOUNTERS / f"{game}.yaml").read_text().replace(game, ruleset, 1)


def results(game, ruleset, meanwhile=lambda: None):
    """What comes of playing, saving, simulating and odds. `meanwhile` is called in mid-fight."""
    loaded = fracas.loads(text_of(game, ruleset))
    fight = loaded.start(seed=3, save=True)
    state = State(loaded._setup)
    before = fight.view(), [{t: who[t] for t in GAMES[game].tracks} for who in state.cast]
    meanwhile()
    assert (fight.view(), [{t: who[t] for t in GAMES[game].tracks} for who in state.cast]) == before
    rest = fight.simulate(3, seed=1)
    fight.do("auto all")
    assert fight.view().winner and fracas.resume(fight.name).view() == fight.view()
    odds = loaded.odds(*ATTACKS[game])
    shared = [track.name for track in GAMES[game].tracks if track.shown]
    return {
        "log": [line.text for line in fight.log()],
        "end": {n: [who.tracks[t] for t in shared] for n, who in fight.view().combatants.items()},
        "rest": rest.to_json(),
        "simulation": loaded.simulate(5, seed=1).to_json(),
        "odds": {n: [end.tracks[t] for t in shared] for n, end in odds.after.items()},
    }


_of_the_original = {}


def of_the_original(game):
    if game not in _of_the_original:
        _of_the_original[game] = results(game, game)
    return _of_the_original[game]


def with_tracks(arrange):
    return lambda game: {"tracks": tuple(arrange(game.tracks))}


def healths_last(tracks):
    """Backwards, but for the order of the health tracks, which commands and reports follow."""
    return [t for t in reversed(tracks) if not t.health] + [t for t in tracks if t.health]


def with_a_hook(game):
    class Counting(game):
        def start_turn(self, table, who):
            super().start_turn(table, who)
            who[TURNS] += 1

    return {"tracks": (TURNS, *game.tracks), "bases": (Counting,)}


def with_a_sheet(game):
    class Sheet(game.sheet):
        luck: int = 2

    class Advice(type(game.judgment)):
        def done(self, who):
            return super().done(who)

    return {"tracks": (LUCK, *game.tracks), "sheet": Sheet, "judgment": Advice()}


CHANGES = {
    "front": with_tracks(lambda tracks: (LUCK, *tracks)),
    "middle": with_tracks(lambda tracks: (*tracks[:2], LUCK, *tracks[2:])),
    "end": with_tracks(lambda tracks: (*tracks, LUCK)),
    "reordered": with_tracks(lambda tracks: (tracks[-1], *healths_last(tracks[:-1]))),
    "hook": with_a_hook,
    "sheet": with_a_sheet,
}


def variant(game, **body):
    return type("Variant", body.pop("bases", (game,)), {"name": "variant", **body})


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("game", GAMES)
def test_a_variant_beside_a_running_fight_of_the_original(game, change, install):
    """No change here alters a rule, so both must give all that the original gives alone."""
    expected = of_the_original(game)

    def play_the_variant():
        install(variant(GAMES[game], **CHANGES[change](GAMES[game])))
        assert results(game, "variant") == expected

    assert results(game, game, play_the_variant) == expected


@saved
def smite(table, target, by):
    for track in target.state.rules.vitals:
        table.hurt(target, track, table.roll(by, "smite", total("1d2+99")), by)


class Smite(Action):
    purpose, aim, reach = "attack", "enemy", 3

    def objection(self, move):
        return None if move.actor[LUCK] else "no Luck is left"

    def perform(self, table, move):
        move.actor[LUCK] -= 1
        table.then(smite, move.targets[0], move.actor)


@pytest.mark.parametrize("game", GAMES)
def test_a_variants_own_rules_hold_for_it_alone(game, install):
    class Sheet(GAMES[game].sheet):
        luck: int = 0

    class Lucky(GAMES[game]):
        name, sheet, tracks = "lucky", Sheet, (LUCK, *GAMES[game].tracks)

        def actions(self, who):
            return [*super().actions(who), Smite("smite")]

        def initiative(self, table, who):
            return 10**10 if who.sheet.luck else super().initiative(table, who)

    install(Lucky)
    actor, _, target = ATTACKS[game]
    lucky = fracas.loads(text_of(game, "lucky")).changed(f"{actor}.luck=9")
    assert lucky.odds(actor, "smite", target).after[target].down == 1
    assert lucky.simulate(3, seed=1).combatants[actor].used["smite"].mean >= 1
    fight = lucky.start(seed=1, save=True)
    fight.do("dice typed all")
    fight.do(f"smite {target}")
    fight = fracas.resume(fight.name)
    while fight.view().prompt:
        fight.do("1")
    rows = fight.view().combatants
    assert (rows[actor].tracks["luck"], rows[target].status) == (8, "down")
    with pytest.raises(fracas.FracasError, match="luck"):
        fracas.loads(text_of(game, game)).changed(f"{actor}.luck=9")


def test_a_variant_has_the_catalogs_of_the_original(install):
    install(variant(Axiom))
    example = rulesets.folder(Axiom()) / "examples" / "thorn-abbot.yaml"
    loaded = fracas.loads(example.read_text().replace("ruleset: axiom", "ruleset: variant"))
    assert loaded._setup.catalog == fracas.load("example:thorn-abbot")._setup.catalog


def test_the_conformance_suite_tries_the_variant_on_the_originals_files(install, monkeypatch):
    def start_turn(self, table, who):
        who[Pathwalker.track("life")] = -1

    install(variant(Pathwalker, start_turn=start_turn))
    copied = text_of("pathwalker", "pathwalker")
    monkeypatch.setattr("fracas.testing.randomness.starter", lambda name: copied)
    with pytest.raises(AssertionError, match="out of bounds"):
        check_ruleset("variant", [0])


def test_a_variant_may_not_keep_the_name_of_the_original(install):
    with pytest.raises(fracas.MalformedError, match="Set name = 'variant'"):
        install(variant(Pathwalker, name="pathwalker"), "variant")


@pytest.mark.parametrize("name", ["life", "status"])
def test_two_cells_may_not_share_a_name(name, install):
    with pytest.raises(fracas.MalformedError, match=f"'{name}' is already taken"):
        install(variant(Pathwalker, tracks=(*Pathwalker.tracks, Counter(name))))


def test_a_track_that_the_game_lacks_is_never_read_from_another_cell():
    setup = fracas.loads(text_of("pathwalker", "pathwalker"))._setup
    other = Health("life", "Life", lambda who: 3)
    state = State(replace(setup, rules=variant(Pathwalker, tracks=(other,))()))
    for track in (Pathwalker.track("life"), Counter("newer")):
        lacking = f"{track.name!r} that is not in Variant.tracks"
        with pytest.raises(LookupError, match=lacking):
            state.cast[0][track]
        with pytest.raises(LookupError, match=lacking):
            state.cast[0][track] = 1
        with pytest.raises(LookupError, match=lacking):
            state.offset_of(track)
    with pytest.raises(fracas.MalformedError, match="no track 'lief'"):
        Pathwalker.track("lief")


def test_a_step_may_not_take_the_saved_name_of_another():
    def smite(table): ...

    def defend(table): ...

    with pytest.raises(TypeError, match=r"variants\.smite is already defined"):
        saved(smite)
    with pytest.raises(TypeError, match=r"pathwalker\.defend is already defined"):
        Saved("pathwalker")(defend)
