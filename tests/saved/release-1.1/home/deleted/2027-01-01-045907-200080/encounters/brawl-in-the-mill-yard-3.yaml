# Four against four.
ruleset: pathwalker
title: Brawl in the mill yard
places:
  yard: {loft: near, weir: near}
  loft: {weir: far}
sides:
  Party:
    - name: Brann
      at: yard
      life: 10
      path_die: d8
      traits: {might: 5, endurance: 4}
      weapons: {axe: {trait: might}}
    - name: Ysolde
      at: weir
      life: 7
      traits: {magic: 6, swiftness: 3}
      powers: {spark: {range: far}}
    - name: Fenn
      at: yard
      life: 7
      traits: {subterfuge: 5, swiftness: 5}
      weapons: {knives: {trait: subterfuge}}
      talents: {Light feet: {move_discount: 1}}
    - name: Marta
      at: weir
      life: 8
      traits: {survival: 5, swiftness: 3, endurance: 3}
      weapons: {bow: {trait: survival, range: far}}
  Bailiffs:
    - name: Bruiser
      count: 2
      at: yard
      life: 9
      traits: {might: 6, swiftness: 3, endurance: 4}
      weapons: {flail: {trait: might}}
    - name: Crossbowman
      at: loft
      life: 6
      traits: {awareness: 5, swiftness: 3}
      weapons: {crossbow: {trait: awareness, range: far}}
    - name: Notary
      at: loft
      life: 7
      path_die: d4
      traits: {magic: 5, charm: 4}
      powers: {writ: {range: near}}
