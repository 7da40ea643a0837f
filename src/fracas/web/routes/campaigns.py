"""The GM's routes for campaigns. Between fights, commands go to the `now` of one, as to a fight."""

from dataclasses import dataclass

from fastapi import APIRouter, Depends, Request, Response
from pydantic import Field

import fracas
from fracas import Campaign, CampaignView, DatedCopy, SavedCampaign, loads, open_campaign
from fracas.api import saved
from fracas.api.campaigns import addresses
from fracas.api.kept.house_rules import kept_name
from fracas.errors import IllegalError, MalformedError
from fracas.web.access import Body, FightId, Id, Server, gm_only
from fracas.web.routes.links import players_address
from fracas.web.state import ServerState

router = APIRouter(dependencies=[Depends(gm_only)], tags=["Campaigns"])


class NewCampaign(Body):
    """Give one of `after`, `example` and `text`."""

    after: Id | None = Field(default=None, description="A single fight, which becomes its first.")
    example: str | None = None
    text: str | None = Field(default=None, description="An encounter that holds the party.")
    name: str | None = None


class Step(Body):
    """The `now` and the `version` of the view on which it was made."""

    now: Id
    version: int


class Joining(Step):
    text: str = Field(description="An encounter that holds them.")
    who: list[str] = Field(default=[], description="By default, all of its party.")


class KeptFoe(Step):
    who: str
    fight: Id | None = Field(default=None, description="By default, the latest.")
    name: str = Field(default="", description="For one of several, a name of their own.")


class Ruled(Step):
    name: str = Field(max_length=200, description="Kept house rules, or `none`.")


class Written(Body):
    text: str = Field(description="An encounter, which may have mistakes.")


class CampaignChange(Body):
    name: str | None = None
    prepared: list[str] | None = Field(default=None, description="Kept encounters, in order.")


@dataclass(frozen=True)
class ShownCampaign(CampaignView):
    #: Whether the players' links were given out at another address than this server's.
    moved: bool


@dataclass(frozen=True)
class Placed:
    """A fight's campaign, if it has one."""

    campaign: ShownCampaign | None


@dataclass(frozen=True)
class NewEncounter:
    text: str


def _shown(server: ServerState, request: Request, campaign: Campaign) -> ShownCampaign:
    moved = addresses.has_moved(campaign.id, players_address(server, request))
    return ShownCampaign(**vars(Campaign(campaign.id).view()), moved=moved)


def _changed(server: ServerState, request: Request, campaign: Campaign) -> ShownCampaign:
    server.announce()
    return _shown(server, request, campaign)


def _at(id: int, step: Step) -> Campaign:
    return open_campaign(id).at(step.now, step.version)


@router.get("/campaigns")
def list_campaigns(deleted: bool = False) -> list[SavedCampaign]:
    return fracas.campaigns(deleted=deleted)


@router.post("/campaigns", status_code=201)
def new_campaign(server: Server, request: Request, new: NewCampaign) -> ShownCampaign:
    if [new.after, new.example, new.text].count(None) != 2:
        raise MalformedError("Give one of `after`, `example` and `text`.")
    example = "example:" + (new.example or "").removeprefix("example:")
    source = new.after or (fracas.load(example) if new.text is None else loads(new.text))
    campaign = fracas.new_campaign(source, new.name)
    if new.after and (address := players_address(server, request)):
        addresses.note(campaign.id, address)  # That fight's links have been in use here.
    return _changed(server, request, campaign)


@router.get("/campaigns/{id}")
def look(server: Server, request: Request, id: FightId) -> ShownCampaign:
    return _shown(server, request, open_campaign(id))


@router.get("/fights/{id}/campaign")
def campaign_of(server: Server, request: Request, id: FightId) -> Placed:
    number = saved.saved_fight(id).campaign
    return Placed(_shown(server, request, open_campaign(number)) if number else None)


@router.patch("/campaigns/{id}")
def change(server: Server, request: Request, id: FightId, to: CampaignChange) -> ShownCampaign:
    campaign = open_campaign(id)
    if to.name is not None and to.prepared is None:
        campaign.rename(to.name)
    elif to.prepared is not None and to.name is None:
        campaign.set_prepared(to.prepared)
    else:
        raise MalformedError("Give one of `name` and `prepared`.")
    return _changed(server, request, campaign)


