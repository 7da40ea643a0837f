# Foes for Pathwalker One, made up for Fracas. They are unofficial, and no part of the game.
ruleset: pathwalker

conditions:
  gashed: {damage: 1, turns: 2}
  smoldering: {damage: 2, ends_with: 1d6, needs: 4}
  tarred: {prevents: move, rolls: {dodge: -2, attack: -1}, ends_with: might, needs: 1}
  cowed: {rolls: {attack: -1}, turns: 1}
  singled out: {against: {attack: +2}, rounds: 2}
  drummed up: {rolls: {attack: +3}, turns: 4}
  half seen: {against: {attack: -2}}
  knitting: {heal: 1}

sheets:
  - name: Granary rat
    notes: Rank 1 minion. A rat grown bold on stolen barley. It bites whoever is nearest, and one blow ends it.
    life: 1
    traits: {might: 3, swiftness: 3, endurance: 0}
    weapons: {teeth: {trait: might}}

  - name: Turnip lantern
    notes: Rank 1 minion. A carved head that outlived its festival. It bobs along and spits sparks from a few paces off.
    life: 2
    traits: {magic: 4, might: 0, swiftness: 1, endurance: 1}
    powers: {sparks: {range: near}}

  - name: Ditch robber
    notes: Rank 2 minion. A farmhand with a billhook and a bad year behind him. He is brave only in company.
    life: 6
    traits: {might: 4}
    weapons: {billhook: {trait: might}}

  - name: Soot crow
    notes: Rank 2 skirmisher. It nests in cold chimneys. It crosses any field at once, Dodges well, and pecks at eyes to leave them impaired.
    life: 3
    traits: {swiftness: 6, might: 1, endurance: 0}
    weapons: {beak: {trait: swiftness, condition: impaired}}
    talents: {Wings: {move_discount: 2}}

  - name: Fen poacher
    notes: Rank 2 shooter. She shoots from far off with darts dipped in toad sweat, which leave a victim poisoned.
    life: 4
    traits: {survival: 5, swiftness: 3}
    weapons: {toad dart: {trait: survival, range: far, condition: poisoned}}

  - name: Gallows hound
    notes: Rank 3 skirmisher. It was fed at the crossroads. It runs down archers and keeps them grappled for its master.
    life: 6
    traits: {might: 7, swiftness: 4}
    weapons: {jaws: {trait: might, condition: grappled}}
    talents: {Long stride: {move_discount: 1}}

  - name: Levy drummer
    notes: Rank 3 support. A boy with a drum too big for him. His drumroll gives the best fighter near him three more dice.
    life: 6
    traits: {charm: 5, might: 3, swiftness: 3}
    weapons: {drumstick: {trait: charm}}
    items: {drumroll: {uses: 2, condition: drummed up, range: near}}

  - name: Pitch boiler
    notes: Rank 3 controller. A shipyard hand with a hot ladle. Those whom he splashes are tarred to the spot, and barely Dodge.
    life: 7
    traits: {awareness: 6, might: 3, endurance: 3}
    weapons: {ladle: {trait: awareness, range: near, condition: tarred}}

  - name: Leech seller
    notes: Rank 3 support. She follows armies with a jar. She heals her friends, draws out poison and frost, and fights with a lancet.
    life: 5
    traits: {sage: 5}
    weapons: {lancet: {trait: sage}}
    items:
      fat leech: {uses: 3, heal: 1d6}
      bitter draught: {ends: [poisoned, frozen]}

  - name: Pavise bearer
    notes: Rank 4 defender. A veteran behind a shield as tall as a door. He always has cover, and Endures or Counters what gets past it.
    life: 10
    traits: {might: 7, endurance: 6, swiftness: 1}
    conditions: [cover]
    weapons: {short spear: {trait: might}}
    talents: {Braced: {extra_die: [endure, counter]}}

  - name: Alley razor
    notes: Rank 4 skirmisher. A hired knife who is paid by the cut. She cuts three times a turn, and leaves her victims gashed and losing Life.
    life: 8
    traits: {subterfuge: 7, swiftness: 5}
    weapons: {razor: {trait: subterfuge, condition: gashed}}
    talents: {Quick hands: {extra_actions: 1}, Slippery: {extra_die: [dodge, tribulation]}}

  - name: Millpond bride
    notes: Rank 4 controller. She sings from under the lilies. Whoever her song hurts is charmed, and cannot strike her back.
    life: 9
    traits: {magic: 8, charm: 6, swiftness: 3}
    powers: {wedding song: {range: near, condition: charmed}}

  - name: Bounty reeve
    notes: Rank 4 shooter. He carries a warrant and whistling bolts. One who is hit is singled out, and everyone attacks them with two more dice.
    life: 8
    traits: {awareness: 7, might: 4, swiftness: 3, endurance: 3}
    weapons: {whistling bolt: {trait: awareness, range: far, condition: singled out}}
    talents: {Steady hand: {extra_die: awareness}}

  - name: Quarry ox
    notes: Rank 5 brute. A draft beast with granite in its hide. It is slow to arrive, gores hard, and is dangerous to hit, since it Counters.
    life: 14
    traits: {might: 9, endurance: 5, swiftness: 0}
    weapons: {horns: {trait: might}}
    talents: {Ponderous: {move_discount: -1}}

  - name: Kiln hermit
    notes: Rank 5 shooter. He has lived in the heat too long. He opens with fire pots, which cannot miss, and his cinders leave people smoldering.
    life: 11
    traits: {magic: 9, endurance: 4}
    powers: {cinders: {range: far, condition: smoldering}}
    items: {fire pot: {uses: 2, damage: 1d4, range: near}}

  - name: Sleet walker
    notes: Rank 6 controller. A traveler who never came down from the pass. It is half seen in its own weather, and its breath leaves people frozen.
    life: 7
    traits: {magic: 6, might: 3, endurance: 3}
    conditions: [half seen]
    powers: {white breath: {range: near, condition: frozen}}

  - name: Peat troll
    notes: Rank 6 brute. It is more bog than beast. It swings three times a turn, and its wounds keep knitting, so bring it down quickly.
    life: 15
    traits: {might: 9, endurance: 4, swiftness: 1}
    conditions: [knitting]
    weapons: {bog oak: {trait: might}}
    talents: {Long arms: {extra_actions: 1}}

  - name: Oathless knight
    notes: Rank 6 defender. She has outlived three lords. She Counters nearly everything, and leaves those whom she hits cowed.
    life: 13
    traits: {might: 9, endurance: 4, swiftness: 3, magic: 4}
    weapons: {notched sword: {trait: might, condition: cowed}}
    talents: {Old campaigner: {extra_actions: 1, extra_die: counter}}

  - name: Tithe wyrm
    notes: Rank 7 boss. It takes a tenth of every herd and village. It acts six times a turn, grapples in its coils, and sets the distant smoldering.
    life: 22
    traits: {might: 10, magic: 9, endurance: 4, swiftness: 2}
    weapons: {coils: {trait: might, condition: grappled}}
    powers: {furnace breath: {range: far, condition: smoldering}}
    talents: {Many coils: {extra_actions: 4, move_discount: 1}}

  - name: Midwinter queen
    notes: Rank 7 boss. She wants the year to stop. She acts three times a turn, to leave the party frozen or charmed, and turns Powers back on their casters.
    life: 14
    traits: {magic: 8, might: 3, charm: 8, swiftness: 3, endurance: 4}
    powers:
      long night: {range: far, condition: frozen}
      cold kiss: {range: close, condition: charmed}
    talents: {Stopped clock: {extra_actions: 1}}
