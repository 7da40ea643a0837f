"""Each form of dice, against an enumeration that shares no code with the product."""

from collections import Counter
from fractions import Fraction
from operator import add, floordiv, mul, sub
from random import Random

import icepool
import pytest
from dice.brute import FATE, any_dice, both, d, dice, die, each, mean

import fracas
from fracas.dice import distributions
from fracas.dice.notation import parse
from fracas.dice.rolls import meets, throw, total
from fracas.dice.streams import Stream

BEST_THREE = d(4, 6, lambda faces: sum(faces[1:]))
HITS = each(lambda face: int(face + 5 >= 15), die(20))


def count(number, sides, test, plus=0, explosions=0):
    return d(number, sides, lambda faces: plus + sum(map(test, faces)), explosions)


FORMS = {
    "(1d6+2)*2": each(lambda v: (v + 2) * 2, die(6)),
    "1d6+2*2": each(lambda v: v + 4, die(6)),
    "8d6/2": d(8, 6, lambda faces: sum(faces) // 2),
    "(1d6-4)/2": each(lambda v: (v - 4) // 2, die(6)),
    "1d6*3/2": each(lambda v: v * 3 // 2, die(6)),
    "12/1d4/2": each(lambda v: 12 // v // 2, die(4)),
    "1d6×1d4": both(mul, die(6), die(4)),
    "2d6÷1d3": both(floordiv, d(2, 6), die(3)),
    "-1d4": each(lambda v: -v, die(4)),
    "-1d4/2+5": each(lambda v: 5 - v // 2, die(4)),
    "1d20+-2": each(lambda v: v - 2, die(20)),
    "10-(1d4-1d6)": both(lambda a, b: 10 - a + b, die(4), die(6)),
    "max(1d6,1d8)": both(max, die(6), die(8)),
    "MIN(1d6, 1d8, 4)": both(lambda a, b: min(a, b, 4), die(6), die(8)),
    "4d6k3": BEST_THREE,
    "4d6dl1": BEST_THREE,
    "4d6dl": BEST_THREE,
    "4d6 drop lowest": BEST_THREE,
    "4d6, drop the lowest": BEST_THREE,
    "4d6 keep highest 3": BEST_THREE,
    "4d6 keep 3 best for Strength": BEST_THREE,
    "4d6 drop lowest + 2": each(lambda v: v + 2, BEST_THREE),
    "4d6dh1": d(4, 6, lambda faces: sum(faces[:3])),
    "4d6 drop highest 2": d(4, 6, lambda faces: sum(faces[:2])),
    "4d6k": d(4, 6, max),
    "1d20+5 adv": d(2, 20, lambda faces: max(faces) + 5),
    "1d20+5 stealth with Advantage": d(2, 20, lambda faces: max(faces) + 5),
    "5+d20 dis": d(2, 20, lambda faces: min(faces) + 5),
    "1d20+1d4 disadvantage on Corm": both(add, d(2, 20, min), die(4)),
    "2d6 adv": both(add, d(2, 6, max), die(6)),
    "1d20+5>=15 adv": d(2, 20, lambda faces: int(max(faces) >= 10)),
    "1d20ro1 adv": dice(2, die(20, once=[1]), max),
    "2d6ro1": dice(2, die(6, once=[1])),
    "2d6ro<3": dice(2, die(6, once=[1, 2])),
    "2d6ro<=6": d(2, 6),
    "4d6rr1": dice(4, die(6, never=[1])),
    "4d6rr>=5kh3": d(4, 4, lambda faces: sum(faces[1:])),
    "4dF": dice(4, die(FATE)),
    "4df+2": dice(4, die(FATE), lambda faces: sum(faces) + 2),
    "1d8[fire]+1d6 [cold] + 2[Might]": both(lambda a, b: a + b + 2, die(8), die(6)),
    "6x4d6kh3": BEST_THREE,
    "6d6>4": count(6, 6, lambda face: face > 4),
    "6d6<=2": count(6, 6, lambda face: face <= 2),
    "6d6=6": count(6, 6, lambda face: face == 6),
    "6d6[fire]≥5": count(6, 6, lambda face: face >= 5),
    "2+6d6>=5": count(6, 6, lambda face: face >= 5, plus=2),
    "6d6>=5+2": count(6, 6, lambda face: face >= 5, plus=2),
    "1d8>=5+2d6>=5": both(add, count(1, 8, lambda f: f >= 5), count(2, 6, lambda f: f >= 5)),
    "2d6>=5+1d8>=5": both(add, count(1, 8, lambda f: f >= 5), count(2, 6, lambda f: f >= 5)),
    "1d20+5>=15": HITS,
    "5+1d20>=15": HITS,
    "2+1d20+3 >= 15": HITS,
    "5+2d20kh1>=15": d(2, 20, lambda faces: int(max(faces) >= 10)),
    "(2d6)>=7": d(2, 6, lambda faces: int(sum(faces) >= 7)),
    "2d6+3>=10": d(2, 6, lambda faces: int(sum(faces) >= 7)),
    "3+2d6>=10": d(2, 6, lambda faces: int(sum(faces) >= 7)),
    "(1d20+1d4)>=15": both(lambda a, b: int(a + b >= 15), die(20), die(4)),
    "(1d20>=15)*2d6": both(lambda a, b: (a >= 15) * b, die(20), d(2, 6)),
    "3d6 vs 1d20": both(sub, d(3, 6), die(20)),
    "1d20+5 vs 15": each(lambda v: v - 10, die(20)),
    "\uff12\uff44\uff16\uff0b\uff11": d(2, 6, lambda faces: sum(faces) + 1),
}
DEEP = 30
D6, D8 = d(1, 6, explosions=DEEP), d(1, 8, explosions=DEEP)
EXPLODING = {
    "3d6!": lambda: both(add, both(add, D6, D6), D6),
    "2d6 exploding": lambda: both(add, D6, D6),
    "2d10!>=8": lambda: count(2, 10, lambda face: face >= 8, explosions=20),
    "2d4!dl1": lambda: d(2, 4, lambda faces: sum(faces[1:]), 40),
    "2d4!dh1": lambda: d(2, 4, lambda faces: sum(faces[:-1]), 40),
    "2d6!kh2": lambda: d(2, 6, lambda faces: sum(faces[-2:]), DEEP),
    "1d6ro1!": lambda: dice(1, die(6, once=[1]), explosions=DEEP),
    "(1d6!+2)*2": lambda: each(lambda v: (v + 2) * 2, D6),
    "1d6!/4": lambda: each(lambda v: v // 4, D6),
    "20/1d6!": lambda: each(lambda v: 20 // v, D6),
    "1d20-1d6!": lambda: both(sub, die(20), D6),
    "max(1d6!,1d8!)": lambda: both(max, D6, D8),
    "1d6! dis": lambda: both(min, D6, D6),
    "1d6! vs 1d8!": lambda: both(sub, D6, D8),
    "(1d6!)>=20": lambda: each(lambda v: int(v >= 20), D6),
}


def agrees(odds, slow):
    """The slow way loses a little, so each exact chance is at most that little above its own."""
    lost = 1 - sum(slow.values())
    assert lost < 1e-13
    assert sum(odds.distribution.values()) + odds.beyond == 1
    assert 0 <= odds.beyond < Fraction(1, 10**12)
    assert list(odds.distribution) == sorted(odds.distribution)
    assert all(0 <= p - slow.get(value, 0) <= lost for value, p in odds.distribution.items())
    assert abs(odds.mean - mean(slow)) <= lost * 10**5


@pytest.mark.parametrize("typed", FORMS)
def test_each_form_has_the_odds_of_brute_force(typed):
    odds = fracas.dice_odds(typed)
    assert (odds.distribution, odds.mean, odds.beyond) == (FORMS[typed], mean(FORMS[typed]), 0)


@pytest.mark.parametrize("typed", EXPLODING)
def test_exploding_dice_have_the_odds_of_brute_force(typed):
    agrees(fracas.dice_odds(typed), EXPLODING[typed]())


@pytest.mark.parametrize("typed", [*FORMS, *EXPLODING])
def test_rolls_follow_the_odds(typed):
    chances, seen = fracas.dice_odds(typed).distribution, Counter()
    expression, random = parse(typed), Random(typed)
    for _ in range(1000):
        seen[expression.total(expression.throw(lambda group: random.choice(group.faces)))] += 1
    assert set(seen) <= set(chances)
    for value, chance in chances.items():
        assert abs(seen[value] - 1000 * chance) <= 5 * (1000 * chance * (1 - chance)) ** 0.5 + 2


@pytest.mark.parametrize("seed", range(6))
def test_any_arithmetic_has_the_odds_of_brute_force(seed):
    random = Random(seed)
    for _ in range(40):
        text, slow = any_dice(random, random.randint(0, 3))
        assert fracas.dice_odds(text).distribution == slow, text
        assert parse(str(parse(text))) == parse(text)


@pytest.mark.parametrize("seed", range(4))
def test_any_exploding_dice_have_the_odds_of_brute_force(seed):
    random = Random(seed)
    for _ in range(5):
        text, slow = any_dice(random, 1, explosions=50)
        if text.count("!") < 2 or "*" not in text:
            agrees(fracas.dice_odds(text), slow)


@pytest.mark.parametrize(
    ("typed", "exact"),
    [
        ("3d6!", "63/5"),  # A die is 3.5 for each of 6/5 throws.
        ("5d10!>=8", "5/3"),  # 3/10 for each of 50/9 throws.
        ("1d6!/2", "9/5"),  # 6/5 for the last face, and 3 for each of 1/5 explosions.
        ("1d2! adv", "13/3"),  # 1 + 2 * (the sum over k of 2/2^k - 1/4^k).
        ("1d6!*2-1d4!", "76/15"),
    ],
)
def test_the_mean_of_exploding_dice_is_exact(typed, exact):
    assert fracas.dice_odds(typed).mean == Fraction(exact)


@pytest.mark.parametrize(
    "typed", ["max(2d6!,1d8!+3)/3", "3d4!dh1 vs 2d6!-4", "min(1d4!*1d3,2d6!)", "(1d6!-2d4!)/2"]
)
def test_a_limit_is_the_same_from_further_out(typed, monkeypatch):
    odds, size = fracas.dice_odds(typed), distributions.size
    monkeypatch.setattr(distributions, "size", lambda node: size(node) + 17)
    assert fracas.dice_odds(typed) == odds


def test_the_distribution_stops_once_the_rest_is_small_enough():
    data = fracas.dice_odds("1d2!").to_json()
    assert (list(data["distribution"])[-1], data["beyond"]) == ("79", f"1/{2**40}")


@pytest.mark.parametrize(
    ("typed", "chances"),
    [
        ("3d6 vs 1d20", ["19/40", "1/20", "19/40"]),
        ("1d20+5 vs 15", ["1/2", "1/20", "9/20"]),
        ("1d6! vs 1d6!", ["3/7", "1/7", "3/7"]),  # Equal: 5/36 + 5/36^2 + ...
        ("1d4 versus 9", ["0", "0", "1"]),
    ],
)
def test_one_roll_against_another(typed, chances):
    data = fracas.dice_odds(typed).to_json()
    assert [data["higher"], data["equal"], data["lower"]] == chances


@pytest.mark.parametrize(
    ("typed", "exact"),
    [("1000d6>=5", "1000/3"), ("990d2", "1485"), ("2d1000kh1", "1334333/2000"), ("100d6!", "420")],
)
def test_many_dice_and_many_sides_have_odds(typed, exact):
    assert fracas.dice_odds(typed).to_json()["mean"] == exact


def test_icepool_agrees_on_keeping_past_brute_force():
    theirs = icepool.d(12).pool(15).lowest(6).sum()
    expected = {value: Fraction(n, theirs.denominator()) for value, n in theirs.items()}
    assert fracas.dice_odds("15d12kl6").distribution == expected


def test_a_simulation_does_not_cut_explosions_short():
    throws, roll = iter([0.99] * 100 + [0.0]), total("1d6!")
    assert roll.read(throw(roll.expression, lambda: next(throws))) == 601
    drawn, thrown = Stream(), Stream()
    for _ in range(100):
        assert roll.draw(drawn) == roll.read(throw(roll.expression, thrown.random))


def test_a_mark_far_out_is_met_with_its_exact_chance():
    roll = meets(total("1d6!"), 601)
    assert Fraction(dict(roll.cases())[1], roll.ways) == Fraction(1, 6**100)
