  - name: Kept foe
    life: 9
    traits: {endurance: 4, might: 6, swiftness: 3}
    weapons:
      flail: {trait: might}
