ruleset: pathwalker
rulings: {heal_revives: false}
conditions:
  soaked:
    rolls: {all: -1}
