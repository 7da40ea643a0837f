"""Reports as Markdown, and the marks on what cannot be told apart in every format."""

import csv
import io
import json

import pytest
from games import fighter
from markdown_it import MarkdownIt

from fracas.play.record.markdown import escaped, table

DUEL = "example:first-blood"
FEW = ("-n", "20", "--seed", "7", "--jobs", "1", "--tactics", "simple")
HOSTILE = "1. a|b `c` *d* _e_ f_g <b>h</b> [i](j) ![k](l) ~~m~~ &amp; \\"
PLAIN = {"text", "inline", "heading", "paragraph", "bullet_list", "list_item"}
PLAIN |= {"table", "thead", "tbody", "tr", "th", "td"}


def rendered(markdown):
    """The pieces of text that a reader sees. No markup may be in it but our own."""
    blocks = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown)
    tokens = [*blocks, *(child for block in blocks for child in block.children or ())]
    assert {own.type.removesuffix("_open").removesuffix("_close") for own in tokens} <= PLAIN
    return ["".join(c.content for c in own.children) for own in blocks if own.type == "inline"]


@pytest.mark.parametrize(
    "text", [HOSTILE, "- a", "+1", "12.", "3) a", "46.3%", "# a", "__a__", "|"]
)
def test_text_stays_text(text):
    assert rendered(escaped(text)) == [text]
    assert rendered(table([text, "b"], [[text, "c\nd"]])) == [text, "b", text, "c d"]


def test_figures_and_rulings_can_be_read_and_copied_as_they_are():
    assert table(["small_area"], [["46.3%"], [-1]], right=[0]).splitlines() == [
        "| small_area |",
        "|---:|",
        "| 46.3% |",
        "| -1 |",
    ]


@pytest.mark.parametrize(
    "command",
    [
        ("sim",),
        ("balance", "--vary", f"{HOSTILE}.hp=1..2"),
        ("compare", "--vary", f"{HOSTILE}.hp=1,2"),
        ("compare", "--vary", f"{HOSTILE}.hp=1,2,3"),
        ("compare", "hostile.json"),
        ("sweep", "--vary", f"{HOSTILE}.hp=1,2", "--vary", "Foe.hp=1,2"),
        ("day",),
    ],
    ids=lambda command: command[0],
)
def test_a_post_has_what_a_reader_needs_to_repeat_it(command, run, tmp_path):
    sides = {"*Us*": [fighter(HOSTILE, hp=2)], "Foes": [fighter("Foe", hp=2)]}
    data = {"ruleset": "aspect", "title": HOSTILE, "sides": sides}
    (tmp_path / "hostile.json").write_text(json.dumps(data))
    flags = (*FEW, "--ruling", "move_cost=2", "--markdown", "post.md")
    done = run(command[0], "hostile.json", *command[1:], *flags)
    assert (done.code, done.err) == (0, "Wrote post.md.\n")
    text = "\n".join(rendered((tmp_path / "post.md").read_text(encoding="utf-8")))
    wanted = (HOSTILE, "seed 7", "Tactics: simple", "move_cost=2")
    assert [words for words in wanted if words not in text] == []


def everywhere(run, tmp_path, *line):
    files = "--csv", "a.csv", "--html", "a.html", "--markdown", "a.md"
    shown = run(*line, *FEW, *files).out
    texts = [(tmp_path / name).read_text(encoding="utf-8-sig") for name in files[1::2]]
    rows = list(csv.DictReader(io.StringIO(texts[0])))
    return [shown, *texts[1:]], rows, run(*line, *FEW, "--json").json


def test_a_sweep_marks_its_cells_in_every_format(run, tmp_path):
    vary = "--vary", "Rival.hp=1,40", "--vary", "small_area=2,3"
    texts, rows, data = everywhere(run, tmp_path, "sweep", DUEL, *vary)
    for text in texts:
        assert (text.count("≈←"), text.count("≈↑"), "small_area=3" in text) == (3, 1, True)
    assert [row["cannot_be_told_from"] for row in rows] == ["small_area=3", "small_area=2"] * 2
    assert [cell["alike"] for cell in data["cells"]] == [[[1, 3]], [[1, 2]], [[40, 3]], [[40, 2]]]


def test_three_variants_are_marked_in_every_format(run, tmp_path):
    texts, rows, data = everywhere(run, tmp_path, "compare", DUEL, "--vary", "Rival.hp=1,2,40")
    for text in texts:
        assert ("≈ +0.0" in text, "-100.0" in text, "≈ -100.0" in text) == (True, True, False)
    assert [row["cannot_be_told_from"] for row in rows] == ["Rival.hp=2", "Rival.hp=1", ""]
    assert [row["win_change_real"] for row in rows] == ["", "0", "1"]
    assert data["alike"] == {
        "Rival.hp=1": ["Rival.hp=2"],
        "Rival.hp=2": ["Rival.hp=1"],
        "Rival.hp=40": [],
    }
    assert ["win" in pair["real"] for pair in data["pairs"]] == [False, True]


def test_two_variants_are_marked_in_every_format(run, tmp_path):
    texts, rows, data = everywhere(run, tmp_path, "compare", DUEL, "--vary", "small_area=2,3")
    assert [text.count("cannot be told apart") for text in texts] == [3, 3, 3]
    assert [row["value"] for row in rows if row["encounter"] == "told apart"] == ["0"] * 4
    assert data["real"] == []


def test_exact_cells_and_variants_are_those_of_sim(run):
    how = DUEL, "--exact", "--tactics", "simple", "--set", "Pell.hp=2", "--json"
    alone = [run("sim", *how, "--set", f"Rival.hp={hp}").json for hp in (1, 2, 3)]
    vary = "--vary", "Rival.hp=1..3", "--jobs", "1"
    cells = run("sweep", *how, *vary).json["cells"]
    assert [cell["win"] for cell in cells] == [own["wins"]["Party"] for own in alone]
    variants = run("compare", *how, *vary).json["variants"]
    assert [own["combatants"] for own in variants] == [own["combatants"] for own in alone]
