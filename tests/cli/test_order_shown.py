"""The order in the terminal."""

import json

from games import walker


def test_the_order_marks_a_partner_who_is_done(run, tmp_path):
    sides = {"Party": [walker("Ann"), walker("Bo")], "Foes": [walker("Newt")]}
    (tmp_path / "a.json").write_text(json.dumps({"ruleset": "pathwalker", "sides": sides}))
    said = run("play", "a.json", "--dice", "typed", typed=["4", "4", "done Ann", "show"])
    ann, bo = [line.split() for line in said.out.splitlines() if " Party " in line][-2:]
    assert (ann[:2], ann[-1]) == (["8", "Ann"], "done")
    assert bo[:3] == [">", "8", "Bo"] and "done" not in bo
