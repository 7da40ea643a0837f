"""The address at which a campaign's players were given their links, and whether it still holds."""

from fracas.store import campaigns


def has_moved(campaign: int, address: str | None) -> bool:
    """`address` is None if no other device can reach this server."""
    given = campaigns.find(campaign).address
    return bool(address and given) and address != given


def moved(address: str) -> list[str]:
    """The names of the campaigns whose players have links to another address."""
    return [own.name for own in campaigns.listing() if own.address not in ("", address)]


def note(campaign: int, address: str, *, only_first: bool = False) -> None:
    """The players have their links at this address."""
    if not (only_first and campaigns.find(campaign).address):
        campaigns.set_address(campaign, address)
