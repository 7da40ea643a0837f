from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from dyce import H

import fracas
from fracas.dice.rolls import faces, meets, pool, successes, total
from fracas.dice.streams import BITS, Stream
from fracas.dice.typed import read_typed

ROLLS = [
    pool(3, 4, "1d8+1"),
    total("4d6kh3"),
    total("3d6kl2-1d4"),
    total("0d6"),
    successes(5, 6, 6),
    successes(4, 6, 4),
    successes(0, 6, 6),
    meets(pool(3, 4), 8),
    meets(pool(3, 4), 13),
    faces("4d6"),
    faces("2d6+2d4+3"),
]


def brute_force(roll):
    throws = list(product(*(range(1, sides + 1) for sides in roll.dice)))
    return {v: Fraction(n, len(throws)) for v, n in Counter(map(roll.read, throws)).items()}


def exact(roll):
    return {value: Fraction(weight, roll.ways) for value, weight in roll.cases()}


@pytest.mark.parametrize("roll", ROLLS, ids=str)
def test_each_kind_of_roll_equals_brute_force(roll):
    assert exact(roll) == brute_force(roll)


@pytest.mark.parametrize("roll", ROLLS, ids=str)
def test_draws_follow_the_distribution(roll):
    stream, draws = Stream(), 20_000
    seen = Counter(roll.draw(stream) for _ in range(draws))
    assert set(seen) <= set(exact(roll))
    for value, chance in exact(roll).items():
        assert abs(seen[value] - draws * chance) <= 4.5 * (draws * chance * (1 - chance)) ** 0.5 + 1


