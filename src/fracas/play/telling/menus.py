"""What a combatant can do, as plain values."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import partial

from fracas.engine.actions import Action, Move, objection
from fracas.engine.models.areas import most_caught
from fracas.engine.outside import objection_outside, works_outside
from fracas.engine.places import BANDS
from fracas.engine.state import Combatant
from fracas.play.moves import grid_cells, likely_targets, menu, saved_actions
from fracas.play.telling.aliases import REAL_NAMES, Names


@dataclass(frozen=True)
class ActionView:
    """Something that a combatant can do."""

    name: str
    about: str
    #: The number that also picks it, if it has one.
    number: int | None
    #: attack, heal, help, hinder, move, reaction or other.
    purpose: str
    #: What it is aimed at: enemy, ally, anyone, place or nobody.
    aim: str
    #: Whether it takes any number of targets, and whether it can do without.
    area: bool
    target_optional: bool
    #: Whether it can be used in someone else's turn.
    off_turn: bool
    #: Those whom it is usually meant for and can be used on now, the likeliest first.
    targets: tuple[str, ...]
    #: Why it can be used on none of them, if so.
    objection: str | None
    #: The ids of the `targets`.
    target_ids: tuple[str, ...] = ()
    #: How many in one place an area of a size is taken to catch. For any other action it is 0.
    catches: int = 0
    #: The farthest band that it reaches.
    reach: str = BANDS[0]


@dataclass(frozen=True)
class SettingView:
    """A `Setting` as a form needs it."""

    title: str
    blank: str
    about: str
    words: tuple[str, ...]
    #: Whether it takes other text than its `words`. With neither, it is a number.
    text: bool
    low: int
    high: int
    gm: bool
    main: bool
    needed: bool
    instead: str
    most: int
    #: Each holds if any of its settings has one of the words beside it; with no words, any value.
    when: Mapping[str, tuple[str, ...]] | None
    unless: Mapping[str, tuple[str, ...]] | None
    words_when: Mapping[str, Mapping[str, tuple[str, ...]]] | None


@dataclass(frozen=True)
class GridView:
    """Attacks that stand in a grid."""

    rows: tuple[str, ...]
    columns: tuple[str, ...]
    #: The action in each cell, row by row.
    cells: list[list[str]]
    #: By cell, what it shows when it has no odds.
    brief: Mapping[str, tuple[str, ...]]
    #: How many from one row can be joined into one action, and what the game calls that.
    most: int
    word: str
    #: The cells of each that is saved, by its name. It is empty in a game that joins none.
    saved: Mapping[str, tuple[str, ...]]


def grid_view(who: Combatant) -> GridView | None:
    rules = who.state.rules
    if rules.grid is None:
        return None
    cells = grid_cells(rules)
    names = [name for row in cells for name in row if name in who.actions]
    brief = {name: who.actions[name].brief(who) for name in names}
    if (joining := rules.joining) is None:
        return GridView(*rules.grid, cells, brief, 1, "", {})
    saved = {name: joining.cells(who, name) for name in saved_actions(who)}
    return GridView(*rules.grid, cells, brief, joining.most(who), joining.word, saved)


def setting_views(who: Combatant, action: Action, *, gm: bool) -> dict[str, SettingView]:
    return {
        name: SettingView(**{f.name: getattr(setting, f.name) for f in fields(SettingView)})
        for name, setting in action.form(who, gm).items()
        if gm or not setting.gm
    }


def action_views(
    who: Combatant, names: Names = REAL_NAMES, *, aimed: bool = True, outside: bool = False
) -> list[ActionView]:
    """Unless they are `aimed`, they are given no targets. `outside` is for when no fight is on."""
    numbered, found = menu(who), []
    check = objection_outside if outside else partial(objection, in_turn=True)
    for action in filter(works_outside if outside else None, who.actions.values()):
        targets = [target for target in likely_targets(who, action) if aimed and names.sees(target)]
        reasons = [check(Move(who, action.name, (t,))) for t in targets]
        open_to = [t for t, why in zip(targets, reasons, strict=True) if why is None]
        found.append(
            ActionView(
                name=action.name,
                about=action.about,
                number=numbered.index(action) + 1 if action in numbered else None,
                purpose=action.purpose,
                aim=action.aim,
                area=action.area,
                target_optional=action.target_optional,
                off_turn=action.off_turn,
                targets=tuple(map(names.of, open_to)),
                target_ids=tuple(map(names.id_of, open_to)),
                reach=BANDS[action.reach],
                catches=most_caught(who.rulings, action.size) if action.size else 0,
                objection=reasons[0] if reasons and not open_to else None,
            )
        )
    return found
