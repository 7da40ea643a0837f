"""The starter files and example encounters that rulesets ship."""

from importlib.resources.abc import Traversable

from fracas import rulesets
from fracas.errors import MalformedError, unknown
from fracas.text import fold

PREFIX = "example:"


def examples() -> dict[str, Traversable]:
    found: dict[str, Traversable] = {}
    for name in rulesets.names():
        folder = rulesets.folder(rulesets.find(name))
        if folder and (folder / "examples").is_dir():
            for file in sorted((folder / "examples").iterdir(), key=lambda file: file.name):
                if file.name.endswith(".yaml"):
                    found.setdefault(file.name.removesuffix(".yaml"), file)
    return found


def example(name: str) -> Traversable:
    known = examples()
    if fold(name) not in known:
        raise unknown("example", name, known)
    return known[fold(name)]


def starter(ruleset: str) -> str:
    rules = rulesets.find(ruleset)
    folder = rulesets.folder(rules)
    if folder is None or not (folder / "starter.yaml").is_file():
        raise MalformedError(f"{rules.title} comes with no starter file.")
    return (folder / "starter.yaml").read_text(encoding="utf-8")
