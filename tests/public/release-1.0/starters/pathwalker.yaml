# An encounter for Pathwalker One. Lines that start with # are comments.
# Check it with `fracas check FILE`, and run it with `fracas play FILE`.
ruleset: pathwalker
title: Trouble on the road

# Points that tables play differently. `fracas rules pathwalker` lists them all.
rulings:
  actions_per_turn: 2

# Optional. Those in one place are Close; two places are Near unless you say otherwise.
places:
  road: {treeline: near, hilltop: far}

sides:
  # The first side is the players'.
  Party:
    - name: Wren
      at: road
      life: 9              # Left out, it is 3 + path_bonus + Endurance.
      path_die: d8         # Rolled to heal: d4, d6 or d8.
      # A Trait that is left out is 2. The nine are awareness, charm, endurance,
      # magic, might, sage, subterfuge, survival and swiftness.
      traits: {might: 5, endurance: 4, swiftness: 3}
      weapons:
        spear: {trait: might, range: close}    # close, near or far
      talents:
        # Also: extra_actions: 1, or move_discount: 1.
        Shield drill: {extra_die: endure}
    - name: Osk
      at: road
      life: 7
      now: {life: 5}       # Already hurt.
      traits: {magic: 6, sage: 4}
      powers:              # Powers are rolled with Magic.
        ember: {range: far}

  Bandits:
    - name: Bandit
      count: 2             # Bandit 1 and Bandit 2.
      at: treeline
      life: 5
      traits: {might: 4, swiftness: 3}
      weapons:
        cudgel: {trait: might}
    - name: Lookout
      at: hilltop
      hidden: true         # Kept from the players until you `reveal` them.
      arrives: 2           # Joins in the second Rotation.
      life: 4
      traits: {awareness: 4}
      weapons:
        sling: {trait: awareness, range: far}
