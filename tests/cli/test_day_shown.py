"""`fracas day`."""

import pytest

import fracas

FILES = ("example:toll-at-the-ford", "example:duel-on-the-bridge", "example:toll-at-the-ford")
QUICK = ("-n", "10", "--seed", "1", "--tactics", "simple")


def test_its_json_and_a_rest_for_each_gap(run):
    day = run("day", *FILES, *QUICK, "--rest", "none,evening", "--json").json
    assert (day["days"], set(day["through"])) == (10, {"rate", "low", "high"})
    assert [own["rest"] for own in day["fights"]] == ["", "none", "evening"]
    first, second, _ = day["fights"]
    assert (first["title"], first["reached"]["rate"]) == ("Toll at the ford", 1)
    assert second["reached"] == first["win"]


def test_it_says_that_it_starts_from_a_campaign(run):
    fracas.new_campaign(fracas.load(FILES[0]), "North").do("damage Brann 6")
    out = run("day", *FILES[1:], *QUICK, "--after", "North").out
    assert "The party starts as it is now in North." in out
    assert out.partition("before 1. Duel on the bridge")[2].split()[:3] == ["Life", "Brann", "4.00"]


@pytest.mark.parametrize(
    ("more", "message"),
    [
        (["example:first-blood"], "Toll at the ford is Pathwalker One, and"),
        (["--rest", "long"], "Use rest, evening, heal or none."),
        (["--rest", "none,none,none"], "3 fights can have 2 rests"),
        (["--tactics", "best"], "exist only where a small fight is solved"),
    ],
)
def test_refusals(run, more, message):
    code, out, err = run("day", *FILES, *more)
    assert (code, out) == (2, "")
    assert message in err
