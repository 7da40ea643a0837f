"""The manual's commands, code and files are run as they stand."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import fracas
from fracas import rulesets
from fracas.play.language.lines import VERBS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def read(page):
    return page.read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", read(page), re.DOTALL | re.MULTILINE)


def having(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@having("console")
def test_commands(page, tmp_path):
    for line in "".join(blocks(page, "console")).splitlines():
        command = [sys.executable, "-m", *shlex.split(line.removeprefix("$ "), comments=True)]
        done = subprocess.run(command, cwd=tmp_path, input=b"", capture_output=True)
        assert (done.returncode, done.stderr) == (0, b""), line


@having("python")
def test_code(page):
    for code in blocks(page, "python"):
        exec(compile(code, page.name, "exec"), {})


@having("yaml")
def test_encounters(page):
    for text in blocks(page, "yaml"):
        assert fracas.loads(text).warnings == ()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", read(page)):
        assert (page.parent / target).exists()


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
