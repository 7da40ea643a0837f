"""`fracas play --as`: a seat's view and permissions at the prompt."""

import json

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory

import fracas
from fracas.api.files import history_file
from fracas.api.viewpoints import viewpoint_of
from fracas.cli.table.completion import FightCompleter, prompter

PARTY = """
title: Cellar
ruleset: pathwalker
places: {stairs: {}, cellar: {stairs: near}}
sides:
  Party:
    - {name: Ann, at: cellar, life: 9, traits: {swiftness: 9}, weapons: {axe: {trait: might}}%s}
    - {name: Bo, at: stairs, life: 9}
"""
PLAIN = (
    PARTY % ""
    + """  Foes:
    - {name: Rat, at: cellar, life: 3, weapons: {bite: {trait: might}}}
"""
)
#: The players can tell it from the plain one by nothing, until the enemies act.
SECRETIVE = (
    PARTY % ", notes: cursed"
    + """  Foes:
    - {name: Rat, at: cellar, life: 30, notes: rabid, weapons: {spit: {trait: magic}}}
    - {name: Annex, at: tunnel, hidden: true, weapons: {claw: {trait: might}}}
  Wardens:
    - {name: Ratcatcher, at: stairs, arrives: 3}
"""
)
PRYING = [
    *("show", "show Ann", "show An", "show Bo", "show Rat", "show Ra", "show Annex", "show Nobody"),
    *("odds axe Rat", "odds 1", "odds all Rat", "odds Rat: spit Ann", "odds 2d6", "odds"),
    *("chances", "chances on", "chances axe Annex", "chances Rat:", "!chances", "help chances"),
    *("log", "log 3", "log players", "log Rat", "log Annex", "log Ratcatcher", "log Nobody"),
    *("help", "help all", "help spit", "help damage", "help axe", "help add"),
    *("axe Annex", "axe Nobody", "axe Wardens", "axe all", "axe Rat, Annex", "move tunnel", "move"),
    *("Rat: spit Ann", "Rat: nothing", "Annex: claw Ann", "Annex:", "spit Ann", "claw Ann"),
    *("damage Annex 1", "reveal Annex", "add Rat", "done Annex", "undo", "!axe Annex", "manual"),
]


@pytest.fixture
def play(run, tmp_path):
    def play(text, *flags, typed=()):
        (tmp_path / "fight.yaml").write_text(text)
        return run("play", "fight.yaml", "--seed", "1", *flags, typed=typed)

    return play


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_fights_that_differ_only_in_secrets_look_the_same(play, run, flags):
    assert fracas.loads(SECRETIVE).warnings
    seen = []
    for name, text in (("fight-a", PLAIN), ("fight-b", SECRETIVE)):
        first = play(text, "--as", "Ann", "--name", name, *flags, typed=PRYING)
        again = run("resume", name, *flags, typed=PRYING)
        assert (first.code, again.code, fracas.resume(name).version) == (0, 0, 1)
        seen.append([told.replace(name, "") for told in (*first[1:], *again[1:])])
    assert seen[0] == seen[1]
    assert "Rat" in seen[0][0]
    assert play(PLAIN, typed=PRYING[:8]).out != play(SECRETIVE, typed=PRYING[:8]).out


@pytest.mark.parametrize(
    "words",
    ["Nobody", "Annex", "Rat", "Ratc", "Foes", "Ann,Nobody", "", "Ann --tactics Z=simple"],
)
def test_a_wrong_name_is_refused_with_no_word_of_the_enemies(play, words):
    refused = play(SECRETIVE, "--as", *words.split(" "))
    assert refused == play(PLAIN, "--as", *words.split(" "))
    assert (refused.code, fracas.fights()) == (2, [])


def test_one_who_plays_alone_gets_no_winning_chances(play):
    _, out, err = play(PLAIN, "--as", "Ann", typed=["chances", "help all"])
    assert err == "Line 1: That is for the GM to say.\n"
    assert out.count("chances") == 1  # The echo of the line.


