"""Ron Helwig's d4 system: sums of d4 against Evasion, with fewer dice for each further action."""

from fracas.rulesets.aspect.game import Aspect

__all__ = ["Aspect"]
