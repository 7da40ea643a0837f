ruleset: aspect
rulings: {risk_dice: false}
conditions:
  soaked:
    rolls: {all: -1}
