ruleset: axiom
rulings: {criticals: false}
conditions:
  soaked:
    rolls: {all: -1}
