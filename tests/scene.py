"""Fights on scripted dice. A test fails if a die or an answer is missing, or left over."""

import json
from pathlib import Path

import pytest

import fracas

ENCOUNTERS = Path(__file__).parent / "encounters"


def encounter(ruleset, party, foes, rulings=None, **keys):
    sides = {"Party": party, "Foes": foes}
    return fracas.loads(json.dumps({"ruleset": ruleset, "sides": sides, **keys}), rulings=rulings)


class Scene:
    """A script is a list of faces for each roll, a number for a total, and words for answers."""

    def __init__(self, loaded, *initiative, **options):
        self.fight = loaded.start(**{"typed_dice": True, "seed": 1, **options})
        self.told = []
        self.feed(initiative)

    def do(self, line, *script):
        return self.open(line, *script).settled()

    def open(self, line, *script):
        """The same as `do`, and a question may stay open."""
        self.told = self.fight.do(line)
        return self.feed(script)

    def answer(self, *script):
        return self.feed(script).settled()

    def feed(self, script):
        for item in script:
            prompt = self.prompt
            if isinstance(item, str):
                assert prompt or "=" in item, f"{item} is left over"
            else:
                assert prompt and prompt.dice, f"{item} is left over: the table has {prompt}"
                if isinstance(item, list):
                    assert len(item) == len(prompt.dice), prompt.text
                item = f"={item}" if isinstance(item, int) else " ".join(map(str, item))
            self.told += self.fight.do(item)
        return self

    def settled(self):
        assert self.prompt is None, f"no answer for {self.prompt}"
        return self

    def refuses(self, line, why, error=fracas.FracasError):
        before = self.fight.version, self.view, self.fight.log()
        with pytest.raises(error, match=why) as caught:
            self.fight.do(line)
        assert (self.fight.version, self.view, self.fight.log()) == before
        return caught.value

    @property
    def view(self):
        return self.fight.view()

    @property
    def prompt(self):
        return self.view.prompt

    @property
    def order(self):
        return list(self.view.combatants)

    @property
    def active(self):
        return [name for name, who in self.view.combatants.items() if who.active]

    @property
    def text(self):
        return "\n".join(line.text for line in self.told)

    def __getitem__(self, name):
        return self.view.combatants[name]

    def effects(self, name):
        return [effect for effect, _ in self[name].effects]
