# The game's ready-made conditions. Every encounter has them, under its own catalog.
conditions:
  prone:
    dice: {melee: -2}
    dice_against: {ranged: -1}
    advantage_against: melee
    stand: true
  restrained: {prevents: move, dice: {attack: -2}, advantage_against: attack, duration: scene}
  stunned: {prevents: [action, reaction], advantage_against: attack, duration: instant}
  blinded: {dice: {attack: -3}, advantage_against: attack, duration: scene}
  frightened: {dice: {action: -2}, duration: scene}
  exhausted: {dice: {action: -1}}
