"""AxiomRPG: pools of d6 with a Wild Die, and a kit for building powers."""

from fracas.rulesets.axiom.game import Axiom

__all__ = ["Axiom"]
