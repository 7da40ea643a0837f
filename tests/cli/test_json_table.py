"""A program that plays through `--json` gets one line for each input."""

import json
import subprocess
import sys

import fracas


def test_each_input_gets_one_line_and_the_present_state_after_another_program_has_played():
    other = fracas.load("example:first-blood").start(save="duel", seed=1)
    command = [sys.executable, "-m", "fracas", "resume", "duel", "--json"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as table:

        def send(line):
            print(line, file=table.stdin, flush=True)
            return json.loads(table.stdout.readline())

        full = json.loads(table.stdout.readline())["view"]["combatants"]["Pell"]["tracks"]["hp"]
        for lost, line in enumerate(["note late", "show", "", "# a comment"], 1):
            other.do("damage Pell 1")
            answer = send(line)
            assert answer["version"] == other.version
            assert answer["view"]["combatants"]["Pell"]["tracks"]["hp"] == full - lost
            assert ("error" in answer) == (line == "note late")
        assert send("")["log"] == []
        assert [(own["kind"], own["text"]) for own in send("note now")["log"]] == [
            ("Noted", "Note: now")
        ]
        assert send("show Pell")["sheet"]["hp"] == full
        assert "no combatant" in send("show Nobody")["error"]
        assert send("odds (1d6+2)*2")["odds"]["mean"] == "11"
        assert "no combatant" in send("odds 1 Nobody")["error"]
        assert table.communicate("")[0] == ""
