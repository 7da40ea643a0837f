"""The three rests."""

from types import MappingProxyType
from typing import Final

from fracas.engine.table import Table
from fracas.rulesets.aspect.catalog import FULL_REST, QUICK_REST, RESTS_BY_LENGTH
from fracas.rulesets.aspect.conditions import reset_load
from fracas.rulesets.aspect.events import Calmed
from fracas.rulesets.aspect.parts import HP, HP_PICKS, STRESS, Character, saved

_PICKS: Final = {QUICK_REST: 3, FULL_REST: 9}
ABOUT_PICKS: Final = MappingProxyType(
    {
        kind: f"Gives {picks} picks, each of which restores 1 HP or clears 1 Stress."
        for kind, picks in _PICKS.items()
    }
)


def rest(table: Table, who: Character, kind: str) -> None:
    for included in RESTS_BY_LENGTH[: RESTS_BY_LENGTH.index(kind) + 1]:
        table.tick(included, who)
    reset_load(who)
    if kind in _PICKS:
        table.then(spend_picks, who, _PICKS[kind])
    else:
        table.refill(who, HP)
        _clear_stress(table, who, who[STRESS])


@saved
def spend_picks(table: Table, who: Character, picks: int) -> None:
    """Only splits that waste no pick are offered, so most rests ask nothing."""
    most = min(picks, HP.usual(who) - who[HP])
    least = min(most, max(0, picks - max(0, who[STRESS])))
    options = tuple([str(number) for number in range(most, least - 1, -1)])
    if hp := int(table.choose(who, HP_PICKS, options)):
        table.heal(who, HP, hp)
    _clear_stress(table, who, min(picks - hp, who[STRESS]))


def _clear_stress(table: Table, who: Character, points: int) -> None:
    who[STRESS] -= points
    if points > 0:
        table.tell(Calmed(who, points, who[STRESS]))
