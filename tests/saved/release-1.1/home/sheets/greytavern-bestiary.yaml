  - name: Kept foe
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
