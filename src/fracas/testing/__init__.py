"""The checks that every ruleset must pass. They need no test framework."""

from fracas.api.encounter import Encounter
from fracas.testing.conformance import check_ruleset

__all__ = ["check_ruleset", "transcript"]


def transcript(encounter: Encounter, seed: int, tactics: str = "simple") -> str:
    """The log of a fight that the tactics play, to keep as a golden file."""
    fight = encounter.start(auto=True, seed=seed, tactics=tactics)
    return "".join(f"{line.text}\n" for line in fight.log())
