# A duel: many quick cuts against a few heavy ones.
ruleset: aspect
title: First blood, and then some
sides:
  Party:
    - name: Pell
      hp: 7
      evasion: 14
      aspects: {finesse: 6, reflex: 4, fortitude: 1}
      weapons:
        rapier: {aspect: finesse, damage: 1d6, type: piercing, cost: 2}
  Rival:
    - name: Dame Orsolya
      hp: 7
      evasion: 11
      armor: 4
      aspects: {control: 6, reflex: 2, fortitude: 3}
      weapons:
        poleaxe: {aspect: control, damage: 2d6, type: slashing, cost: 3}