@pytest.mark.parametrize("roll", [pool(5, 4, "1d8"), pool(1, 2), pool(0, 6), pool(12, 6)], ids=str)
def test_each_value_is_drawn_for_just_its_share_of_the_numbers(roll):
    """From its first number to its last, as the table of high bits must not round."""
    below, stream = 0, Stream()
    for value, weight in roll.cases():
        first, past = (below << BITS) // roll.ways, (below + weight << BITS) // roll.ways
        for number in (first, (first + past) // 2, past - 1):
            assert roll.draw(about_to_give(stream, number)) == value
        below += weight


def about_to_give(stream, number):
    """Steps the generator back from a number."""
    wanted = number << 64 - BITS
    stream._state = (wanted - 1442695040888963407) * pow(6364136223846793005, -1, 2**64) % 2**64
    return stream


def test_the_first_dice_of_neighboring_fights_and_seeds_are_unrelated():
    stream, d4, pairs = Stream(), pool(1, 4), {"fight": Counter(), "seed": Counter(), "": Counter()}

    def two_dice(seed, fight):
        stream.seed(seed, fight)
        return d4.draw(stream), d4.draw(stream)

    for n in range(4000):
        first, second = two_dice(1, 2 * n)
        pairs[""][first, second] += 1
        pairs["fight"][first, two_dice(1, 2 * n + 1)[0]] += 1
        pairs["seed"][first, two_dice(2, 2 * n)[0]] += 1
    for seen in pairs.values():
        assert len(seen) == 16
        assert sum((count - 250) ** 2 / 250 for count in seen.values()) < 37.7  # Chi-squared, 0.1%.


@pytest.mark.parametrize("seed", [-5, 2**70])
def test_any_whole_number_is_a_seed(seed):
    stream, other = Stream(), Stream()
    stream.seed(seed, 3)
    other.seed(seed + 1, 3)
    assert stream.random() != other.random()


def test_a_pool_too_large_to_tabulate_is_thrown():
    stream = Stream()
    mean = sum(total("100d1000").draw(stream) for _ in range(200)) / 200
    assert mean == pytest.approx(50_050, abs=900)


def test_dyce_agrees_on_a_pool_past_brute_force():
    theirs = 10 @ H(4) + 8 @ H(6)
    expected = {value: Fraction(count, theirs.total) for value, count in theirs.items()}
    assert fracas.dice_odds("10d4+8d6").distribution == expected


def test_a_roll_has_only_the_cases_that_its_rule_reads():
    sizes = [len(roll.cases()) for roll in (successes(8, 6, 6), total("8d6"), faces("8d6"))]
    assert sizes == [9, 41, 1287]


@pytest.mark.parametrize(
    ("roll", "typed", "read"),
    [
        (successes(3, 6, 6), "6 2, 1", [6, 2, 1]),
        (successes(3, 6, 6), "621", [6, 2, 1]),
        (pool(2, 6), "11", 11),
        (successes(3, 6, 6), "6 _ 1", [6, None, 1]),
        (successes(3, 6, 6), "6 6", [6, 6, None]),
        (successes(3, 6, 6), "", [None] * 3),
        (successes(3, 6, 6), "2", 2),
        (successes(1, 6, 6), "1", [1]),
        (successes(1, 6, 6), "=1", 1),
        (pool(1, 4, "1d8"), "4 8", [4, 8]),
        (pool(1, 4, "1d8"), "12", 12),
        (pool(1, 4, "1d8"), "\uff14\u3000\uff18", [4, 8]),
        (pool(1, 4, "1d8"), "\uff1d\uff11\uff12", 12),
        (successes(10, 6, 6), "6543216543", [6, 5, 4, 3, 2, 1, 6, 5, 4, 3]),
        (total("2d6!"), "6 2 6 1", [6, 2, 6, 1]),
        (total("2d6!"), "6261", [6, 2, 6, 1]),
        (total("2d6!"), "6 2", [6, 2]),
        (total("2d6!"), "40", 40),
        (total("1d6!+1d20"), "6 _ 3", [6, None, 3]),
        (total("2d6ro1"), "1 4 1", [1, 4, 1]),
        (total("4dF"), "+ - 0 +", [1, -1, 0, 1]),
        (total("4dF"), "+-0+", [1, -1, 0, 1]),
        (total("4dF"), "1 -1 0 +1", [1, -1, 0, 1]),
        (total("4dF"), "-2", -2),
    ],
)
def test_typed_dice(roll, typed, read):
    assert read_typed(roll, typed) == read


@pytest.mark.parametrize(
    ("roll", "typed", "why"),
    [
        (successes(3, 6, 6), "6 7 1", "Die 2 is a d6, which cannot show '7'"),
        (successes(3, 6, 6), "0 1 1", "cannot show '0'"),
        (successes(3, 6, 6), "4", "runs from 0 to 3"),
        (successes(2, 6, 6), "1 1 1", "3 faces"),
        (pool(1, 4, "1d8"), "8 4", "Die 1 is a d4"),
        (pool(1, 4, "1d8"), "13", "runs from 2 to 12"),
        (faces("2d6"), "8", "needs each face"),
        (total("2d6!"), "5 2 3", "3 faces, and with those faces 2d6! is 2 dice"),
        (total("2d6!"), "_ 2 3", "may call for another"),
        (total("2d6!"), "1", "runs from 2 up"),
        (total("1d6!"), "=12", "no faces give it"),
        (total("1d6!+1d20"), "6 3 9", "Die 3 is a d6"),
        (total("2d6ro1"), "1 4 1 3", "4 faces"),
        (total("2d6rr1"), "3", "runs from 4 to 12"),
        (total("2d6*2"), "7", "no faces give it"),
        (total("4dF"), "1 2 0 0", "Die 2 is a dF"),
    ],
)
def test_impossible_dice_are_refused(roll, typed, why):
    with pytest.raises(fracas.MalformedError, match=why):
        read_typed(roll, typed)


@pytest.mark.parametrize(
    ("roll", "bands"),
    [
        (meets(pool(1, 20, "7"), 11, 21, 31), ["8 to 10", "11 to 20", "21 to 27"]),
        (meets(pool(1, 20, "7"), 3, 27), ["8 to 26", "27"]),
        (meets(successes(3, 6, 5), 1), ["0 successes", "1 to 3 successes"]),
        (meets(total("1d6!"), 4), ["1 to 3", "4 or more"]),
        (meets(total("-1d6!"), -4), ["-5 or less", "-4 to -1"]),
    ],
)
def test_a_band_is_told_by_the_totals_that_the_roll_can_give(roll, bands):
    assert [roll.words(band) for band, _ in roll.cases()] == bands
