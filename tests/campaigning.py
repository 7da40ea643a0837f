"""A small campaign that several tests share."""

import fracas

PARTY = """
    - name: Asha
      life: 10
      traits: {might: 4, swiftness: 3}
      weapons: {axe: {trait: might}}
      items: {potion: {uses: 2, heal: 3}}
    - {name: Bo, life: 8, traits: {might: 3}, weapons: {club: {trait: might}}}
"""
WOLF = "{name: Wolf, life: 6, traits: {might: 2}, weapons: {bite: {trait: might}}}"


def text(title, foes=WOLF, party=PARTY, more=""):
    return (
        f"ruleset: pathwalker\ntitle: {title}\n{more}\nsides:\n  Party: {party}\n  Foes: [{foes}]\n"
    )


def encounter(title, *parts, **named):
    return fracas.loads(text(title, *parts, **named))


def begun(name="Vale"):
    return fracas.new_campaign(encounter("Start"), name)


def play(fight, *lines):
    for line in lines:
        fight.do(line)
    return fight


def won(campaign, title, *lines, **options):
    """A fight in which these lines are given, and the enemies then fall."""
    return play(campaign.start(encounter(title), seed=1, **options), *lines, "damage Foes 99")


def lives(campaign):
    return {who.name: who.tracks["life"] for who in campaign.view().characters}


def attendance(campaign):
    return {who.name: who.attendance for who in campaign.view().characters}


def on_the_field(fight):
    return {name: who.tracks["life"] for name, who in fight.view().combatants.items()}
