# A duel of practitioners, with Mystic Fatigue.
ruleset: axiom
title: Bell and ember
catalog: emberwold
rulings: {fatigue: true}
places:
  nave: {belfry: near}
sides:
  Party:
    - name: Kessa
      at: nave
      body: 2
      speed: 3
      wit: 4
      talents: {hearthfire: 4, resolve: 2}
      powers: [cinder dart, smoke in the eyes, wall of coals]
  Rival:
    - name: Cantor
      at: belfry
      body: 3
      speed: 3
      wit: 5
      talents: {bellsong: 4, acrobatics: 1}
      powers: [peal, knell, true pitch, shatter]
