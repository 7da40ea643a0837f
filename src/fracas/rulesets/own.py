"""A game that is one Python file of the user's, with no package to install."""

import inspect
import re
import sys
from pathlib import Path
from types import ModuleType

from fracas.engine.ruleset import AnyRuleset, Ruleset, broken_code
from fracas.errors import MalformedError
from fracas.text import listed, nearest


def game_in(file: Path) -> AnyRuleset:
    """Run the file, and make the game that has the file's name."""
    name = file.stem
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name):
        raise MalformedError(
            f"{file} cannot name a game. Rename it with up to 40 small letters, digits and "
            "underscores, as in my_game.py."
        )
    module = ModuleType(f"fracas_game_{name}")
    module.__file__ = str(file)
    sys.modules[module.__name__] = module
    try:
        source = file.read_bytes()
        exec(compile(source, file, "exec", dont_inherit=True), vars(module))
        games = [
            own
            for own in vars(module).values()
            if isinstance(own, type) and issubclass(own, Ruleset)
            if own.__module__ == module.__name__
        ]
        rules = next((game() for game in games if getattr(game, "name", "") == name), None)
    except (Exception, SystemExit) as error:
        raise broken_code(f"The game {name}", error, str(file)) from error
    if rules is None:
        raise MalformedError(
            f'{file} has no game of that name. Its class needs the line: name = "{name}"'
        )
    if fault := _never_called(rules, module, source):
        raise MalformedError(f"{file}: {fault}")
    if "title" not in vars(type(rules)):
        # Two games with one title could not be told apart in a list.
        rules.title = f"{rules.title} ({name})" if hasattr(rules, "title") else name
    return rules


def _never_called(rules: AnyRuleset, module: ModuleType, source: bytes) -> str:
    """A method that is misspelt, or that is not indented, would change nothing and say nothing."""
    game = type(rules)
    for name, own in vars(module).items():
        if name in rules.adjustable and inspect.isfunction(own) and name not in vars(game):
            return f"{name} is outside the class. Indent it by four spaces."
    for name, own in vars(game).items():
        new = inspect.isfunction(own) and not any(hasattr(base, name) for base in game.__bases__)
        if new and not name.startswith("_") and f".{name}".encode() not in source:
            guess = nearest(name, rules.adjustable)
            mend = f" Did you mean {guess}?" if guess else ""
            known = f" It can change {listed(rules.adjustable)}." if rules.adjustable else ""
            return f"the game has no rule called {name}.{mend}{known}"
    return ""
