"""One rule applied to many targets in turn, in a form that exact odds can follow."""

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec

from fracas.engine.state import Combatant
from fracas.engine.steps import Rule, named_in, saved
from fracas.engine.table import Table

P = ParamSpec("P")


def sweep(
    table: Table,
    rule: Callable[Concatenate[Table, Combatant, P], None],
    targets: tuple[Combatant, ...],
    *shared: P.args,
    **_: P.kwargs,
) -> None:
    """Run `rule(table, target, *shared)` for each target, one step apiece.

    Once a target is done, odds forget it unless `shared` or an older step names it. So the rule
    must be passed anyone among the targets whom it reads or changes for another's sake.
    """
    table.then(begin_sweep, rule, targets, shared)


@saved
def begin_sweep(
    table: Table, rule: Rule, targets: tuple[Combatant, ...], shared: tuple[Any, ...]
) -> None:
    needed = set(named_in((shared, tuple(table.state.agenda))))
    sweep_on(table, rule, targets, shared, tuple(who for who in targets if who in needed))


@saved
def sweep_on(
    table: Table,
    rule: Rule,
    targets: tuple[Combatant, ...],
    shared: tuple[Any, ...],
    needed: tuple[Combatant, ...],
) -> None:
    if not targets:
        return
    target = targets[0]
    if target.present:
        rule(table, target, *shared)
    if target not in needed:
        table.then(swept, target)
    if len(targets) > 1:
        table.then(sweep_on, rule, targets[1:], shared, needed)


@saved
def swept(table: Table, target: Combatant) -> None:
    """Marks the point after which nothing pending reads `target`."""
