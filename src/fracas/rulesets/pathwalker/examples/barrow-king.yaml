# A boss with minions, and a second wave in the third Rotation.
ruleset: pathwalker
title: The barrow king
places:
  door: {hall: near, throne: far}
sides:
  Party:
    - name: Brann
      at: hall
      life: 11
      path_die: d8
      traits: {might: 7, endurance: 4}
      weapons: {axe: {trait: might}}
    - name: Ysolde
      at: door
      life: 8
      traits: {magic: 7, swiftness: 3}
      powers: {spark: {range: far}}
    - name: Marta
      at: door
      life: 9
      traits: {survival: 6, swiftness: 4, endurance: 3}
      weapons: {bow: {trait: survival, range: far}}
  Barrow:
    - name: Thrall
      count: 3
      at: hall
      life: 3
      traits: {might: 7, swiftness: 0}
      weapons: {rusted blade: {trait: might}}
    - name: Barrow king
      at: throne
      life: 20
      traits: {might: 10, magic: 9, endurance: 5}
      weapons: {greatsword: {trait: might}}
      powers: {grave chill: {range: near}}
      talents: {Tireless: {extra_actions: 1}}
    - name: Shade
      count: 2
      at: door
      arrives: 3
      life: 2
      traits: {magic: 6, swiftness: 4, endurance: 0}
      powers: {cold touch: {range: close}}