def completed(text, typed):
    point = viewpoint_of(fracas.loads(text).start(seed=1, solo="Ann"))
    found = FightCompleter(point).get_completions(Document(typed), CompleteEvent())
    return [(own.text, own.display_meta_text) for own in found]


@pytest.mark.parametrize("typed", ["", "A", "axe ", "axe Rat, ", "Rat: ", "Annex: ", "add ", "s"])
def test_completion_knows_no_secret(typed):
    assert completed(SECRETIVE, typed) == completed(PLAIN, typed)


def test_completion_offers_what_the_seat_may_do():
    assert [word for word, _ in completed(SECRETIVE, "a")] == ["axe", "awareness", "Ann:"]
    assert [word for word, _ in completed(SECRETIVE, "axe R")] == ["Rat"]


@pytest.mark.parametrize(("solo", "history"), [((), ["secret a trap"]), ("Ann", [])])
def test_only_the_gm_can_recall_the_gms_lines(solo, history, monkeypatch):
    fight = fracas.loads(PLAIN).start(save=True, solo=solo)
    FileHistory(history_file()).store_string("secret a trap")
    given = {}
    monkeypatch.setattr("fracas.cli.table.completion.PromptSession", given.update)
    prompter(viewpoint_of(fight))
    assert list(given["history"].load_history_strings()) == history


def test_the_sheet_is_shown_for_ones_own_character_alone(play):
    out = play(SECRETIVE, "--as", "Ann", "--json", typed=["show Ann", "show Bo", "show Rat"]).out
    own, ally, enemy = (json.loads(line)["sheet"] for line in out.splitlines()[1:])
    assert (own["life"], ally, enemy) == (9, {"name": "Bo"}, {"name": "Rat"})


@pytest.mark.parametrize(
    ("flags", "cause"), [(["--auto"], "nobody is left"), (["--tactics", "ann=simple"], "You play")]
)
def test_flags_that_contradict_it_are_refused(play, flags, cause):
    refused = play(PLAIN, "--as", "Ann", *flags)
    assert (refused.code, cause in refused.err, fracas.fights()) == (2, True, [])
    assert play(PLAIN, "--as", "Ann", "--tactics", "Party=simple").code == 0


def test_one_whose_character_has_left_can_still_look(run):
    fracas.loads(PLAIN).start(save=True, seed=1, solo="Ann").do("flee Ann")
    code, out, err = run("resume", typed=["show Ann", "help", "next"])
    assert (code, "fled" in out, "Looking" in out) == (0, True, True)
    assert err == "Line 3: This seat has nobody in the fight to act for.\n"


def lines_to_the_end(seat):
    """Attack whoever can be attacked, and take the first option of each question."""
    while not (view := seat.view()).outcome:
        attacks = [a for a in seat.actions() if a.purpose == "attack" and a.targets]
        if view.prompt:
            line = next(iter(view.prompt.options), "")
        else:
            line = f"{attacks[0].name} {attacks[0].targets[0]}" if attacks else "next"
        seat.do(line)
        yield line


@pytest.mark.parametrize(
    ("example", "names", "dice"),
    [
        ("toll-at-the-ford", "Brann", "typed"),
        ("ogres-larder", "Party", "rolled"),
        ("thorn-abbot", "Wyn", "rolled"),
        ("guildhall", "Tamsin", "typed"),
    ],
)
def test_a_whole_fight_of_each_game(run, example, names, dice):
    file = f"example:{example}"
    twin = fracas.load(file).start(seed=1, solo=names, typed_dice=dice == "typed")
    lines = list(lines_to_the_end(twin.solo))
    half = len(lines) // 2
    first = run("play", file, "--as", names, "--seed", "1", "--dice", dice, typed=lines[:half])
    rest = run("resume", typed=lines[half:])
    assert (first.code, first.err, rest.code, rest.err) == (0, "", 0, "")
    assert half and twin.solo.view().outcome in rest.out
    public = {line.text for line in twin.log(players=True)}
    secrets = {line.text for line in twin.log()} - public
    shown = {line.strip() for line in (first.out + rest.out).splitlines()}
    assert secrets and not secrets & shown
    assert public <= shown
