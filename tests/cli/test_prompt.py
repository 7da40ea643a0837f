"""The terminal's prompt, which selects text in a way that prompt_toolkit does not document."""

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

import fracas
from fracas.api.viewpoints import viewpoint_of
from fracas.cli.table.completion import prompter

RIGHT = "\x1b[C"


@pytest.mark.parametrize(("keys", "line"), [("next", "next"), (f"{RIGHT}t", "next"), ("", "nex")])
def test_a_line_that_was_kept_is_replaced_by_typing_and_mended_after_an_arrow(keys, line):
    fight = fracas.load("example:first-blood").start(seed=1)
    with create_pipe_input() as keyboard, create_app_session(keyboard, DummyOutput()):
        keyboard.send_text(f"{keys}\r")
        assert prompter(viewpoint_of(fight))("> ", "nex") == line
