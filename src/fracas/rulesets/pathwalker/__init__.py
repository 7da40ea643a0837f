"""Pathwalker One: pools of d6, in which the defender answers every hit."""

from fracas.rulesets.pathwalker.game import Pathwalker

__all__ = ["Pathwalker"]
