"""The manual's commands, code and files are run as they stand, and its links and labels hold."""

import io
import re
import sys
from functools import cache
from pathlib import Path
from unittest.mock import Mock

import pytest
from manual import (
    CHANGELOG,
    DOCS,
    PAGES,
    ROOT,
    anchors,
    blocks,
    bold,
    console_commands,
    links,
    other_commands,
    read,
)
from typer.main import get_command

import fracas
from fracas import rulesets
from fracas.cli.app import app
from fracas.cli.main import main
from fracas.play.language.lines import VERBS

#: Pages whose bold is for emphasis. On all others it is for a label on the screen.
EMPHATIC = [CHANGELOG, DOCS / "architecture.md", DOCS / "compatibility.md", *DOCS.glob("games/*")]
#: Its commands need the example's plug-in installed, as `tests/test_conformance.py` has it.
PLUG_IN = DOCS / "adding-a-game.md"


def each(pages):
    return pytest.mark.parametrize(
        "page", pages, ids=lambda page: page.relative_to(ROOT).as_posix()
    )


def having(language):
    return each([page for page in PAGES if blocks(page, language)])


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Runs a command in this process, which must have no complaint. `serve` stops short of
    listening, since it would open this machine to its network and never return."""
    monkeypatch.chdir(tmp_path)
    listener = Mock(getsockname=lambda: ("127.0.0.1", 8420))
    monkeypatch.setattr("fracas.web.server.listen", Mock(return_value=listener))
    monkeypatch.setattr("fracas.web.server.run", Mock())

    def run(words, typed=""):
        monkeypatch.setattr(sys, "argv", ["fracas", *words])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        code = 0
        try:
            main()
        except SystemExit as stop:
            code = stop.code
        complaint = capsys.readouterr().err
        assert (code, complaint) == (0, ""), f"{words}: {complaint}"

    return run


@cache
def all_commands():
    return get_command(app)


def split(words):
    """The command that the words name, and the rest of them."""
    command = all_commands()
    while words and words[0] in getattr(command, "commands", ()):
        command, words = command.commands[words[0]], words[1:]
    return command, words


def is_pattern(word):
    return bool(re.search(r"\b[A-Z]{2,}\b|^[A-Z]$|\.\.\.|…", word))


def is_whole(words):
    """Whether it could be typed as it stands, and does more than name a command or a flag."""
    _, rest = split(words)
    if not rest or any(map(is_pattern, rest)):
        return False
    return not rest[0].startswith("-") or words[0] == "serve" or rest[0] in ("--help", "--version")


def commands_to_run(page):
    others = [] if page in (CHANGELOG, PLUG_IN) else other_commands(page)
    return console_commands(page) + list(filter(is_whole, others))


@each([page for page in PAGES if commands_to_run(page)])
def test_commands(page, run):
    for words in commands_to_run(page):
        run(words)


def test_a_command_that_is_only_mentioned_has_those_flags_and_is_run_elsewhere():
    ran = {split(words)[0] for page in PAGES for words in commands_to_run(page)}
    wrong = []
    for page in PAGES:
        for words in other_commands(page):
            command, rest = split(words)
            flags = {flag for own in command.params for flag in own.opts + own.secondary_opts}
            given = set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*\b", " ".join(rest))) - {"--help"}
            if hasattr(command, "commands"):
                known = not rest or rest[0].startswith("-") or is_pattern(rest[0])
            else:
                known = command in ran
            if not (known and given <= flags):
                wrong.append((page.name, *words))
    assert wrong == []


@having("table")
def test_lines_typed_at_the_table(page, run):
    """The first line of each block is a comment that names the encounter."""
    for typed in blocks(page, "table"):
        comment = typed.splitlines()[0]
        (example,) = re.findall(r"example:\S+", comment)
        if "Between fights" in comment:
            run(["campaign", "new", "Vale", example])
            run(["campaign", "play", "Vale"], typed)
        else:
            run(["play", example, "--seed", "1"], typed)


def test_a_line_that_is_refused_fails_that_test(run):
    with pytest.raises(AssertionError, match="Nobody"):
        run(["play", "example:toll-at-the-ford"], "damage Nobody 3\n")


@having("python")
def test_code(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for code in blocks(page, "python"):
        exec(compile(code, page.name, "exec"), {})


@having("yaml")
def test_encounters(page):
    for text in blocks(page, "yaml"):
        assert fracas.loads(text).warnings == ()


def test_links_and_their_anchors():
    broken = [
        f"{page.name}: {target.name}#{anchor}"
        for page in PAGES
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_index_lists_every_page():
    index = DOCS / "README.md"
    listed = {index.resolve(), *(target for target, _ in links(index))}
    assert [page.name for page in DOCS.rglob("*.md") if page.resolve() not in listed] == []


def test_every_picture_is_made_by_the_script_and_shown():
    names = re.findall(r'\bsave\(\s*"([\w-]+)"', read(ROOT / "scripts/picture.py"))
    made = {(DOCS / "pictures" / f"{name}.png").resolve() for name in names}
    kinds = (".png", ".jpg", ".gif", ".svg", ".webp")
    assert {file.resolve() for file in DOCS.rglob("*") if file.suffix in kinds} == made
    assert {file for page in PAGES for file, _ in links(page) if file.suffix in kinds} == made


def is_label(text, source):
    """On the screen, a name or a count may follow it. A form's field may be called by its key."""
    quoted = rf'["`] ?{re.escape(text)}(["`:…]| \$\{{| \(| for \$)'
    return (text in source and re.search(quoted, source)) or f" {text.lower()}: {{ type" in source


def test_every_name_in_bold_is_a_label_in_the_pages_source():
    static = Path(fracas.__file__).parent / "web" / "static"
    source = "".join(map(read, static.rglob("*.js")))
    missing = [
        f"{page.name}: {label}"
        for page in PAGES
        if page not in EMPHATIC
        for label in bold(page)
        if not is_label(label, source)
    ]
    assert missing == []


def test_every_command_and_public_name_is_in_the_manual():
    playing, python = read(ROOT / "docs/playing.md"), read(ROOT / "docs/python.md")
    assert [name for name in VERBS if f"`{name}" not in playing] == []
    assert [name for name in fracas.__all__ if f"`{name}" not in python] == []
    assert all(getattr(fracas, name) for name in fracas.__all__)


@pytest.mark.parametrize("name", rulesets.names())
def test_every_ruling_question_and_key_is_on_its_games_page(name):
    rules, page = rulesets.find(name), read(ROOT / "docs" / "games" / f"{name}.md")
    words = [*rules.rulings.model_fields, *rules.sheet.model_fields]
    words += [question.name for question in rules.questions]
    assert [word for word in words if f"`{word}`" not in page] == []


def test_the_walkthrough_names_the_whole_kit_and_the_examples_true_length():
    from fracas import authoring

    page = read(ROOT / "docs/adding-a-game.md")
    assert [name for name in authoring.__all__ if not re.search(rf"\b{name}\b", page)] == []
    assert f"{len(read(ROOT / 'examples/plain20/plain20/__init__.py').splitlines())} lines" in page
