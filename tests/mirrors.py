"""The shipped fights of four against four, with both sides made equal."""

import json

import fracas
from fracas.files.documents import parse_document
from fracas.files.examples import example

FOURS = ("mill-yard", "smugglers-quay", "docking-ring", "guildhall")


def mirrored(name, side):
    """One side against its own copy, each standing where its twin does."""
    data = parse_document(example(name).read_text(encoding="utf-8"), name).data
    sheets = list(data["sides"].values())[side]
    # Left unsaid, only the first side would have a Path Die.
    heals = {"path_die": "none" if side else "d6"} if data["ruleset"] == "pathwalker" else {}
    sides = {s: [heals | own | {"name": f"{s} {own['name']}"} for own in sheets] for s in "AB"}
    return fracas.loads(json.dumps(data | {"sides": sides}))


def decided_share(encounter, fights, jobs=1):
    shares = []
    for smart, simple in ("AB", "BA"):
        tactics = {smart: "no plan", simple: "simple"}
        result = encounter.simulate(fights, seed=1, jobs=jobs, tactics=tactics)
        shares.append(result.wins[smart].rate / (1 - result.draws.rate))
    return sum(shares) / 2
