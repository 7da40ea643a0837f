"""What a ruleset in another package is written with."""

from fracas.dice.rolls import faces, meets, pool, successes, total
from fracas.engine.actions import Action, Move, Preview, Setting
from fracas.engine.conditions import inflict
from fracas.engine.effects import Clock, Effect, end_of_next_turn
from fracas.engine.events import Event
from fracas.engine.judgment import Judgment
from fracas.engine.models.base import Model
from fracas.engine.models.choices import Meaning
from fracas.engine.models.conditions import Condition, KnownCondition
from fracas.engine.models.fields import Dice, Label, Named, Several, Word
from fracas.engine.models.forms import Folded, Means, OnlyWith, Pick
from fracas.engine.models.mistakes import FieldError
from fracas.engine.places import band
from fracas.engine.pools import Pool
from fracas.engine.questions import Question
from fracas.engine.ruleset import Extent, Ruleset
from fracas.engine.state import Combatant
from fracas.engine.steps import Saved
from fracas.engine.sweep import sweep
from fracas.engine.table import Table
from fracas.engine.tracks import Counter, Health, Track

__all__ = [
    "Action",
    "Clock",
    "Combatant",
    "Condition",
    "Counter",
    "Dice",
    "Effect",
    "Event",
    "Extent",
    "FieldError",
    "Folded",
    "Health",
    "Judgment",
    "KnownCondition",
    "Label",
    "Meaning",
    "Means",
    "Model",
    "Move",
    "Named",
    "OnlyWith",
    "Pick",
    "Pool",
    "Preview",
    "Question",
    "Ruleset",
    "Saved",
    "Setting",
    "Several",
    "Table",
    "Track",
    "Word",
    "band",
    "end_of_next_turn",
    "faces",
    "inflict",
    "meets",
    "pool",
    "successes",
    "sweep",
    "total",
]
