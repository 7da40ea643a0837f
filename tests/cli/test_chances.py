"""`chances` at the prompt, and from standard input."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from games import fighter
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

import fracas
from fracas.api.viewpoints import viewpoint_of
from fracas.cli.table import chances
from fracas.cli.table.completion import prompter

DUEL = """
ruleset: pathwalker
rulings: {heals_per_fight: 0}
sides:
  Party: [{name: "[red]Ann", life: 1, traits: {swiftness: 9}, weapons: {axe: {trait: might}}}]
  Foes: [{name: Foe, life: 1, weapons: {axe: {trait: might}}}]
"""


def test_from_standard_input_they_are_printed_once(run, tmp_path):
    (tmp_path / "duel.yaml").write_text(DUEL)
    typed = ["always overexert=no", "chances", "chances on"]
    _, out, err = run("play", "duel.yaml", "--seed", "1", typed=typed)
    best = fracas.resume(fracas.fights()[0].name).chances().choices[0]
    assert f"  best  {best.figure}  axe Foe\n" in out
    assert "exact, if both sides then play perfectly" in out
    assert err == "Line 3: `chances on` needs a prompt. Give `chances` at each choice.\n"
    answers = run("resume", "--json", typed=["chances"]).out.splitlines()
    assert json.loads(answers[1])["chances"]["choices"][0]["line"] == "[red]Ann: axe Foe"


@pytest.mark.parametrize("asked", ["", "on"])
def test_at_a_prompt_they_come_while_one_types_and_end_with_the_line(asked, monkeypatch):
    sides = {"Party": [fighter("Ann")], "Foes": [fighter("Rat", hp=1, count=4)]}
    fight = fracas.loads(json.dumps({"ruleset": "aspect", "sides": sides})).start(seed=1)
    point = viewpoint_of(fight)
    live, shown = chances.LiveChances(point, fight), []
    monkeypatch.setattr("fracas.api.winning.forecast_pool", lambda: ThreadPoolExecutor(1))
    with create_pipe_input() as keyboard, create_app_session(keyboard, DummyOutput()):

        def type_on_once_they_show(found):
            keyboard.send_text("" if shown else "xt\r")
            shown.append(found)

        monkeypatch.setattr(chances, "show_chances", type_on_once_they_show)
        read, before = prompter(point, live), set(threading.enumerate())
        live.ask(asked)
        keyboard.send_text("ne")
        assert read("> ", "") == "next"
    live.watch.close()
    for thread in set(threading.enumerate()) - before:
        thread.join(20)
        assert not thread.is_alive()
    assert shown[0].choices
    assert not live.watch.found.settled
    assert live.always == bool(asked)
