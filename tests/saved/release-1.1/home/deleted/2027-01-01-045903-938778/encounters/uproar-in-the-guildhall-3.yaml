# Four against four, each with a favorite way to win.
ruleset: greytavern
title: Uproar in the guildhall
sides:
  Party:
    - name: Tamsin
      society: 2
      station: 2
      energies: {all: 18, wit: 34}
      vitalities: {all: 10}
      types:
        all: {attempt: 4, result: 3, deflection: 7, resistance: 1}
        reason: {attempt: 8, result: 5}
      approaches:
        all: {strike: 2, effect: 2, defense: 4, prevention: 1}
        piercing: {strike: 5, effect: 3}
      strings: {rebuttal: piercing piercing reason}
    - name: Garrick
      society: 2
      station: 2
      energies: {all: 18, strength: 34}
      vitalities: {all: 10}
      types:
        all: {attempt: 4, result: 3, deflection: 7, resistance: 1}
        assault: {attempt: 8, result: 5}
      approaches:
        all: {strike: 2, effect: 2, defense: 4, prevention: 1}
        cutting: {strike: 5, effect: 3}
      strings: {sabre work: cutting cutting assault}
    - name: Nix
      society: 2
      station: 2
      energies: {all: 18, awareness: 34}
      vitalities: {all: 10}
      types:
        all: {attempt: 4, result: 3, deflection: 7, resistance: 1}
        infiltrate: {attempt: 8, result: 5}
      approaches:
        all: {strike: 2, effect: 2, defense: 4, prevention: 1}
        battering: {strike: 5, effect: 3}
      strings: {uproar: battering battering infiltrate}
    - name: Mother Aud
      society: 2
      station: 2
      energies: {all: 18, will: 34}
      vitalities: {all: 10}
      types:
        all: {attempt: 4, result: 3, deflection: 7, resistance: 1}
        persuasion: {attempt: 8, result: 5}
      approaches:
        all: {strike: 2, effect: 2, defense: 4, prevention: 1}
        shredding: {strike: 5, effect: 3}
      strings: {home truths: shredding shredding persuasion}
  Guild:
    - name: Warden
      society: 2
      station: 2
      energies: {all: 18, awareness: 34}
      vitalities: {all: 10}
      types:
        all: {attempt: 4, result: 3, deflection: 7, resistance: 1}
        assault: {attempt: 7, result: 5}
      approaches:
        all: {strike: 2, effect: 2, defense: 4, prevention: 1}
        battering: {strike: 5, effect: 3}
      strings: {staff work: battering battering assault}
    - name: Clerk
      society: 2
      station: 2
      energies: {all: 18, strength: 34}
      vitalities: {all: 10}
      types:
        all: {attempt: 4, result: 3, deflection: 7, resistance: 1}
        reason: {attempt: 7, result: 5}
      approaches:
        all: {strike: 2, effect: 2, defense: 4, prevention: 1}
        cutting: {strike: 5, effect: 3}
      strings: {small print: cutting cutting reason}
    - name: Gossip
      society: 2
      station: 2
      energies: {all: 18, wit: 34}
      vitalities: {all: 10}
      types:
        all: {attempt: 4, result: 3, deflection: 7, resistance: 1}
        persuasion: {attempt: 7, result: 5}
      approaches:
        all: {strike: 2, effect: 2, defense: 4, prevention: 1}
        piercing: {strike: 5, effect: 3}
      strings: {whispers: piercing piercing persuasion}
    - name: Cutpurse
      society: 2
      station: 2
      energies: {all: 18, will: 34}
      vitalities: {all: 10}
      types:
        all: {attempt: 4, result: 3, deflection: 7, resistance: 1}
        infiltrate: {attempt: 7, result: 5}
      approaches:
        all: {strike: 2, effect: 2, defense: 4, prevention: 1}
        shredding: {strike: 5, effect: 3}
      strings: {vanishing: shredding shredding infiltrate}
