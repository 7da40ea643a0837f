"""Reading the manual: its pages, and the commands, links and labels in them."""

import re
import shlex
from pathlib import Path

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
CHANGELOG = ROOT / "CHANGELOG.md"
PAGES = [ROOT / "README.md", CHANGELOG, *sorted(DOCS.rglob("*.md"))]

#: Every way in which the manual starts Fracas. `tests/test_bootstrap.py` runs the scripts.
_START = re.compile(r"(?:fracas|(?:sh )?scripts/run|py scripts\\bootstrap\.py run)(?: |$)")
_FENCED = re.compile(r"^```.*?^```", re.DOTALL | re.MULTILINE)


def read(page):
    return page.read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", read(page), re.DOTALL | re.MULTILINE)


def _unfenced(page):
    return _FENCED.sub("", read(page))


def prose(page):
    """The page without its blocks and spans of code."""
    return re.sub(r"`[^`]*`", "", re.sub(r"^ {4,}\S.*", "", _unfenced(page), flags=re.MULTILINE))


def _arguments(line):
    return shlex.split(_START.sub("", line, count=1), comments=True)


def console_commands(page):
    lines = "".join(blocks(page, "console")).splitlines()
    assert [line for line in lines if not line.startswith("$ fracas")] == []
    return [_arguments(line.removeprefix("$ ")) for line in lines]


def other_commands(page):
    """Those in sentences, in tables and in indented blocks."""
    text = _unfenced(page)
    lines = re.findall(r"^ {4,}(\S.*)", text, re.MULTILINE) + re.findall(r"`([^`]+)`", text)
    parts = (part for line in lines for part in " ".join(line.split()).split(" && "))
    return [_arguments(part) for part in parts if _START.match(part)]


def links(page):
    """Each as the file that it leads to, and the anchor there."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / path).resolve() if path else page.resolve(), at) for path, at in found]


def anchors(page):
    """As GitHub makes them of the headings."""
    headings = re.findall(r"^#+ (.+)", _unfenced(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings}


def bold(page):
    return [" ".join(text.split()) for text in re.findall(r"\*\*([^*]+)\*\*", prose(page))]