@router.delete("/campaigns/{id}", status_code=204)
def delete(server: Server, id: FightId) -> None:
    open_campaign(id).delete()
    server.announce()


@router.post("/campaigns/{id}/restore")
def restore(server: Server, request: Request, id: FightId) -> ShownCampaign:
    return _changed(server, request, fracas.restore_campaign(id))


@router.post("/campaigns/{id}/go-on")
def go_on(server: Server, request: Request, id: FightId, step: Step) -> ShownCampaign:
    """Leave a fight that is over, for the time between fights."""
    (campaign := _at(id, step)).go_on()
    return _changed(server, request, campaign)


@router.post("/campaigns/{id}/undo")
def undo(server: Server, request: Request, id: FightId, step: Step) -> ShownCampaign:
    (campaign := _at(id, step)).undo()
    return _changed(server, request, campaign)


@router.post("/campaigns/{id}/redo")
def redo(server: Server, request: Request, id: FightId, step: Step) -> ShownCampaign:
    (campaign := _at(id, step)).redo()
    return _changed(server, request, campaign)


@router.post("/campaigns/{id}/take-back")
def take_back(server: Server, request: Request, id: FightId, step: Step) -> ShownCampaign:
    """Go back to before the present fight, however far it has got."""
    (campaign := _at(id, step)).take_back()
    return _changed(server, request, campaign)


@router.post("/campaigns/{id}/characters")
def add_characters(server: Server, request: Request, id: FightId, new: Joining) -> ShownCampaign:
    (campaign := _at(id, new)).add(loads(new.text), new.who)
    return _changed(server, request, campaign)


@router.post("/campaigns/{id}/house-rules")
def use_house_rules(server: Server, request: Request, id: FightId, to: Ruled) -> ShownCampaign:
    """Between fights: what its rests and its new encounters keep to."""
    (campaign := _at(id, to)).use_house_rules(kept_name(to.name))
    return _changed(server, request, campaign)


@router.get("/campaigns/{id}/foes")
def foes_met(id: FightId, fight: int | None = None) -> list[str]:
    """The enemies of one of its fights, by default the latest, who can be kept."""
    return open_campaign(id).foes_met(fight)


@router.post("/campaigns/{id}/foes")
def keep_foe(server: Server, request: Request, id: FightId, foe: KeptFoe) -> ShownCampaign:
    (campaign := _at(id, foe)).keep_foe(foe.who, fight=foe.fight, name=foe.name)
    return _changed(server, request, campaign)


@router.get("/campaigns/{id}/draft")
def draft(id: FightId) -> NewEncounter:
    """The `text` of a new encounter to edit, with the party, its rulings and its catalog."""
    return NewEncounter(open_campaign(id).draft())


@router.post("/campaigns/{id}/drafts")
def updated_draft(id: FightId, written: Written) -> NewEncounter:
    """That `text` with the present sheets of the party and of any kept foe. Nothing is saved."""
    return NewEncounter(open_campaign(id).draft(written.text))


@router.post("/campaigns/{id}/address")
def links_given(server: Server, request: Request, id: FightId) -> ShownCampaign:
    """Say that the players have their links at this server's present address."""
    campaign = open_campaign(id)
    if (address := players_address(server, request)) is None:
        raise IllegalError("No other device can reach this server. Use --lan or --public-url.")
    addresses.note(id, address)
    return _shown(server, request, campaign)


@router.post("/campaigns/{id}/take-links")
def take_links(server: Server, request: Request, id: FightId) -> ShownCampaign:
    """Have the links that it shares with a restored copy open this one."""
    (campaign := open_campaign(id)).take_links()
    return _changed(server, request, campaign)


@router.get("/campaigns/{id}/journal", response_class=Response)
def journal(id: FightId, players: bool = False) -> Response:
    return Response(open_campaign(id).journal(players=players), media_type="text/markdown")


@router.get("/campaigns/{id}/export", response_class=Response)
def export(id: FightId) -> Response:
    """`POST /files` reads it back."""
    return Response(open_campaign(id).export(), media_type="application/json")


@router.get("/copies")
def dated_copies() -> list[DatedCopy]:
    return fracas.dated_copies()


@router.post("/copies/{id}/restore", status_code=201)
def restore_copy(server: Server, request: Request, id: str) -> ShownCampaign:
    """It opens beside the campaign that it is a copy of, which stays as it is."""
    return _changed(server, request, fracas.restore_copy(id))
