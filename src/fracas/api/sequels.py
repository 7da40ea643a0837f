"""A first draft of the encounter that follows a fight."""

from fracas.api.fight import Fight
from fracas.api.games import starter_or_blank
from fracas.files.catalogs import read_catalog
from fracas.files.documents import parse_document
from fracas.files.includes import lookup
from fracas.files.rewriting import rewritten
from fracas.play.carry import party_of, wounds_of


def sequel(fight: Fight) -> str:
    """The game's starter, with this fight's party and its wounds, rulings, words and catalog."""
    state = fight._session.live.state
    setup = state.setup
    text, _ = starter_or_blank(setup.rules.name)
    document = parse_document(text, "starter")
    data, catalog = document.data, read_catalog(setup.rules, document, None, [])
    side, samples = next(iter(data["sides"].items()))
    at = lookup(samples[0], "at") if samples else None
    # The samples go first, or their comments would stay on the party's lines.
    data["sides"][side] = []
    bare = rewritten(text, data, starter=text)
    for who in party_of(state):
        sheet = who.member.sheet_data()
        entry = {"name": who.name, "at": at, **sheet, "now": wounds_of(who) or None}
        data["sides"][side].append({k: value for k, value in entry.items() if value is not None})
    usual = setup.rules.rulings().model_dump(mode="json")
    data["rulings"] = {k: value for k, value in setup.ruling_values().items() if value != usual[k]}
    if setup.terms:
        data["terms"] = setup.terms
    if setup.catalog and (not catalog or setup.catalog.data() != catalog.data()):
        own = data.get("catalog") or []
        data["catalog"] = [*(own if isinstance(own, list) else [own]), setup.catalog.data()]
    return rewritten(bare, data, starter=text)
