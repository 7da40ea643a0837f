"""The rulings of a game that has areas."""

from pydantic import Field

from fracas.engine.models.base import Model
from fracas.engine.setup import MAX_COMBATANTS


class AreaRulings(Model):
    """An area touches whoever is named for it. These are for when Fracas names them."""

    small_area: int = Field(
        default=2,
        ge=1,
        le=MAX_COMBATANTS,
        description="How many in one place the tactics catch with a small area.",
    )
    medium_area: int = Field(
        default=4,
        ge=1,
        le=MAX_COMBATANTS,
        description="How many they catch with a medium area. A large one catches all.",
    )


_USUAL = AreaRulings.model_construct()


def most_caught(rulings: object, size: str) -> int:
    """How many of those in one place an area of this size is taken to catch."""
    own = rulings if isinstance(rulings, AreaRulings) else _USUAL
    return {"small": own.small_area, "medium": own.medium_area}.get(size, MAX_COMBATANTS)
