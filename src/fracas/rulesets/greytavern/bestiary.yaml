# Foes for Grey Tavern Adventure, made up for Fracas. They are unofficial, and no part of the game.
ruleset: greytavern

conditions:
  flustered: {rolls: {defense: -3}, turns: 2}
  tongue-tied: {rolls: {reason: -4, persuasion: -4}, turns: 2}
  nicked: {damage: {body: 1}, turns: 3}
  doubting: {damage: {resolve: 1}, ends_with: 1d20, needs: 11}
  spellbound: {prevents: attack_giver, turns: 1}
  dumbstruck: {prevents: action, turns: 1}
  well briefed: {rolls: {attack: +5}, turns: 3}
  tireless: {heal: {strength: 2}}

sheets:
  - name: Back-row heckler
    notes: Rank 1 minion. He has one joke and shouts it. He batters at Resolve, and sits down at the first sharp answer.
    society: 1
    station: 1
    energies: {all: 2, awareness: 8}
    vitalities: {all: 2}
    types:
      all: {attempt: 1, result: 1, deflection: 5, resistance: 0}
      persuasion: {attempt: 3, result: 2}
    approaches:
      all: {strike: 1, effect: 1, defense: 3, prevention: 0}
      battering: {strike: 2, effect: 2}
    strings: {jeer: battering persuasion}

  - name: Yard goose
    notes: Rank 1 minion. It owns the yard. It goes for the shins and is deaf to Reason, but anything else sees it off.
    society: 1
    station: 1
    energies: {all: 3, wit: 9}
    vitalities: {all: 3}
    types:
      all: {attempt: 1, result: 1, deflection: 5, resistance: 0}
      assault: {attempt: 3, result: 2}
      reason: {deflection: 14}
    approaches:
      all: {strike: 1, effect: 1, defense: 3, prevention: 0}
      piercing: {strike: 3, effect: 2}
    strings: {peck: piercing assault}

  - name: Taproom drunk
    notes: Rank 2 minion. He swings wide and hard, and feels very little. A kind word wins him over.
    society: 1
    station: 1
    energies: {all: 6, awareness: 16}
    vitalities: {all: 5, resolve: 2}
    types:
      all: {attempt: 2, result: 1, deflection: 6, resistance: 1}
      assault: {attempt: 3, result: 4, resistance: 3}
      persuasion: {deflection: 3}
    approaches:
      all: {strike: 1, effect: 1, defense: 4, prevention: 0}
      battering: {strike: 2, effect: 3}
    strings: {haymaker: battering assault}

  - name: Keyhole page
    notes: Rank 2 skirmisher. A small boy who hears everything. He slips past Instinct, and is hard to catch out at his own game.
    society: 1
    station: 1
    energies: {all: 5, wit: 16}
    vitalities: {all: 4}
    types:
      all: {attempt: 2, result: 1, deflection: 6, resistance: 1}
      infiltrate: {attempt: 7, result: 3, deflection: 11}
    approaches:
      all: {strike: 1, effect: 1, defense: 4, prevention: 0}
      piercing: {strike: 4, effect: 3}
    strings: {overhear: piercing infiltrate}

  - name: Relic peddler
    notes: Rank 3 controller. She has a saint's finger for every purse. Her patter leaves a customer flustered, and open to her friends.
    society: 2
    station: 1
    energies: {all: 8, will: 20}
    vitalities: {all: 6}
    types:
      all: {attempt: 3, result: 2, deflection: 7, resistance: 1}
      persuasion: {attempt: 6, result: 4}
    approaches:
      all: {strike: 2, effect: 1, defense: 4, prevention: 1}
      shredding: {strike: 4, effect: 3}
    strings: {patter: shredding persuasion}
    inflicts: {patter: flustered}

  - name: Junior copyist
    notes: Rank 3 support. He has read the file, which nobody else has. His notes leave a friend well briefed, and he quibbles when they run out.
    society: 1
    station: 2
    energies: {all: 9, strength: 20}
    vitalities: {all: 6}
    types:
      all: {attempt: 3, result: 2, deflection: 7, resistance: 1}
      reason: {attempt: 6, result: 5}
    approaches:
      all: {strike: 2, effect: 1, defense: 4, prevention: 1}
      cutting: {strike: 4, effect: 3}
    strings: {quibble: cutting reason}
    items:
      margin notes: {uses: 2, condition: well briefed}

  - name: Pot girl
    notes: Rank 3 support. She knows who needs a drink. Her ale gives a friend back Energy, and her tray is for anyone rude.
    society: 1
    station: 1
    energies: {all: 10, awareness: 20}
    vitalities: {all: 6}
    types:
      all: {attempt: 3, result: 2, deflection: 7, resistance: 1}
      assault: {attempt: 6, result: 4}
    approaches:
      all: {strike: 2, effect: 1, defense: 4, prevention: 1}
      battering: {strike: 4, effect: 3}
    strings: {tray: battering assault}
    items:
      small ale: {uses: 2, heal: {strength: 1d6+2, will: 1d6+2}, ends: poisoned}

  - name: Dockside knife
    notes: Rank 3 skirmisher. He ends arguments early. His cuts leave one nicked and losing Might, but he has no answer to Reason.
    society: 1
    station: 1
    energies: {all: 8, strength: 24}
    vitalities: {all: 7, logic: 4}
    types:
      all: {attempt: 3, result: 2, deflection: 7, resistance: 1}
      assault: {attempt: 6, result: 4}
      reason: {deflection: 4}
    approaches:
      all: {strike: 2, effect: 1, defense: 4, prevention: 1}
      cutting: {strike: 4, effect: 3}
    strings: {slash: cutting assault}
    inflicts: {cutting: nicked}

  - name: Door warden
    notes: Rank 4 defender. Your name is not on his list. Force and charm slide off him, so find a way round.
    society: 1
    station: 1
    energies: {all: 16, awareness: 28}
    vitalities: {all: 10, senses: 5}
    types:
      all: {attempt: 3, result: 2, deflection: 7, resistance: 1}
      assault: {attempt: 7, result: 5, deflection: 10, resistance: 3}
      persuasion: {deflection: 10, resistance: 3}
      infiltrate: {deflection: 5}
    approaches:
      all: {strike: 2, effect: 1, defense: 4, prevention: 1}
      battering: {strike: 4, effect: 4}
    strings: {show the door: battering assault}

  - name: Parish pedant
    notes: Rank 4 controller. She corrects your grammar in the middle of your plea. Two piercing points leave a speaker tongue-tied.
    society: 2
    station: 2
    energies: {all: 12, wit: 28}
    vitalities: {all: 8}
    types:
      all: {attempt: 3, result: 2, deflection: 7, resistance: 1}
      reason: {attempt: 7, result: 4, deflection: 10}
    approaches:
      all: {strike: 2, effect: 1, defense: 4, prevention: 1}
      piercing: {strike: 4, effect: 3}
    strings: {point of order: piercing piercing reason}
    inflicts: {point of order: tongue-tied}

  - name: Cup bearer
    notes: Rank 4 skirmisher. He is always at your elbow. He works unnoticed, from cover, and what he pours leaves one poisoned.
    society: 2
    station: 2
    energies: {all: 11, will: 28}
    vitalities: {all: 7}
    types:
      all: {attempt: 3, result: 2, deflection: 7, resistance: 1}
      infiltrate: {attempt: 7, result: 4}
    approaches:
      all: {strike: 2, effect: 1, defense: 4, prevention: 1}
      shredding: {strike: 4, effect: 3}
    strings: {top up: shredding shredding infiltrate}
    inflicts: {top up: poisoned}
    conditions: [cover]

  - name: Broadsheet hack
    notes: Rank 4 shooter. She never meets those whom she ruins. Her libels cannot miss, and come straight off Resolve.
    society: 2
    station: 2
    energies: {all: 12, strength: 24}
    vitalities: {all: 8}
    types:
      all: {attempt: 3, result: 2, deflection: 7, resistance: 1}
      persuasion: {attempt: 6, result: 4}
    approaches:
      all: {strike: 2, effect: 1, defense: 4, prevention: 1}
      cutting: {strike: 4, effect: 3}
    strings: {hatchet job: cutting cutting persuasion}
    items:
      libel: {uses: 2, damage: {resolve: 1d4+1}}

  - name: Debt collector
    notes: Rank 5 brute. He explains the terms with a pick handle. He hits very hard and tires fast, so outlast him.
    society: 2
    station: 2
    energies: {all: 16, awareness: 36}
    vitalities: {all: 12}
    types:
      all: {attempt: 3, result: 2, deflection: 7, resistance: 1}
      assault: {attempt: 8, result: 7}
    approaches:
      all: {strike: 2, effect: 1, defense: 4, prevention: 1}
      battering: {strike: 4, effect: 5, defense: 7}
    strings: {first reminder: battering battering assault}

  - name: Candlelit beauty
    notes: Rank 5 controller. Everyone is sure that the smile was for them. One whom it pierces is spellbound, and cannot act against her.
    society: 3
    station: 2
    energies: {all: 17, wit: 40}
    vitalities: {all: 11}
    types:
      all: {attempt: 3, result: 2, deflection: 7, resistance: 1}
      persuasion: {attempt: 9, result: 5, deflection: 10}
    approaches:
      all: {strike: 2, effect: 1, defense: 4, prevention: 1}
      piercing: {strike: 5, effect: 4}
    strings: {long look: piercing piercing persuasion}
    inflicts: {long look: spellbound}

  - name: Barefoot preacher
    notes: Rank 5 controller. He knows what you did, or guesses well. His sermon shreds the Will, and leaves one doubting and losing Resolve.
    society: 2
    station: 3
    energies: {all: 17, will: 42}
    vitalities: {all: 11, resolve: 16}
    types:
      all: {attempt: 3, result: 2, deflection: 7, resistance: 1}
      reason: {attempt: 9, result: 5}
    approaches:
      all: {strike: 2, effect: 1, defense: 4, prevention: 1}
      shredding: {strike: 5, effect: 4, prevention: 3}
    strings: {hard sermon: shredding shredding reason}
    inflicts: {hard sermon: doubting}

  - name: Fencing master
    notes: Rank 6 skirmisher. She has never been seen out of breath. She cuts three times in a String, and is tireless, so her Strength keeps coming back.
    society: 3
    station: 3
    energies: {all: 20, strength: 44}
    vitalities: {all: 14}
    types:
      all: {attempt: 3, result: 2, deflection: 7, resistance: 1}
      assault: {attempt: 9, result: 5, deflection: 10}
    approaches:
      all: {strike: 2, effect: 1, defense: 4, prevention: 1}
      cutting: {strike: 6, effect: 4, defense: 7}
    strings: {lesson: cutting cutting cutting assault}
    conditions: [tireless]

  - name: Customs searcher
    notes: Rank 6 defender. Nothing gets past him, and he goes through everything. He is guarded on every side, and turns out pockets three at a time.
    society: 3
    station: 3
    energies: {all: 20, awareness: 52}
    vitalities: {all: 14}
    types:
      all: {attempt: 3, result: 2, deflection: 8, resistance: 2}
      infiltrate: {attempt: 9, result: 5}
    approaches:
      all: {strike: 2, effect: 1, defense: 4, prevention: 1}
      battering: {strike: 5, effect: 4}
    strings: {turn out: battering battering battering infiltrate}

  - name: Hanging judge
    notes: Rank 7 boss. He wrote the verdict at breakfast. His summing up is four blows of Reason, and his gavel leaves one dumbstruck for a turn.
    society: 4
    station: 5
    energies: {all: 34, strength: 90, awareness: 40}
    vitalities: {all: 22}
    types:
      all: {attempt: 4, result: 3, deflection: 8, resistance: 2}
      reason: {attempt: 10, result: 6, deflection: 10}
      assault: {attempt: 9, result: 6}
    approaches:
      all: {strike: 2, effect: 1, defense: 4, prevention: 1}
      cutting: {strike: 6, effect: 4}
      battering: {strike: 5, effect: 4}
    strings: {summing up: cutting cutting cutting cutting reason, gavel: battering battering battering battering assault}
    inflicts: {gavel: dumbstruck}

  - name: Veiled spymaster
    notes: Rank 7 boss. She has had your letters for years. She works from cover, and her dossier runs to four Approaches and leaves one flustered.
    society: 5
    station: 4
    energies: {all: 32, wit: 100}
    vitalities: {all: 20}
    types:
      all: {attempt: 4, result: 3, deflection: 8, resistance: 1}
      infiltrate: {attempt: 10, result: 7, deflection: 11}
    approaches:
      all: {strike: 2, effect: 1, defense: 4, prevention: 1}
      piercing: {strike: 6, effect: 4}
    strings: {dossier: piercing piercing piercing piercing infiltrate}
    inflicts: {dossier: flustered}
    conditions: [cover]

  - name: Dowager regent
    notes: Rank 7 boss. She has buried two kings, and raised a third to obey. Her displeasure shreds the Will five times over, and a cordial keeps her going.
    society: 5
    station: 5
    energies: {all: 34, will: 110}
    vitalities: {all: 24}
    types:
      all: {attempt: 4, result: 3, deflection: 8, resistance: 2}
      persuasion: {attempt: 10, result: 6, deflection: 11}
    approaches:
      all: {strike: 2, effect: 1, defense: 4, prevention: 1}
      shredding: {strike: 6, effect: 4}
    strings: {displeasure: shredding shredding shredding shredding shredding persuasion}
    items:
      cordial: {heal: {will: 2d6+6}}
