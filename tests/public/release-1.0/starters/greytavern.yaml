# An encounter for Grey Tavern Adventure. Lines that start with # are comments.
# Check it with `fracas check FILE`, and run it with `fracas play FILE`.
ruleset: greytavern
title: A word with the gatekeeper

# Points that tables play differently. `fracas rules greytavern` lists them all.
rulings:
  spill: false

sides:
  # The first side is the players'.
  Party:
    - name: Ilse
      society: 3
      station: 2           # The lower of the two is the most Approaches in one String.
      # In each table, `all` fills whatever a row does not give.
      energies: {all: 30, wit: 36}      # strength, wit, awareness, will
      vitalities: {all: 10}             # body, logic, senses, resolve
      types:               # assault, reason, infiltrate, persuasion
        # attempt and result are for acting; deflection and resistance for being acted on.
        all: {attempt: 4, result: 3, deflection: 7, resistance: 1}
        reason: {attempt: 8, result: 5}
      approaches:          # cutting, piercing, battering, shredding
        # strike and effect are for acting; defense and prevention for being acted on.
        all: {strike: 3, effect: 2, defense: 4, prevention: 1}
        piercing: {strike: 6, effect: 3}
      strings:             # Favored Strings: some Approaches, then one Type.
        rebuttal: piercing piercing reason

  Gate:
    - name: Gatekeeper
      society: 2
      station: 2
      energies: {all: 16}
      now: {wit: 12}       # Already weary.
      vitalities: {all: 9}
      types:
        all: {attempt: 4, result: 3, deflection: 7, resistance: 1}
        assault: {attempt: 7, result: 5}
      approaches:
        all: {strike: 3, effect: 2, defense: 4, prevention: 1}
