# An encounter for Ron Helwig's d4 system. Lines that start with # are comments.
# Check it with `fracas check FILE`, and run it with `fracas play FILE`.
ruleset: aspect
title: Something in the cellar

# Points that tables play differently. `fracas rules aspect` lists them all.
rulings:
  risk_dice: true

# Optional. Those in one place are close; two places are near unless you say otherwise.
places:
  stairs: {cellar: near}

sides:
  # The first side is the players'.
  Party:
    - name: Hale
      at: cellar
      hp: 6
      evasion: 10
      armor: 3             # Armor and shield. Serious is 5 + Fortitude + this; Critical is double.
      # An Aspect that is left out is 0. The fifteen are agility, fortitude, ingenuity, control,
      # presence, endurance, finesse, reflex, poise, discipline, resilience, grit, insight, tact
      # and willpower.
      aspects: {control: 5, fortitude: 2, reflex: 3}
      weapons:
        # Each use adds its cost to Load, which takes dice from the next.
        mace: {aspect: control, damage: 1d8, type: bludgeoning, cost: 2}
    - name: Juno
      at: stairs
      hp: 4
      now: {hp: 3}         # Already hurt.
      evasion: 11
      aspects: {ingenuity: 5, reflex: 3}
      spells:
        dart: {aspect: ingenuity, damage: 1d6, type: force, cost: 2, range: near}
        # An area makes no attack roll: each target rolls `resist` against the caster's DC.
        rime: {aspect: ingenuity, damage: 2d6, type: cold, cost: 3, range: near,
               area: small, resist: reflex, on_success: half, condition: chilled}

  Vermin:
    - name: Rat
      count: 3             # Rat 1, Rat 2 and Rat 3.
      at: cellar
      hp: 2
      evasion: 11
      aspects: {finesse: 3, reflex: 4}
      weapons:
        bite: {aspect: finesse, damage: 1d4, type: piercing, cost: 2}
    - name: Rat king
      at: cellar
      hidden: true         # Kept from the players until you `reveal` them.
      arrives: 2           # Joins in the second round.
      hp: 6
      evasion: 9
      resists: [cold]
      aspects: {control: 5, fortitude: 2, reflex: 2}
      weapons:
        gnash: {aspect: control, damage: 2d4, type: piercing, cost: 3}
