"""A half-done step goes on from the numbers that the state has, whatever was changed meanwhile."""

import pytest
from games import walker
from scene import encounter

from fracas.dice.rolls import pool
from fracas.engine.effects import Effect
from fracas.engine.questions import Question
from fracas.engine.replay import HalfDone, Resumption, unwrap
from fracas.engine.state import State
from fracas.engine.table import Table

PUSH = Question("push", ("no", "yes"), "Push on?", "the actor")
BRACE = Question("brace", ("no", "yes"), "Brace?", "the actor")


class Stop(Exception):
    pass


class Person(Table):
    """Gives one answer, and stops the step at the next thing that it asks."""

    def __init__(self, state):
        super().__init__(state)
        self.reply, self.asked, self.told = None, None, []

    def give(self, asked):
        if self.reply is None:
            self.asked = asked
            raise Stop
        reply, self.reply = self.reply, None
        return reply

    def roll(self, who, purpose, roll, sources=()):
        return self.give((purpose, len(roll.dice)))

    def decide(self, choice):
        return self.give(choice.question.name)

    def tell(self, event):
        self.told.append(type(event).__name__)


def has(who, name):
    return [effect for effect in who.effects if effect.name == name]


def boosted_roll(table, who, purpose):
    boosts = has(who, "boost")
    for boost in boosts:
        table.remove(boost)
    return table.roll(who, purpose, pool(1 + len(boosts), 6))


def flurry(table, who):
    """Pays 2 for each of two rolls, and then may pay 1 more."""
    life = who.state.rules.healths[0]
    if not who.standing:
        return
    if has(who, "wary"):
        table.choose(who, BRACE)
    for purpose in ("first", "second"):
        if who[life] > 2:
            table.hurt(who, life, 2)
            boosted_roll(table, who, purpose)
    if table.choose(who, PUSH, ("yes",) if has(who, "driven") else ()) == "yes":
        table.hurt(who, life, 1)


class Run:
    def __init__(self, life=10):
        self.state = State(encounter("pathwalker", [walker("Ann", life)], [walker("Foe")])._setup)
        self.ann, self.person = self.state.cast[0], Person(self.state)
        self.track = self.state.rules.healths[0]
        self.half = HalfDone((flurry, (self.ann,)))

    @property
    def life(self):
        return self.ann[self.track]

    def set(self, life):
        self.ann[self.track] = life
        return self.go()

    def tag(self, name):
        self.state.effects += (Effect(name, self.ann),)
        return self.go()

    def go(self, reply=None):
        """What is asked next; None once the step is done."""
        self.person.reply, self.person.asked = reply, None
        resumption = Resumption(self.person, self.half)
        try:
            resumption.play()
        except Stop:
            self.half = unwrap(resumption.stopped())
        return self.person.asked


@pytest.fixture
def run():
    run = Run()
    assert run.go() == ("first", 1)
    return run


def test_with_no_edit_each_thing_is_paid_and_told_once(run):
    assert [run.go(), run.go(3), run.go(), run.go(3), run.go("yes")] == [
        ("first", 1),
        ("second", 1),
        ("second", 1),
        "push",
        None,
    ]
    assert (run.life, run.person.told) == (5, ["Hurt"] * 3)


def test_an_edit_between_two_payments_is_what_the_later_ones_see():
    run = Run(life=4)
    run.go()
    assert (run.set(4), run.life) == (("first", 1), 4)
    assert (run.go(3), run.life) == (("second", 1), 2)
    assert (run.go(3), run.life) == ("push", 2)
    assert (run.set(3), run.go("yes"), run.life) == ("push", None, 2)


def test_a_new_effect_bears_on_the_open_roll_and_on_no_earlier_one(run):
    run.go(3)
    assert run.tag("boost") == ("second", 2)
    assert (run.go(), run.ann.effects, run.life) == (("second", 2), [], 6)
    assert run.go(3) == "push"
    assert (run.tag("boost"), run.go("no")) == ("push", None)
    assert len(has(run.ann, "boost")) == 1
    assert run.person.told.count("EffectEnded") == 1


def test_a_question_that_an_edit_raises_costs_nothing_again(run):
    assert (run.tag("wary"), run.life) == ("brace", 8)
    assert (run.go("no"), run.life) == (("first", 1), 8)
    assert (run.go(3), run.go(3), run.go("yes"), run.life) == (("second", 1), "push", None, 5)


def test_one_whose_moment_has_passed_is_not_asked(run):
    run.go(3)
    assert (run.tag("wary"), run.life) == (("second", 1), 6)


def test_a_question_that_an_edit_leaves_one_option_still_has_its_effect(run):
    assert (run.go(3), run.go(3)) == (("second", 1), "push")
    assert (run.tag("driven"), run.life) == (None, 5)


def test_a_step_that_comes_to_nothing_leaves_the_numbers_as_they_are(run):
    run.go(3)
    run.ann.set_cell(0, 3)
    assert (run.go(), run.life) == (None, 6)
