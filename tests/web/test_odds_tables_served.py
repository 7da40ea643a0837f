"""Tables of odds by HTTP."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

import fracas
from fracas.api.games import example_text
from fracas.api.tables.tabulating import TableQuestion, table_from_workers

FORD = "example:toll-at-the-ford"
AXE = {"actor": "Brann", "action": "axe", "targets": ["Raider 1"]}


def test_the_route_gives_what_python_does(gm):
    asked = AXE | {"vary": ["Brann.might=1,2", "defense=dodge,counter"]}
    table = fracas.load(FORD).changed("Raider.life=2").odds_table(**asked)
    body = asked | {"text": example_text(FORD), "changes": ["Raider.life=2"]}
    reply = gm.post("/odds/action/table", json=body).json()
    assert {key: reply[key] for key in ("axes", "cells")} == table.to_json()
    assert reply["csv"] == fracas.report(table, "csv")
    assert reply["figures"][0]["values"] == list(map(float, table.figures[0].values))
    many = gm.post("/odds/action/table", json=body | {"vary": ["Brann.life=1..9999"]})
    assert "at most 2,500" in many.json()["message"]


def test_a_number_a_setting_and_an_answer_are_fixed_alike(gm):
    asked = AXE | {"vary": ["Brann.might=1,2"]}
    how = {"settings": {"dice": 2}, "choose": {"Raider:defense": "take"}}
    table = fracas.load(FORD).changed("Raider.life=2").odds_table(**asked, **how)

    def reply(*fixed):
        body = asked | {"text": example_text(FORD), "fixed": fixed}
        return gm.post("/odds/action/table", json=body).json()

    fixed = reply("Raider.life=2", "dice=2", "Raider:defense=take")
    assert fixed["cells"] == table.to_json()["cells"]
    for twice in (["dice=1", "dice=2"], ["*:defense=dodge,take"]):
        assert "once, with one value" in reply(*twice)["message"]
    assert "would undo" in reply("Brann.might=3")["message"]


def test_a_table_that_nobody_waits_for_is_given_up():
    stop, batches = Event(), []

    class Stopping(ThreadPoolExecutor):
        def submit(self, *args):
            batches.append(args)
            stop.set()
            return super().submit(*args)

    question = TableQuestion(**AXE, vary=["Brann.life=1..100"])
    with Stopping(1) as workers, pytest.raises(fracas.TooLargeError):
        table_from_workers(fracas.load(FORD), question, workers, stop)
    assert len(batches) == 1
