"""Grey Tavern Adventure: one d20 system for blows, arguments, stealth and persuasion."""

from fracas.rulesets.greytavern.game import GreyTavern

__all__ = ["GreyTavern"]
