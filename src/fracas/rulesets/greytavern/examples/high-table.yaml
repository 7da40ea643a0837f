# A boss with minions, and a second wave in the third round.
ruleset: greytavern
title: Called to the high table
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
  Court:
    - name: Flatterer
      count: 2
      society: 1
      station: 1
      energies: {all: 5, strength: 9}
      vitalities: {all: 3}
      types:
        all: {attempt: 4, result: 3, deflection: 7, resistance: 1}
        persuasion: {attempt: 4, result: 3}
      approaches:
        all: {strike: 2, effect: 2, defense: 4, prevention: 1}
        cutting: {strike: 5, effect: 3}
      strings: {sneer: cutting persuasion}
    - name: Margravine
      society: 3
      station: 3
      energies: {all: 14, will: 40}
      vitalities: {all: 12}
      types:
        all: {attempt: 4, result: 3, deflection: 7, resistance: 1}
        persuasion: {attempt: 8, result: 5}
      approaches:
        all: {strike: 2, effect: 2, defense: 4, prevention: 1}
        shredding: {strike: 5, effect: 3}
      strings: {disdain: shredding shredding shredding persuasion}
    - name: Guard
      count: 2
      arrives: 3
      society: 1
      station: 1
      energies: {all: 6, wit: 12}
      vitalities: {all: 4}
      types:
        all: {attempt: 4, result: 3, deflection: 7, resistance: 1}
        assault: {attempt: 6, result: 4}
      approaches:
        all: {strike: 2, effect: 2, defense: 4, prevention: 1}
        piercing: {strike: 5, effect: 3}
      strings: {halberd: piercing assault}
