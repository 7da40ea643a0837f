"""A fight as the person at a prompt knows it: the GM, or the player of a solo fight."""

from fracas.api.fight import Fight
from fracas.api.viewpoints.base import Viewpoint
from fracas.api.viewpoints.gm import GmViewpoint
from fracas.api.viewpoints.seat import SeatViewpoint

__all__ = ["GmViewpoint", "Viewpoint", "viewpoint_of"]


def viewpoint_of(fight: Fight) -> Viewpoint:
    """The player's for a solo fight, and otherwise the GM's."""
    return SeatViewpoint(fight, fight.solo) if fight.solo else GmViewpoint(fight)
