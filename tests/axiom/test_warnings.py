"""What loads, and is probably not meant."""

import pytest
from adepts import BOLT, load

GUARD = {"effect": "save_bonus", "applies_to": "power"}


@pytest.mark.parametrize(
    ("power", "ann", "why"),
    [
        (BOLT, {"talents": {"arts": 1}}, "Is it 'art'"),
        (BOLT, {"resists": "fier"}, "Is it 'fire'"),
        (BOLT | {"damage_type": "frost"}, {"vulnerable": "frots"}, "Is it 'frost'"),
        (BOLT | {"condition": "soggy"}, {}, "only a tag"),
        (GUARD | {"applies_to": "physical"}, {}, "no rule here calls for"),
        (GUARD | {"duration": "persistent"}, {}, "gains nothing"),
    ],
    ids=str,
)
def test_a_likely_slip_is_warned_of(power, ann, why):
    (warning,) = load(power, ann).warnings
    assert why in str(warning)


def test_what_has_a_rule_is_not_warned_of():
    powers = {
        "trip": BOLT | {"condition": "prone"},
        "daze": BOLT | {"condition": "wit"},
        "guard": GUARD | {"duration": "scene"},
        "shelter": GUARD | {"applies_to": "tower"},
        "wall": {"effect": "barrier", "duration": "persistent"},
    }
    ann = {"powers": powers, "resists": "fire", "talents": {"strike": 1, "stealth": 2}}
    assert load(BOLT, ann).warnings == ()
