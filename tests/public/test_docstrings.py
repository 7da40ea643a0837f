"""Every public function, class, method and property has a docstring."""

import ast
import inspect
import sys
from functools import cache
from pathlib import Path
from typing import get_origin

import pytest

import fracas
from fracas import authoring, testing


@cache
def definitions(module):
    """They are read from the source, since compiling drops docstrings."""
    file = Path(sys.modules[module].__file__)
    source = file.with_name(file.name.partition(".")[0] + ".py").read_text(encoding="utf-8")
    return named(ast.parse(source))


def named(parent):
    """Of a property's getter and setter, the first."""
    kinds = ast.ClassDef, ast.FunctionDef
    return {node.name: node for node in reversed(parent.body) if isinstance(node, kinds)}


def is_ours(thing):
    return getattr(thing, "__module__", "").startswith("fracas.")


def undocumented(thing):
    if not ast.get_docstring(definitions(thing.__module__)[thing.__name__]):
        yield thing.__name__
    # A method that overrides another may leave the words to that one.
    documented = {}
    for base in filter(is_ours, thing.__mro__ if inspect.isclass(thing) else ()):
        for name, node in named(definitions(base.__module__)[base.__name__]).items():
            documented[name] = documented.get(name) or ast.get_docstring(node)
    for name, words in documented.items():
        if not words and not name.startswith("_"):
            yield f"{thing.__name__}.{name}"


@pytest.mark.parametrize("module", [fracas, authoring, testing], ids=lambda own: own.__name__)
def test_all_that_is_public_has_a_docstring(module):
    # An alias such as `Dice` has an origin, and cannot have a docstring.
    things = [own for name in module.__all__ if not get_origin(own := getattr(module, name))]
    assert [name for thing in things for name in undocumented(thing)] == []
