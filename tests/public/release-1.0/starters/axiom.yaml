# An encounter for AxiomRPG. Lines that start with # are comments.
# Check it with `fracas check FILE`, and run it with `fracas play FILE`.
ruleset: axiom
title: Lights on the moor

# The setting: emberwold (fantasy), farlight (science fiction), a file, your own, or several.
catalog:
  - emberwold
  - traditions:
      # A tradition of your own. Its category (force, resonance, form) decides the Save.
      marshlight: {attribute: wit, category: resonance, damage_type: frost}

# Points that tables play differently. `fracas rules axiom` lists them all.
rulings:
  fatigue: false

# Optional. Those in one place are close; two places are near unless you say otherwise.
places:
  path: {reeds: near}

sides:
  # The first side is the players'.
  Party:
    - name: Edda
      at: path
      body: 2
      speed: 3
      wit: 4
      talents: {hearthfire: 3, resolve: 1}    # An Odd Talent has its tradition's name.
      foci: {ruin: 1}
      powers:
        cinder dart: {focus: ruin}            # Ready-made in the catalog, with a change.
        warm cloak:                           # Ready-made, as it is.
        # One of her own. The Threshold follows from its range, area and duration.
        flashover: {tradition: hearthfire, effect: attack, range: near, area: medium}
    - name: Corm
      at: path
      body: 4
      speed: 3
      wit: 2
      armor: 2             # 0 to 3. Defense is 1 + (Speed + armor) / 3, and 1 more with a shield.
      shield: true
      now: {health: 20}    # Already hurt. Full Health is 20 + Body unless you give `health`.
      talents: {strike: 3, fortitude: 2}
      weapons:
        sword: {attribute: body, bonus: 1}
      perks:               # Fixed boons and banes, which need no roll.
        steady on: {effect: advantage, applies_to: attack, uses: 2, per: short_rest}

  Moor:
    - name: Wisp
      count: 2             # Wisp 1 and Wisp 2.
      at: reeds
      body: 1
      speed: 4
      wit: 3
      health: 12
      vulnerable: [radiant]
      talents: {marshlight: 3}
      powers:
        chill: {tradition: marshlight, effect: attack}
    - name: Bog hound
      at: reeds
      hidden: true         # Kept from the players until you `reveal` them.
      arrives: 2           # Joins in the second round.
      body: 4
      speed: 3
      wit: 1
      resists: [frost]
      talents: {strike: 2}
      weapons:
        jaws: {attribute: body, bonus: 1}
