# A boss with minions, and a second wave in the third round.
ruleset: axiom
title: The thorn abbot
catalog: emberwold
places:
  gate: {cloister: near, altar: far}
sides:
  Party:
    - name: Kessa
      at: gate
      body: 2
      speed: 3
      wit: 4
      talents: {hearthfire: 4, resolve: 1}
      foci: {ruin: 1}
      powers:
        bonfire: {focus: ruin}
        cinder dart: {focus: ruin}
        wall of coals:
    - name: Corm
      at: cloister
      body: 4
      speed: 3
      wit: 2
      armor: 2
      talents: {strike: 3, fortitude: 2}
      weapons:
        sword: {attribute: body, bonus: 1}
    - name: Sister Wyn
      at: gate
      body: 2
      speed: 3
      wit: 4
      talents: {bellsong: 3, resolve: 2}
      powers: [peal, marching tune, sanctuary, hush, dirge]
  Abbey:
    - name: Husk
      count: 3
      at: cloister
      body: 3
      speed: 2
      wit: 1
      health: 6
      vulnerable: [fire]
      talents: {strike: 1}
      weapons:
        claws: {attribute: body}
    - name: Thorn abbot
      at: altar
      body: 6
      speed: 3
      wit: 3
      health: 24
      talents: {thornblood: 3, fortitude: 2}
      powers: [wither, barkskin, bramble, green canopy, sap and moss]
    - name: Briar hound
      at: gate
      arrives: 3
      body: 3
      speed: 4
      wit: 1
      health: 10
      talents: {strike: 2}
      weapons:
        jaws: {attribute: speed, bonus: 1}
