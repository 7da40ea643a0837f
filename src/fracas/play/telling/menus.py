"""What a combatant can do, as plain values."""

from dataclasses import dataclass

from fracas.engine.actions import Move, objection
from fracas.engine.state import Combatant
from fracas.play.moves import likely_targets, menu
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
    #: Those whom it is usually meant for and can be used on now.
    targets: tuple[str, ...]
    #: Why it can be used on none of them, if so.
    objection: str | None
    #: The ids of the `targets`.
    target_ids: tuple[str, ...] = ()


def action_views(
    who: Combatant, names: Names = REAL_NAMES, *, aimed: bool = True
) -> list[ActionView]:
    """Unless they are `aimed`, they are given no targets."""
    numbered, found = menu(who), []
    for action in who.actions.values():
        targets = [target for target in likely_targets(who, action) if aimed and names.sees(target)]
        reasons = [objection(Move(who, action.name, (t,)), in_turn=True) for t in targets]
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
                objection=reasons[0] if reasons and not open_to else None,
            )
        )
    return found
