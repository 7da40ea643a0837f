"""A first draft of the encounter that follows a fight."""

from fracas.api.encounter import loads
from fracas.engine.state import State
from fracas.files import examples
from fracas.files.documents import parse_document
from fracas.files.rewriting import rewritten
from fracas.play.carry import party_of


def sequel(state: State) -> str:
    """The game's starter, with this fight's party, rulings, words and catalog."""
    setup = state.setup
    text = examples.starter(setup.rules.name)
    data, starter = parse_document(text, "starter").data, loads(text)._setup
    at = {"at": starter.members[0].at} if starter.members[0].at else {}
    party = [{"name": who.name, **at, **who.sheet.data()} for who in party_of(state)]
    data["sides"][starter.sides[0]] = party
    usual = setup.rules.rulings().model_dump(mode="json")
    data["rulings"] = {k: v for k, v in setup.ruling_values().items() if v != usual[k]}
    if setup.terms:
        data["terms"] = setup.terms
    if setup.catalog and (not starter.catalog or setup.catalog.data() != starter.catalog.data()):
        own = data.get("catalog") or []
        data["catalog"] = [*(own if isinstance(own, list) else [own]), setup.catalog.data()]
    return rewritten(text, data)
