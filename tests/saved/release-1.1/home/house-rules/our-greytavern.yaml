ruleset: greytavern
rulings: {spill: true}
conditions:
  soaked:
    rolls: {all: -1}
