ruleset: plain20
title: A knight and two orcs
sides:
  Party:
    - name: Knight
      hp: 20
      armor: 16
      weapons:
        sword: {bonus: 5, damage: 1d8+3}
  Orcs:
    - name: Orc
      count: 2
      hp: 9
      armor: 13
      quickness: 1
      weapons:
        spear: {bonus: 4, damage: 1d6+2, range: near}
