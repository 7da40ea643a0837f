# Foes for Ron Helwig's d4 system, made up for Fracas. They are unofficial, and no part of the game.
ruleset: aspect

conditions:
  gummed: {prevents: move, rolls: {attack: -2}, ends_with: agility}
  dazzled: {rolls: {attack: -2}, turns: 1}
  ringing ears: {load: 2, turns: 1}
  hooked: {damage: 1, turns: 1}
  egged on: {rolls: {attack: +2}, turns: 3}
  budding: {heal: 1}

sheets:
  - name: Cellar tick
    notes: Rank 1 minion. It is as big as a loaf, and drops from the rafters. It bites feebly and bursts at a touch.
    hp: 1
    evasion: 9
    aspects: {finesse: 3, reflex: 2}
    weapons:
      bite: {aspect: finesse, damage: 1d6, type: piercing, cost: 2}

  - name: Straw soldier
    notes: Rank 1 minion. A practice dummy that has learned the drill. Arrows pass through it, and fire makes short work of it.
    hp: 3
    evasion: 8
    resists: [piercing]
    immune: [poison]
    vulnerable: [fire]
    aspects: {control: 3}
    weapons:
      wooden sword: {aspect: control, damage: 1d6, type: bludgeoning, cost: 3}

  - name: Gutter slinger
    notes: Rank 2 shooter. An urchin with a sling and a roof to stand on. She pelts from far off, and folds once she is caught.
    hp: 2
    evasion: 12
    aspects: {agility: 3, reflex: 4}
    weapons:
      sling: {aspect: agility, damage: 1d6, type: bludgeoning, cost: 2, range: far}

  - name: Lamp moth
    notes: Rank 2 controller. Its wings give back all the light it has ever circled. Its flash does no harm, but leaves a group dazzled.
    hp: 3
    evasion: 13
    vulnerable: [cold]
    aspects: {presence: 4, finesse: 3, reflex: 5}
    weapons:
      hot wing: {aspect: finesse, damage: 1d4, type: fire, cost: 2}
    spells:
      flash: {aspect: presence, cost: 2, range: near, area: medium, resist: reflex,
              on_success: none, condition: dazzled}

  - name: Press-ganger
    notes: Rank 3 minion. He wants the party alive and at sea by morning. He has a padded coat, a cosh and no imagination.
    hp: 4
    evasion: 10
    wears: padded
    attributes: {str: 15, dex: 11, con: 12, int: 9, wis: 12, cha: 8}
    weapons:
      cosh: {aspect: control, damage: 1d6, type: bludgeoning, cost: 2}

  - name: Camp bonesetter
    notes: Rank 3 support. She is paid by the patient. She keeps her friends up with a healing spell, and has brandy to get them egged on.
    hp: 4
    evasion: 11
    aspects: {insight: 3, finesse: 3, reflex: 2}
    weapons:
      bone saw: {aspect: finesse, damage: 1d6, type: slashing, cost: 2}
    spells:
      set and splint: {aspect: insight, heal: 1d4, cost: 3}
    items:
      plum brandy: {uses: 2, condition: egged on}

  - name: Glue toad
    notes: Rank 3 controller. It squats by fords, and spits. Those who are gummed cannot move or swing well until they tear free.
    hp: 5
    evasion: 9
    resists: [bludgeoning]
    aspects: {endurance: 5, control: 4, fortitude: 2}
    weapons:
      tongue: {aspect: control, damage: 1d6, type: bludgeoning, cost: 2, range: near}
    spells:
      spit: {aspect: endurance, cost: 2, range: near, area: small, resist: agility,
             on_success: none, condition: gummed}

  - name: Wall scorpion
    notes: Rank 3 shooter. A siege bow that winds itself. It is an object, easy to hit and hard to dent, and looses one great bolt a turn at any distance.
    hp: 5
    defense_dc: 7
    thresholds: {serious: 12, critical: 20}
    immune: [poison]
    vulnerable: [fire]
    aspects: {ingenuity: 4, reflex: -1}
    weapons:
      great bolt: {aspect: ingenuity, damage: 3d8, type: piercing, cost: 5, range: distant}

  - name: Reed adder
    notes: Rank 4 skirmisher. It strikes first, and is hard to hit. A bite that wounds leaves its victim poisoned until they rest.
    hp: 2
    evasion: 14
    immune: [poison]
    aspects: {finesse: 4, reflex: 6}
    weapons:
      fangs: {aspect: finesse, damage: 1d6, type: poison, cost: 3, condition: poisoned}

  - name: Fairground wrestler
    notes: Rank 4 controller. He is unbeaten in nine counties. He carries no weapon, but grapples, shoves and punches.
    hp: 6
    evasion: 11
    maneuvers: [unarmed, grapple, shove]
    aspects: {control: 5, fortitude: 3, agility: 4, reflex: 3}

  - name: Gate sergeant
    notes: Rank 4 defender. She stands in the way for a living. Chainmail turns blades, and she gives up her shield to survive the worst blow.
    hp: 6
    evasion: 11
    wears: chainmail
    shield: true
    aspects: {control: 4, fortitude: 3, reflex: 2}
    weapons:
      war pick: {aspect: control, damage: 1d8, type: piercing, cost: 2}

  - name: Needle witch
    notes: Rank 4 shooter. She sews at a distance. Her darts never miss, whatever the armor, but she is frail.
    hp: 4
    evasion: 11
    aspects: {discipline: 3, reflex: 3}
    spells:
      needles: {aspect: discipline, darts: 2, type: piercing, cost: 3, range: near}

  - name: Stair mourner
    notes: Rank 5 controller. It weeps on the landing, for nobody it remembers. Steel does little to it, and its wail heaps Stress on a whole room.
    hp: 6
    evasion: 12
    resists: [slashing, piercing, bludgeoning]
    immune: [poison, cold]
    vulnerable: [lightning]
    stress_boxes: 0
    aspects: {presence: 5, willpower: 4, reflex: 3}
    spells:
      cold hand: {aspect: willpower, damage: 1d8, type: cold, cost: 2, condition: exhaustion}
      wail: {aspect: presence, damage: 1d4, type: psychic, cost: 4, range: near, area: large,
             resist: willpower, on_success: none, stress_dealt: 2}

  - name: Powder monk
    notes: Rank 5 shooter. His order prays with saltpeter. He drops fire on anyone who bunches up, and has a squib that cannot miss.
    hp: 4
    evasion: 12
    wears: leather
    resists: [fire]
    aspects: {ingenuity: 5, grit: 4, reflex: 3}
    spells:
      loud psalm: {aspect: ingenuity, damage: 2d6, type: fire, cost: 4, range: far,
                   area: medium, resist: reflex, on_success: half}
    items:
      squib: {uses: 2, damage: 1, range: near}

  - name: Masked duelist
    notes: Rank 5 skirmisher. She takes offense for a fee. She always has Advantage, is hard to hit, and lunges twice a turn.
    hp: 5
    evasion: 14
    advantage: 1
    aspects: {poise: 4, reflex: 6, fortitude: 1}
    weapons:
      smallsword: {aspect: poise, damage: 1d6, type: piercing, cost: 2}

  - name: Orchard ogre
    notes: Rank 6 brute. A graft that took too well. It knocks people prone with a bough, and keeps budding new flesh. It burns easily.
    hp: 12
    evasion: 9
    armor: 3
    vulnerable: [fire]
    conditions: [budding]
    aspects: {fortitude: 6, reflex: 1}
    weapons:
      bough: {aspect: fortitude, damage: 2d6, type: bludgeoning, cost: 3, condition: prone}

  - name: Empty harness
    notes: Rank 6 defender. A suit of plate that has kept its post without its owner. Blades and points glance off, so bring a hammer or lightning.
    hp: 10
    evasion: 11
    wears: plate
    shield: true
    immune: [poison]
    vulnerable: [lightning]
    aspects: {discipline: 6, fortitude: 3, reflex: 1}
    weapons:
      greatsword: {aspect: discipline, damage: 1d12, type: slashing, cost: 3}

  - name: Weir pike
    notes: Rank 6 skirmisher. It is longer than the ferry. It bites fast and often, and its teeth stay behind, so that the hooked lose HP again.
    hp: 9
    evasion: 13
    resists: [cold]
    aspects: {agility: 6, reflex: 5, fortitude: 2}
    weapons:
      barbed teeth: {aspect: agility, damage: 1d8, type: piercing, cost: 3, condition: hooked}

  - name: Belfry giant
    notes: Rank 7 boss. He wears the town's bell for a helmet. He flattens people with the clapper, and tolls to leave a crowd with ringing ears.
    hp: 24
    evasion: 10
    armor: 4
    action_bonus: 2
    aspects: {control: 7, presence: 6, fortitude: 5, reflex: 2}
    weapons:
      clapper: {aspect: control, damage: 2d8, type: bludgeoning, cost: 3, condition: prone}
    spells:
      toll: {aspect: presence, damage: 2d6, type: thunder, cost: 4, range: far,
             area: large, resist: resilience, condition: ringing ears}

  - name: Storm dowager
    notes: Rank 7 boss. She was widowed by the sea, and has the weather in settlement. She sweeps groups with hail, and picks off the hurt with darts.
    hp: 16
    evasion: 14
    immune: [lightning]
    resists: [cold]
    action_bonus: 2
    aspects: {willpower: 7, tact: 5, reflex: 5, fortitude: 3}
    spells:
      hail: {aspect: willpower, damage: 3d6, type: cold, cost: 5, range: far,
             area: medium, resist: endurance}
      forked tongue: {aspect: willpower, darts: 2, type: lightning, cost: 3, range: far}
    items:
      smelling salts: {heal: 1d4, ends: poisoned}
