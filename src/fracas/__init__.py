"""Run a tabletop fight, get its exact odds and simulate it, from one copy of the rules.

The names in `__all__` are the public API. The modules under this package are private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from fracas.errors import (
    AmbiguousError,
    EncounterError,
    FracasError,
    IllegalError,
    MalformedError,
    NotFoundError,
    ObjectionError,
    Problem,
    StaleError,
    StorageError,
    TooLargeError,
)

if TYPE_CHECKING:
    from fracas.analysis.advice import Survey
    from fracas.analysis.day.results import CharacterLeft, Day, DayCharacter, DayFight, PartyLeft
    from fracas.analysis.odds import Odds, Outcome
    from fracas.analysis.position import Position
    from fracas.analysis.review.results import Review, ReviewedTurn, Share, TurningPoint
    from fracas.analysis.simulation.balancing import Balance, Tried
    from fracas.analysis.simulation.comparing import Comparison, Comparisons
    from fracas.analysis.simulation.forecasting import Forecast, Play
    from fracas.analysis.simulation.intervals import Mean, Rate
    from fracas.analysis.simulation.results import ChosenPlan, End, Performance, Simulation
    from fracas.analysis.simulation.rulings import RulingEffect, RulingsTried
    from fracas.analysis.simulation.sweeping import Cell, Sweep
    from fracas.analysis.tactics.own import Bot
    from fracas.analysis.winning import WeighedChoice, WinningChances
    from fracas.api.bestiaries import Foe, bestiary
    from fracas.api.building.building import build_encounter
    from fracas.api.building.results import Build, BuiltEncounter
    from fracas.api.campaigns.campaign import Campaign
    from fracas.api.campaigns.copies import DatedCopy
    from fracas.api.campaigns.saved import (
        campaigns,
        dated_copies,
        import_campaign,
        new_campaign,
        open_campaign,
        restore_campaign,
        restore_copy,
    )
    from fracas.api.campaigns.views import CampaignView, CharacterView, PreparedView, SavedCampaign
    from fracas.api.conditions import ConditionView
    from fracas.api.days import day
    from fracas.api.dice import DiceOdds, DiceRoll, dice_odds, roll
    from fracas.api.encounter import Encounter, load, loads
    from fracas.api.fight import Fight
    from fracas.api.forecasts import forecast
    from fracas.api.house.comparing import compare_house_rules
    from fracas.api.house.gathering import LeftOut
    from fracas.api.house.results import ComparedEncounter, HouseComparison, RuleEffect
    from fracas.api.house.sets import HouseRules, delete_house_rules, house_rules, keep_house_rules
    from fracas.api.reports import report
    from fracas.api.saved import (
        copy_fight,
        delete_fight,
        fights,
        import_fight,
        rename_fight,
        restore_fight,
        resume,
    )
    from fracas.api.seat import Seat
    from fracas.api.tables.dice import DiceTable, dice_table
    from fracas.api.tables.results import Figure, OddsCell, OddsTable
    from fracas.engine.questions import Choice
    from fracas.play.telling.aliases import CombatantRef
    from fracas.play.telling.dice import Die, Source
    from fracas.play.telling.goals import GoalView
    from fracas.play.telling.log import LogLine
    from fracas.play.telling.menus import ActionView
    from fracas.play.telling.views import CombatantView, ItemView, Prompt, View
    from fracas.store.database import SavedFight

__version__ = "1.1.0"

__all__ = [
    "ActionView",
    "AmbiguousError",
    "Balance",
    "Bot",
    "Build",
    "BuiltEncounter",
    "Campaign",
    "CampaignView",
    "Cell",
    "CharacterLeft",
    "CharacterView",
    "Choice",
    "ChosenPlan",
    "CombatantRef",
    "CombatantView",
    "ComparedEncounter",
    "Comparison",
    "Comparisons",
    "ConditionView",
    "DatedCopy",
    "Day",
    "DayCharacter",
    "DayFight",
    "DiceOdds",
    "DiceRoll",
    "DiceTable",
    "Die",
    "Encounter",
    "EncounterError",
    "End",
    "Fight",
    "Figure",
    "Foe",
    "Forecast",
    "FracasError",
    "GoalView",
    "HouseComparison",
    "HouseRules",
    "IllegalError",
    "ItemView",
    "LeftOut",
    "LogLine",
    "MalformedError",
    "Mean",
    "NotFoundError",
    "ObjectionError",
    "Odds",
    "OddsCell",
    "OddsTable",
    "Outcome",
    "PartyLeft",
    "Performance",
    "Play",
    "Position",
    "PreparedView",
    "Problem",
    "Prompt",
    "Rate",
    "Review",
    "ReviewedTurn",
    "RuleEffect",
    "RulingEffect",
    "RulingsTried",
    "SavedCampaign",
    "SavedFight",
    "Seat",
    "Share",
    "Simulation",
    "Source",
    "StaleError",
    "StorageError",
    "Survey",
    "Sweep",
    "TooLargeError",
    "Tried",
    "TurningPoint",
    "View",
    "WeighedChoice",
    "WinningChances",
    "bestiary",
    "build_encounter",
    "campaigns",
    "compare_house_rules",
    "copy_fight",
    "dated_copies",
    "day",
    "delete_fight",
    "delete_house_rules",
    "dice_odds",
    "dice_table",
    "fights",
    "forecast",
    "house_rules",
    "import_campaign",
    "import_fight",
    "keep_house_rules",
    "load",
    "loads",
    "new_campaign",
    "open_campaign",
    "rename_fight",
    "report",
    "restore_campaign",
    "restore_copy",
    "restore_fight",
    "resume",
    "roll",
]

# Loaded on first use, so that rolling a die does not wait for pydantic.
_HOMES = {
    "analysis.advice": ("Survey",),
    "analysis.day.results": ("CharacterLeft", "Day", "DayCharacter", "DayFight", "PartyLeft"),
    "analysis.odds": ("Odds", "Outcome"),
    "analysis.position": ("Position",),
    "analysis.review.results": ("Review", "ReviewedTurn", "Share", "TurningPoint"),
    "analysis.simulation.balancing": ("Balance", "Tried"),
    "analysis.simulation.comparing": (
        "Comparisons",
        "Comparison",
    ),
    "analysis.simulation.forecasting": ("Forecast", "Play"),
    "analysis.simulation.intervals": ("Mean", "Rate"),
    "analysis.simulation.results": ("ChosenPlan", "End", "Performance", "Simulation"),
    "analysis.simulation.rulings": ("RulingEffect", "RulingsTried"),
    "analysis.simulation.sweeping": ("Cell", "Sweep"),
    "analysis.tactics.own": ("Bot",),
    "analysis.winning": ("WeighedChoice", "WinningChances"),
    "api.bestiaries": ("Foe", "bestiary"),
    "api.building.building": ("build_encounter",),
    "api.building.results": ("Build", "BuiltEncounter"),
    "api.campaigns.campaign": ("Campaign",),
    "api.campaigns.copies": ("DatedCopy",),
    "api.campaigns.saved": (
        "campaigns",
        "dated_copies",
        "import_campaign",
        "new_campaign",
        "open_campaign",
        "restore_campaign",
        "restore_copy",
    ),
    "api.campaigns.views": ("CampaignView", "CharacterView", "PreparedView", "SavedCampaign"),
    "api.conditions": ("ConditionView",),
    "api.days": ("day",),
    "api.dice": ("DiceOdds", "DiceRoll", "dice_odds", "roll"),
    "api.encounter": ("Encounter", "load", "loads"),
    "api.fight": ("Fight",),
    "api.forecasts": ("forecast",),
    "api.house.comparing": ("compare_house_rules",),
    "api.house.gathering": ("LeftOut",),
    "api.house.results": ("ComparedEncounter", "HouseComparison", "RuleEffect"),
    "api.house.sets": ("HouseRules", "delete_house_rules", "house_rules", "keep_house_rules"),
    "api.saved": (
        "copy_fight",
        "delete_fight",
        "fights",
        "import_fight",
        "rename_fight",
        "restore_fight",
        "resume",
    ),
    "api.seat": ("Seat",),
    "api.tables.dice": ("DiceTable", "dice_table"),
    "api.tables.results": ("Figure", "OddsCell", "OddsTable"),
    "engine.questions": ("Choice",),
    "play.telling.aliases": ("CombatantRef",),
    "play.telling.dice": ("Die", "Source"),
    "play.telling.goals": ("GoalView",),
    "play.telling.log": ("LogLine",),
    "play.telling.menus": ("ActionView",),
    "play.telling.views": ("CombatantView", "ItemView", "Prompt", "View"),
    "api.reports": ("report",),
    "store.database": ("SavedFight",),
}

if not TYPE_CHECKING:

    def __getattr__(name):
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"fracas.{module}"), name)
        raise AttributeError(f"module 'fracas' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
