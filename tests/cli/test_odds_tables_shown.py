"""`odds --vary`, and dice side by side."""

import pytest

AXE = ("odds", "example:toll-at-the-ford", "Brann", "axe", "Raider 1")


def words(out):
    return [line.split() for line in out.splitlines()]


def test_a_cell_is_the_json_of_plain_odds_with_the_same_flags(run):
    flags = ("--set", "Raider.life=3", "--ruling", "success_face=5", "--choose", "endure=no")
    table = run(*AXE, *flags, "--vary", "Brann.might+=0..1", "--vary", "dice=0,2", "--json").json
    plain = run(*AXE, *flags, "--set", "Brann.might+=1", "--with", "dice=2", "--json").json
    assert table["cells"][3] == {"values": [1, 2], "after": plain["after"]}


def test_one_thing_gives_columns_and_two_give_a_grid(run):
    out = run(*AXE, "--vary", "Raider 1:defense=dodge,counter").out
    assert "Raider 1: hurt" in out
    assert ["dodge", "56.8%", "0.80", "<0.1%", "59.8%"] in words(out)
    assert ["counter", "22.5%", "0.25", "0%"] in words(out.partition("Brann: hurt")[2])

    both = ("--vary", "Brann.might=1,5", "--vary", "Raider.life=1,2")
    out = run(*AXE, *both).out
    assert "Mean health that Raider 1 loses, by Brann.might (down) and Raider.life (across)" in out
    assert "add --show with hurt, down or hits" in out
    assert ["1", "15.4%", "0%"] in words(run(*AXE, *both, "--show", "fell").out)


def test_files(run, tmp_path):
    vary = ("--vary", "Brann.might=5", "--show", "hurt")
    out = run(*AXE, *vary, "--csv", "t.csv", "--markdown", "-").out
    assert "| 5 | 56.8% |" in out
    assert "success_face=6" in out
    assert (
        (tmp_path / "t.csv").read_text().startswith("Brann.might,Raider 1: hurt,why not\n5,0.567")
    )


def test_dice_side_by_side(run):
    out = run("odds", "2d6", "--and", "-1d4", "--show", "at-most").out
    assert ["7", "58.33%", "100%"] in [[w for w in own if w.isascii()] for own in words(out)]
    assert ["mean", "7.00", "-2.50"] in words(out)
    assert run("odds", "d2", "--csv", "-").out == "exactly,1d2\n1,0.5\n2,0.5\n"


@pytest.mark.parametrize(
    ("args", "why"),
    [
        ((*AXE, "--show", "hurt"), "Say what it varies"),
        ((*AXE, "--csv", "-"), "Say what it varies"),
        ((*AXE, "--and", "1d6"), "--and compares dice"),
        ((*AXE[:3], "all", "Hexer", "--vary", "Brann.might=1,2"), "of one action"),
        ((*AXE, "--set", "Brann.might=3", "--vary", "Brann.might=1,2"), "would undo"),
        (("odds", "2d6", "--vary", "Brann.might=1,2"), "dice take no such flags"),
        (("odds", "2d6", "--show", "hurt"), "exactly, at-least or at-most"),
    ],
)
def test_refusals(args, why, run):
    code, out, err = run(*args)
    assert (code, out) == (2, "")
    assert why in err
