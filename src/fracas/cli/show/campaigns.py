"""Campaigns in the terminal."""

import shlex

from fracas import CampaignView, CharacterView, SavedCampaign
from fracas.cli.show.output import Cell, grid, say, styled
from fracas.cli.show.reports import local_time
from fracas.text import counted


def show_campaigns(saved: list[SavedCampaign]) -> None:
    if not saved:
        say("There is no campaign yet. Make one with `fracas campaign new`.")

    def row(own: SavedCampaign) -> list[Cell]:
        fights = counted(own.fights, "fight")
        return [styled(own.name, "bold"), own.ruleset, fights, local_time(own.saved)]

    grid(map(row, saved), ("name", "game", "", "played"))


def changed_house_rules(view: CampaignView) -> list[str]:
    """During a fight nothing can be done about it, so nothing is said."""
    command = shlex.join(["fracas", "campaign", "house", view.name, view.house_rules])
    said = f"The set has changed, and rests still keep to it as it was. To follow it: `{command}`."
    return [said] * (view.house_rules_changed and not view.fighting)


def show_campaign(view: CampaignView) -> None:
    def row(who: CharacterView) -> list[Cell]:
        tracks = (
            f"{view.terms[track]} {value}" + (f"/{who.full[track]}" if track in who.full else "")
            for track, value in who.tracks.items()
        )
        more = [*who.effects, *(f"{item} ×{uses}" for item, uses in who.items.items())]
        attendance = {"present": "", "foe": "kept foe"}.get(who.attendance, who.attendance)
        return [styled(who.name, "bold"), attendance, ", ".join(tracks), ", ".join(more)]

    say(view.name, "bold")
    grid(map(row, view.characters))
    if view.house_rules:
        say(" ".join([f"House rules: {view.house_rules}.", *changed_house_rules(view)]))
    for number, fight in enumerate(view.fights, 1):
        result = f"won by {fight.winner}" if fight.winner else "over"
        say(f"Fight {number}: {fight.title}, {result if fight.over else 'under way'}")
    for own in view.prepared:
        note = " (its file is gone)" if own.missing else " (played)" if own.played else ""
        say(f"Prepared: {own.title}{note}")
